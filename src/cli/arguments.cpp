#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/error.hpp"

namespace gridpath {
namespace {

Error bad_value(std::string_view flag, std::string_view typed, std::string_view wanted) {
  return Error(fmt::format("{} cannot be {}; give {}", flag, quote(typed), wanted));
}

Point parse_point(std::string_view flag, std::string_view typed) {
  std::string_view text = trim(typed);
  const bool bracketed =
      (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
  const auto parts = split(bracketed ? text.substr(1, text.size() - 2) : text, ',');
  const double first = parse_number(trim(parts.front())).value_or(NAN);
  const double second = parse_number(trim(parts.back())).value_or(NAN);
  if (parts.size() == 2 && std::isfinite(first) && std::isfinite(second)) return {first, second};
  throw bad_value(flag, typed, "two numbers with a comma and no space between them, such as 3,4");
}

}  // namespace

std::span<const std::string> Arguments::all(std::string_view flag) const {
  const auto found = values_.find(flag);
  return found == values_.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  if (!has(flag)) return std::nullopt;
  if (all(flag).back().empty())
    throw Error(fmt::format("{} has an empty value; give one, or leave the flag out", flag));
  return all(flag).back();
}

std::optional<double> Arguments::number(std::string_view flag, double least, double most) const {
  if (!has(flag)) return std::nullopt;
  const double value = parse_number(all(flag).back()).value_or(NAN);
  if (value >= least && value <= most) return value;
  throw bad_value(flag, all(flag).back(),
                  most < kMaxCost || value > most ? fmt::format("a number from {} to {}", least, most)
                                                  : fmt::format("a number, {} or more", least));
}

std::optional<double> Arguments::amount(std::string_view flag) const { return number(flag, 0, kMaxCost); }

std::optional<int64_t> Arguments::integer(std::string_view flag, int64_t least, int64_t most) const {
  if (!has(flag)) return std::nullopt;
  const auto value = parse_integer(all(flag).back());
  if (value && value >= least && value <= most) return value;
  throw bad_value(flag, all(flag).back(),
                  most < INT64_MAX ? fmt::format("a whole number from {} to {}", least, most)
                                   : fmt::format("a whole number, {} or more", least));
}

std::optional<Point> Arguments::point(std::string_view flag) const {
  return has(flag) ? std::optional(parse_point(flag, all(flag).back())) : std::nullopt;
}

std::vector<Point> Arguments::points(std::string_view flag) const {
  std::vector<Point> parsed;
  for (const std::string& typed : all(flag)) parsed.push_back(parse_point(flag, typed));
  return parsed;
}

}  // namespace gridpath
