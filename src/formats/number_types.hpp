// How binary files keep numbers, in this machine's order of bytes.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace gridpath {

template <class T>
double stored_as(const char* bytes) {
  T number{};
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

inline double stored_as_bool(const char* bytes) { return *bytes != 0 ? 1 : 0; }

inline double stored_as_half(const char* bytes) {
  const auto bits = static_cast<int>(stored_as<uint16_t>(bytes));
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double size = exponent == 31 ? (fraction == 0 ? HUGE_VAL : NAN)
                                     : std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >> 15 != 0 ? -size : size;
}

struct NumberType {
  /// NumPy's.
  std::string_view name;
  size_t bytes;
  double (*read)(const char*);
  /// The bits of a real number's fraction.
  int precision = 53;
};

inline constexpr auto kNumberTypes = std::to_array<NumberType>({
    {"b1", 1, stored_as_bool},
    {"i1", 1, stored_as<int8_t>},
    {"u1", 1, stored_as<uint8_t>},
    {"i2", 2, stored_as<int16_t>},
    {"u2", 2, stored_as<uint16_t>},
    {"i4", 4, stored_as<int32_t>},
    {"u4", 4, stored_as<uint32_t>},
    {"i8", 8, stored_as<int64_t>},
    {"u8", 8, stored_as<uint64_t>},
    {"f2", 2, stored_as_half, 11},
    {"f4", 4, stored_as<float>, 24},
    {"f8", 8, stored_as<double>},
    {"f16", 16, stored_as<long double>},
});

}  // namespace gridpath
