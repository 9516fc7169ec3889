#include "formats/cell_text.hpp"

#include <algorithm>

#include "formats/meanings.hpp"

namespace gridpath {
namespace {

constexpr std::array kMarks{',', '.'};

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

/// How many times `mark` parts the whole number at the front into thousands; 0 if it does not.
size_t groups_in(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto groups = split(text.substr(0, text.find(mark == ',' ? '.' : ',')), mark);
  const auto is_digits = [](std::string_view group) {
    return group.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const bool grouped =
      !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' && std::ranges::all_of(groups, is_digits) &&
      std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) { return group.size() == 3; });
  return grouped ? groups.size() - 1 : 0;
}

size_t marks_in(std::string_view text) { return std::ranges::count(text, ',') + std::ranges::count(text, '.'); }

/// With one mark, `grouping` decides. With more, the number shows by itself which of them group.
std::optional<double> parse_marked_number(std::string_view text, char grouping) {
  std::string plain(text);
  for (const char mark : kMarks) {
    if (groups_in(text, mark) > 0 && (mark == grouping || marks_in(text) > 1)) std::erase(plain, mark);
  }
  std::ranges::replace(plain, ',', '.');
  return parse_number(plain);
}

}  // namespace

void CellText::study(std::string_view text) {
  text = unquoted(text);
  if (marks_in(text) == 0 || !parse_marked_number(text, '\0')) return;
  for (size_t mark = 0; mark < kMarks.size(); ++mark) {
    if (text.find(kMarks[mark]) == std::string_view::npos) continue;
    if (groups_in(text, kMarks[mark]) == 0) {
      decimal_[mark] = true;
    } else if (marks_in(text) > 1) {
      decimal_[1 - mark] = true;
    } else if (doubtful_[mark].empty()) {
      doubtful_[mark] = text;
    }
  }
}

void CellText::conclude(bool commas_are_decimal, std::string_view file, Warnings& warnings) {
  if (decimal_[0] != decimal_[1]) grouping_ = kMarks[decimal_[0] ? 1 : 0];
  if (grouping_ == '\0' && !doubtful_[0].empty() && !commas_are_decimal) {
    throw error_at({file}, Code::kAmbiguousMap,
                   fmt::format("{} may have a decimal comma or a thousands separator; save the numbers with decimal "
                               "points and no separators",
                               quote(doubtful_[0])));
  }
  const std::string& example = doubtful_[grouping_ == '.' ? 1 : 0];
  if (!example.empty()) report(warnings, guess::kThousands, quote(example), read(example).number());
}

Value CellText::read(std::string_view text) const {
  if (const auto number = grouping_ == '.' ? std::nullopt : parse_number(text)) return Value::of_number(*number);
  text = unquoted(text);
  if (text.empty()) return Value(Value::kEmpty);
  if (const auto character = single_character(text)) return Value::of_character(*character);
  if (const auto word = legend_.word(text)) return *word;
  if (const auto number = parse_marked_number(text, grouping_)) return Value::of_number(*number);
  const std::string word = lower_case(text.substr(0, 8));
  if (word == "true" || word == "false") return Value::of_number(word == "true" ? 1 : 0);
  if (word == "none" || word == "null") return Value(Value::kNull);
  return Value(word == "na" || word == "n/a" || word == "#n/a" || word == "<na>" ? Value::kNan : Value::kLabel);
}

bool CellText::is_known(std::string_view text) const {
  const Value value = (*this)(text);
  return value.kind() == Value::kCharacter ? typed_meaning(value) || legend_.find(value)
                                           : value.kind() != Value::kLabel;
}

void CellText::add(std::string_view text, const Place& place, bool may_be_label, Matrix::Row& row,
                   Matrix& matrix) const {
  if (row.values.size() > size_t{2} * kMaxSide) check_map_size(1, std::ssize(row.values));
  const Value value = row.values.emplace_back((*this)(text));
  if (value.kind() == Value::kNumber) return;
  if (value.kind() == Value::kLabel && !may_be_label) throw not_a_number(text, place);
  matrix.first_places.try_emplace(value, place);
}

Error not_a_number(std::string_view text, const Place& place) {
  if (trim(text) == "...") {
    return error_at(
        place, Code::kBadMap,
        "NumPy cut this array short with '...', and the rest is lost; save it with numpy.savetxt or numpy.save");
  }
  if (trim(text).starts_with('{')) {
    return error_at(place, Code::kBadMap,
                    "the cells are objects, which are not read; write one number or character for each cell");
  }
  return error_at(place, Code::kBadMap,
                  phrase("{} is not a number; correct it, or give it a meaning with `legend`", quote(text)));
}

}  // namespace gridpath
