#include "support/option_table.hpp"

#include <cassert>
#include <cmath>

namespace gridpath {
namespace {

Error unusable_value(std::string_view option, std::string_view text, std::string_view wanted) {
  return {Code::kBadValue,
          phrase("`{}` cannot be {}; give {}", option, quote(text), wanted),
          {{"option", std::string(option)}, {"value", std::string(text)}}};
}

/// Reads "5=wall,3=1".
void add_terrain(std::string_view text, std::map<double, double>& terrain) {
  const auto cost_in = [](std::string_view word) { return trim(word) == "wall" ? kWall : parse_number(trim(word)); };
  for (const std::string_view entry : split(text, ',')) {
    if (trim(entry).empty()) continue;
    const auto sides = split(entry, '=');
    const auto own = cost_in(sides.front());
    const auto meant = cost_in(sides.back());
    const bool is_sound = sides.size() == 2 && own >= 0 && own < HUGE_VAL && meant >= 0;
    if (!is_sound)
      throw unusable_value("terrain", entry,
                           "what a cost is to this unit, each a positive number or wall, as in 5=wall,3=1");
    terrain[*own] = *meant;
  }
}

/// Of "1, 2.5,-3".
std::vector<std::string_view> numbers_in(std::string_view text) {
  std::vector<std::string_view> numbers;
  if (trim(text).empty()) return numbers;
  for (const std::string_view number : split(text, ',')) numbers.push_back(trim(number));
  return numbers;
}

template <class T>
void assign(T& field, std::string_view text) {
  if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    field.emplace_back(text);
  } else if constexpr (std::is_same_v<T, std::map<double, double>>) {
    add_terrain(text, field);
  } else if constexpr (std::is_same_v<T, std::vector<double>>) {
    for (const std::string_view number : numbers_in(text)) field.push_back(parse_number(number).value());
  } else if constexpr (std::is_same_v<T, std::string>) {
    field = text;
  } else if constexpr (std::is_same_v<T, bool>) {
    field = text == "yes";
  } else if constexpr (std::is_integral_v<T>) {
    field = static_cast<T>(parse_integer(text).value());
  } else if constexpr (std::is_same_v<T, double>) {
    field = parse_number(text).value();
  } else if constexpr (requires { field.has_value(); }) {
    assign(field.emplace(), text);
  }
}

template <class T>
std::vector<std::string> texts_of(const T& field) {
  std::vector<std::string> texts;
  if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    texts = field;
  } else if constexpr (std::is_same_v<T, std::map<double, double>>) {
    const auto word = [](double cost) { return cost == kWall || cost == HUGE_VAL ? "wall" : fmt::format("{}", cost); };
    for (const auto& [own, meant] : field) texts.push_back(word(own) + "=" + word(meant));
  } else if constexpr (std::is_same_v<T, std::vector<double>>) {
    for (const double number : field) texts.push_back(fmt::format("{}", number));
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (!field.empty()) texts.push_back(field);
  } else if constexpr (std::is_same_v<T, bool>) {
    texts.emplace_back(kNoYes[field ? 1 : 0]);
  } else if constexpr (std::is_arithmetic_v<T>) {
    texts.push_back(fmt::format("{}", field));
  } else if constexpr (requires { field.has_value(); }) {
    if (field) texts = texts_of(*field);
  }
  return texts;
}

}  // namespace

double read_number(std::string_view option, std::string_view text, double least, double most) {
  const double value = parse_number(text).value_or(NAN);
  if (value >= least && value <= most) return value;
  throw unusable_value(option, text,
                       most < kLargestAmount || value > most ? fmt::format("a number from {} to {}", least, most)
                                                             : fmt::format("a number, {} or more", least));
}

int64_t read_integer(std::string_view option, std::string_view text, int64_t least, int64_t most) {
  const auto value = parse_integer(text);
  if (value && value >= least && value <= most) return *value;
  throw unusable_value(option, text,
                       most < INT64_MAX ? fmt::format("a whole number from {} to {}", least, most)
                                        : fmt::format("a whole number, {} or more", least));
}

size_t read_choice(std::string_view option, std::string_view text, std::span<const std::string_view> choices) try {
  return choose(phrase("`{}` value", option), text, choices);
} catch (const Error& error) {
  Notice notice = error.notice();
  notice.facts["option"] = option;
  throw Error(notice);
}

bool have_same_value(Slot one, Slot other) {
  return std::visit([&](auto* value) { return *value == *std::get<decltype(value)>(other); }, one);
}

void copy_value(Slot from, Slot to) {
  std::visit([&](auto* value) { *std::get<decltype(value)>(to) = *value; }, from);
}

Option::Option(std::string_view key, const void* defaults, Slot usual, std::string_view placeholder,
               std::string_view words, std::span<const std::string_view> names, Check checker)
    : name(key),
      value(placeholder),
      help(words),
      choices(names.begin(), names.end()),
      check(checker),
      defaults_(defaults),
      usual_(usual) {
  constexpr std::array<Type, std::variant_size_v<Slot>> kTypes{kSwitch, kSwitch, kWhole,  kWhole,  kWhole,
                                                               kWhole,  kNumber, kNumber, kText,   kTexts,
                                                               kCosts,  kPoint,  kPoints, kNumbers};
  type = kTypes[usual.index()];
  if (type == kSwitch) choices.assign(kNoYes.begin(), kNoYes.end());
}

Slot Option::slot_in(const void* owner) const {
  const auto moved = [&]<class T>(T* usual) -> Slot {
    const ptrdiff_t offset = reinterpret_cast<const char*>(usual) - static_cast<const char*>(defaults_);
    return reinterpret_cast<T*>(static_cast<char*>(const_cast<void*>(owner)) + offset);
  };
  return std::visit(moved, usual_);
}

void Option::check_text(std::string_view text) const try {
  if (type == kNumbers) {
    for (const std::string_view number : numbers_in(text)) check(name, number);
    return;
  }
  if (check != nullptr) return check(name, text);
  if (!choices.empty()) read_choice(name, text, choices);
  if (std::map<double, double> scratch; type == kCosts) add_terrain(text, scratch);
} catch (const Error& error) {
  Notice notice = error.notice();
  notice.facts.emplace("option", name);
  notice.facts.emplace("value", text);
  throw Error(notice);
}

void Option::set(Slot slot, std::string_view text) const {
  assert(!takes_points());
  text = spelled_as_in(choices, text);
  check_text(text);
  std::visit([&](auto* field) { assign(*field, text); }, slot);
}

std::vector<std::string> Option::texts(Slot slot) {
  return std::visit([](const auto* field) { return texts_of(*field); }, slot);
}

Notice ignored(std::string_view option, std::string_view reason) {
  return {Code::kIgnored, phrase("`{}` was ignored, as {}", option, reason), {{"option", std::string(option)}}};
}

}  // namespace gridpath
