#include "support/option_table.hpp"

#include <cmath>

namespace gridpath {
namespace {

Error unusable_value(std::string_view option, std::string_view text, std::string_view wanted) {
  return {Code::kBadValue,
          phrase("`{}` cannot be {}; give {}", option, quote(text), wanted),
          {{"option", std::string(option)}, {"value", std::string(text)}}};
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

}  // namespace gridpath
