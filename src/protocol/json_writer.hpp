#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridpath {

/// Appends JSON to a string as it goes. Building a document first would take longer than the fastest searches do.
class JsonWriter {
 public:
  /// Members of the outermost `indented_levels` each get a line.
  explicit JsonWriter(std::string& out, int indented_levels = 0) : out_(out), indented_levels_(indented_levels) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }

  /// `name` needs no escaping.
  JsonWriter& key(std::string_view name);

  /// Text that is JSON already.
  JsonWriter& raw(std::string_view json);

  /// Bytes that are not UTF-8 become U+FFFD. The result is safe on a terminal.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(const std::string& text) { return value(std::string_view(text)); }
  JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
  /// Null unless it is finite.
  JsonWriter& value(double number);
  JsonWriter& value(std::nullopt_t /*nothing*/) { return raw("null"); }

  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    return integer(static_cast<int64_t>(number));
  }

  template <class T>
  JsonWriter& value(const std::optional<T>& maybe) {
    return maybe ? value(*maybe) : value(std::nullopt);
  }

  template <class T>
  JsonWriter& member(std::string_view name, const T& item) {
    return key(name).value(item);
  }

  template <class Range>
  JsonWriter& list(std::string_view name, const Range& items) {
    key(name).begin_array();
    for (const auto& item : items) value(item);
    return end_array();
  }

  /// For a value that the caller appends by itself.
  std::string& begin_value();

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& integer(int64_t number);
  void new_line();

  std::string& out_;
  int indented_levels_;
  int depth_ = 0;
  bool needs_comma_ = false;
  bool after_key_ = false;
};

/// To 12 significant digits, which hides the order in which a sum was taken.
double rounded(double number);

/// The power of ten that gives a positive number four digits before its point.
double scale_for_four_digits(double number);

}  // namespace gridpath
