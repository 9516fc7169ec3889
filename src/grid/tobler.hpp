// Tobler's hiking function (1993): on a slope s, a walker makes 6 * exp(-3.5 * |s + 0.05|) km/h.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace gridpath {

/// Seconds for a metre, at the top speed.
inline constexpr double kBestWalkingPace = 3600.0 / 6000;

/// Multiplies a time at the top speed by how much longer this slope takes. `Real` is a double or a vector of them, and
/// `Word` has its bits. Sweeps need both to agree to the last bit, which the C library's `exp` would not.
template <class Word, class Real>
[[gnu::always_inline]] inline void slow_for_slope(Real& time, const Real& slope) {
  // A slope of 171, which keeps the sum of any route finite.
  constexpr double kMostExponent = 600;
  const Real tilt = (slope + 0.05) * 3.5;
  const Real size = tilt < 0 ? -tilt : tilt;
  const Real exponent = size < kMostExponent ? size : kMostExponent - Real{};

  // exp(x) = 2^n * exp(x - n ln 2). Adding this rounds n, and leaves the exponent of 2^n in the lowest bits.
  constexpr double kRounder = 0x1.8p52 + 1023;
  Real power = exponent * std::numbers::log2e + kRounder;
  const Real rest = exponent - (power - kRounder) * std::numbers::ln2;
  Word bits;
  std::memcpy(&bits, &power, sizeof bits);
  bits <<= 52;
  std::memcpy(&power, &bits, sizeof bits);

  // Taylor's series, true to 2e-13, as its even terms and its odd ones.
  const Real square = rest * rest;
  const Real even =
      ((((square * (1.0 / 3628800) + 1.0 / 40320) * square + 1.0 / 720) * square + 1.0 / 24) * square + 0.5) * square +
      1;
  const Real odd = (((square * (1.0 / 362880) + 1.0 / 5040) * square + 1.0 / 120) * square + 1.0 / 6) * square + 1;
  time = time * ((even + odd * rest) * power);
}

}  // namespace gridpath
