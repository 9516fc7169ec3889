#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

inline constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Text that is safe on a terminal and in markup: control characters and bytes that are not UTF-8 become escapes.
std::string printable(std::string_view text);

/// The user's own text for a message: in quotes, and cut short if it is long.
std::string quote(std::string_view text);

/// The name of a value of an enumeration; empty for a number that is none of them.
template <class Enumeration>
std::string_view name_in(std::span<const std::string_view> names, Enumeration value) {
  return static_cast<size_t>(value) < names.size() ? names[static_cast<size_t>(value)] : std::string_view();
}

/// As a pointer, which its iterators need not be.
inline const char* end_of(std::string_view text) { return text.data() + text.size(); }

/// In code points.
size_t width_of(std::string_view text);

std::string_view trim(std::string_view text);
/// Throws for what is really several lines, which end in CR alone.
void require_one_line(std::string_view line);

std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);

/// "a, b and c", with any last word.
std::string list_in_words(std::span<const std::string_view> items, std::string_view last_word);

/// "1 row", "2 rows".
std::string counted(size_t count, std::string_view noun);

/// The whole text as a decimal number, whatever the locale. "inf" and "nan" are numbers here.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

/// The name that `typed` is most likely a slip for, if any is close.
std::optional<std::string_view> nearest_name(std::string_view typed, std::span<const std::string_view> names);

/// The name that differs from `typed` only in its capitals; or else `typed`.
std::string_view spelled_as_in(std::span<const std::string_view> names, std::string_view typed);

/// The position of `typed` in `names`. Otherwise throws an error that lists them and suggests the nearest.
size_t choose(std::string_view what, std::string_view typed, std::span<const std::string_view> names);

}  // namespace gridpath
