#include "formats/census.hpp"

#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "support/sort.hpp"

namespace gridpath {
namespace {

constexpr size_t kMostCounted = 300;
constexpr size_t kMostListed = 12;

/// The commonest values, with the numbers in their order and before the rest.
std::vector<Value> listed_values(const Census& census) {
  std::vector<Value> values;
  values.reserve(census.counts.size());
  for (const auto& [value, count] : census.counts) values.push_back(value);
  const auto rank = [&](Value value) {
    return std::tuple(value.kind() == Value::kNumber, SIZE_MAX - census.of(value), value);
  };
  sort_all(values, std::less(), rank);
  if (values.size() > kMostListed) {
    // Of many numbers, those that stand out are the ones that mean something else.
    std::erase_if(values, [&](Value value) {
      const bool may_be_no_data =
          value.number() == census.least && census.least < 0 && census.least == std::floor(census.least);
      return value.kind() == Value::kNumber && value.number() != 0 && !may_be_no_data &&
             census.of(value) * 20 < census.numbers;
    });
    values.resize(std::min(values.size(), kMostListed));
  }
  sort_all(values, std::ranges::less(), [](Value value) {
    return std::pair(value.kind(), value.kind() == Value::kNumber ? value.number() : value.which());
  });
  return values;
}

}  // namespace

std::string key_of(Value value) {
  if (value.kind() == Value::kNumber) return fmt::format("{}", value.number());
  if (value.kind() != Value::kCharacter)
    return value.kind() == Value::kEmpty ? "empty" : value.kind() == Value::kNull ? "null" : "nan";
  std::string text;
  utf8::unchecked::append(value.which(), std::back_inserter(text));
  return printable(text);
}

Census::Census(const Cells& cells, const std::function<bool(Value)>& counts_in) {
  const auto add = [&](Value value, size_t count, bool must_fit) {
    if (count == 0 || !counts_in(value)) return;
    const bool is_number = value.kind() == Value::kNumber;
    (must_fit || counts.size() < kMostCounted || (!is_number && counts.contains(value)) ? counts[value] : others) +=
        count;
    numbers += is_number ? count : 0;
    if (!std::isfinite(value.number())) return;
    least = std::min(least, value.number());
    most = std::max(most, value.number());
  };
  std::array<size_t, 256> small{};
  std::vector<Value> values(cells.cols());
  for (int row = 0; row < cells.rows(); ++row) {
    cells.read(row, values);
    for (const Value value : values) {
      const double number = value.number();
      if (number >= 0 && number <= 255 && number == static_cast<int>(number)) {
        ++small[static_cast<int>(number)];
      } else {
        add(value, 1, value.kind() != Value::kNumber && value.kind() != Value::kCharacter);
      }
    }
  }
  for (int number = 0; number < 256; ++number) add(Value::of_number(number), small[number], true);
}

std::string Census::in_words() const {
  std::vector<std::string> items;
  for (const Value value : listed_values(*this)) {
    const std::string name = value.kind() == Value::kCharacter ? "'" + key_of(value) + "'"
                             : value.kind() == Value::kNan     ? "NaN"
                                                               : key_of(value);
    items.push_back(fmt::format("{} ({})", name, counted(of(value), "cell")));
  }
  if (items.size() < counts.size())
    items.push_back(least < most ? fmt::format("many numbers from {} to {}", least, most) : "others");
  return list_in_words(std::vector<std::string_view>(items.begin(), items.end()), "and");
}

std::string Census::legend_to_fill_in() const {
  const std::vector<Value> values = listed_values(*this);
  std::string legend;
  for (const Value value : values)
    legend +=
        fmt::format("{}{}={}", legend.empty() ? "" : ",", key_of(value), value.kind() == Value::kNan ? "wall" : "?");
  if (values.size() == counts.size()) return legend;
  return fmt::format("{}{}{}=?", legend, legend.empty() ? "" : ",",
                     least < most ? fmt::format("{}..{}", least, most) : "else");
}

}  // namespace gridpath
