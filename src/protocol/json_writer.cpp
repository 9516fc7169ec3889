#include "protocol/json_writer.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.hpp"

namespace gridpath {
namespace {

void append_number(std::string& out, int64_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void append_number(std::string& out, double number) {
  std::array<char, 32> digits{};
  out.append(digits.data(), fmt::format_to(digits.data(), "{}", number) - digits.data());
}

bool is_plain(uint32_t code) { return code >= ' ' && code < 0x7F && code != '"' && code != '\\'; }

void append_escaped(std::string& out, std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  for (auto at = valid.cbegin(); at != valid.cend();) {
    const auto first = at;
    const uint32_t code = utf8::unchecked::next(at);
    if (code == '"' || code == '\\') {
      out.append(1, '\\').append(first, at);
    } else if (is_plain(code) || (code >= 0xA0 && (code < 0x2028 || code > 0x2069))) {
      out.append(first, at);
    } else {
      out += fmt::format("\\u{:04x}", code);
    }
  }
}

}  // namespace

void JsonWriter::new_line() { out_.append(1, '\n').append(static_cast<size_t>(depth_) * 2, ' '); }

std::string& JsonWriter::begin_value() {
  if (needs_comma_) out_ += ',';
  if (!after_key_ && depth_ > 0 && depth_ <= indented_levels_) new_line();
  needs_comma_ = true;
  after_key_ = false;
  return out_;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  begin_value().append(1, '"').append(name).append(depth_ > 0 && depth_ <= indented_levels_ ? "\": " : "\":");
  needs_comma_ = false;
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  begin_value() += bracket;
  ++depth_;
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  if (depth_-- <= indented_levels_ && needs_comma_) new_line();
  out_ += bracket;
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  begin_value() += json;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  begin_value() += '"';
  if (std::ranges::all_of(text, [](unsigned char byte) { return is_plain(byte); })) {
    out_ += text;
  } else {
    append_escaped(out_, text);
  }
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return value(std::nullopt);
  if (number == std::floor(number) && std::abs(number) < 1e15) return integer(static_cast<int64_t>(number));
  append_number(begin_value(), number);
  return *this;
}

JsonWriter& JsonWriter::integer(int64_t number) {
  append_number(begin_value(), number);
  return *this;
}

double scale_for_four_digits(double number) {
  const double exponent = 3 - std::floor(std::log10(number));
  return parse_number(fmt::format("1e{}", exponent)).value_or(HUGE_VAL);
}

double rounded(double number) { return parse_number(fmt::format("{:.11e}", number)).value_or(number); }

}  // namespace gridpath
