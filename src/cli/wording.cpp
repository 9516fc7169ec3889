#include "cli/wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.hpp"

namespace gridpath {
namespace {

std::string as_typed(std::string_view option, std::string_view value) {
  if (value.empty()) return flag_of(option);
  const bool bare = std::ranges::all_of(value, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_.,/-").find(static_cast<char>(letter)) != std::string_view::npos;
  });
  if (bare) return fmt::format("{} {}", flag_of(option), value);
  return fmt::format("{} '{}'", flag_of(option), fmt::join(split(value, '\''), R"('\'')"));
}

}  // namespace

std::string flag_of(std::string_view option) {
  std::string flag = fmt::format("--{}", option);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

const Wording& flag_wording() {
  static const Wording kWording{as_typed};
  return kWording;
}

std::string in_flags(std::string_view words) { return Notice{.pattern = mark_options(words)}.text(flag_wording()); }

}  // namespace gridpath
