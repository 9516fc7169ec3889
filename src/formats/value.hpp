#pragma once

#include <bit>
#include <cmath>
#include <compare>
#include <cstdint>

namespace gridpath {

/// What a file has in one cell, before it has a meaning. It takes 8 bytes: what is no number is packed into a NaN.
class Value {
 public:
  enum Kind : uint8_t {
    kNumber,
    kNan,
    kEmpty,
    /// JSON's null, or Python's None.
    kNull,
    /// What a raster's header declares to be missing.
    kNoData,
    kCharacter,
    /// A word of the legend, by its number there.
    kWord,
    /// Other text, which can only be a row's label.
    kLabel,
  };

  Value() = default;
  explicit Value(Kind kind, uint32_t which = 0) : bits_(kQuietNan << 48 | uint64_t{kind} << 32 | which) {}

  static Value of_number(double number) {
    return std::isnan(number) ? Value(kNan) : std::bit_cast<Value>(number + 0.0);
  }
  /// A digit is a number.
  static Value of_character(char32_t code) {
    return code >= '0' && code <= '9' ? of_number(code - '0') : Value(kCharacter, code);
  }

  [[nodiscard]] Kind kind() const { return bits_ >> 48 == kQuietNan ? static_cast<Kind>(bits_ >> 32 & 0xFF) : kNumber; }
  /// NaN for what is no number, so that every comparison fails.
  [[nodiscard]] double number() const { return std::bit_cast<double>(bits_); }
  /// A character's code point, or a word's number.
  [[nodiscard]] uint32_t which() const { return static_cast<uint32_t>(bits_); }

  friend auto operator<=>(Value, Value) = default;

 private:
  static constexpr uint64_t kQuietNan = 0x7FF8;
  uint64_t bits_ = 0;
};

}  // namespace gridpath
