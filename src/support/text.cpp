#include "support/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>

#include "support/error.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

bool steers_display(uint32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return control || reorders || code == 0xFFFE || code == 0xFFFF;
}

std::string_view without_plus(std::string_view text) {
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at <= to.size(); ++at) {
      const size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const char* at = text.data(); at != end_of(text);) {
    const char* const invalid = utf8::find_invalid(at, end_of(text));
    while (at != invalid) {
      const char* const first = at;
      const uint32_t code = utf8::unchecked::next(at);
      if (!steers_display(code)) {
        shown.append(first, at);
      } else {
        shown += code < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
      }
    }
    if (at != end_of(text)) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 60;
  return fmt::format("'{}{}'", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

size_t width_of(std::string_view text) {
  size_t continuations = 0;
  size_t at = 0;
  // Eight bytes at a time: the product sums their flags into its top byte.
  constexpr uint64_t kLowBits = 0x0101010101010101;
  for (uint64_t bytes = 0; at + sizeof bytes <= text.size(); at += sizeof bytes) {
    std::memcpy(&bytes, &text[at], sizeof bytes);
    continuations += ((bytes & ~(bytes << 1)) >> 7 & kLowBits) * kLowBits >> 56;
  }
  for (const char byte : text.substr(at)) continuations += (byte & 0xC0) == 0x80 ? 1 : 0;
  return text.size() - continuations;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

void require_one_line(std::string_view line) {
  if (trim(line).find('\r') != std::string_view::npos)
    throw Error(Code::kBadLine, "the lines end in CR alone; save the file with LF or CRLF line ends");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_words(std::string_view text) {
  const auto blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; };
  std::vector<std::string_view> words;
  for (const char* at = text.data(); (at = std::find_if_not(at, end_of(text), blank)) != end_of(text);) {
    const char* const end = std::find_if(at, end_of(text), blank);
    words.emplace_back(at, end);
    at = end;
  }
  return words;
}

std::string list_in_words(std::span<const std::string_view> items, std::string_view last_word) {
  std::string text;
  for (size_t at = 0; at < items.size(); ++at) {
    if (at > 0) text += at + 1 < items.size() ? ", " : fmt::format(" {} ", last_word);
    text += items[at];
  }
  return text;
}

std::string counted(size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y')) return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}s", count, noun);
}

std::optional<double> parse_number(std::string_view text) {
  text = without_plus(text);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  // Digits that come out as 0 or infinity are out of range, and must not pass for a wall.
  const bool is_lost = (value == 0 || std::isinf(value)) && text.find_first_of("123456789") < text.find_first_of("eE");
  return is_lost ? std::nullopt : std::optional(value);
}

std::optional<int64_t> parse_integer(std::string_view text) {
  text = without_plus(text);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<std::string_view> nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  std::string word;
  for (const char letter : lower_case(typed.substr(0, 64))) {
    word += letter == '*' ? "star" : letter == '+' ? "-plus" : std::string(1, letter);
  }
  std::optional<std::string_view> nearest;
  size_t least = std::max<size_t>(2, word.size() / 3) + 1;
  for (const std::string_view name : names) {
    const bool cut_short = word.size() >= 3 && name.starts_with(word) && name != word;
    const size_t distance = cut_short ? 1 : edit_distance(word, name);
    if (distance < least && distance < name.size()) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string_view spelled_as_in(std::span<const std::string_view> names, std::string_view typed) {
  const auto found = names.empty() ? names.end() : std::ranges::find(names, lower_case(typed));
  return found != names.end() ? *found : typed;
}

size_t choose(std::string_view what, std::string_view typed, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, typed);
  if (found != names.end()) return found - names.begin();
  const auto nearest = nearest_name(typed, names);
  throw Error(Code::kBadValue,
              fmt::format("unknown {} {}; {} {}", what, quote(typed),
                          nearest ? fmt::format("did you mean '{}'? The choices are", *nearest) : "use",
                          list_in_words(names, nearest ? "and" : "or")),
              {{"value", std::string(typed)}, {"choices", fmt::format("{}", fmt::join(names, ","))}});
}

}  // namespace gridpath
