#pragma once

#include <cstdint>

namespace gridpath {

/// SplitMix64 with integer-only draws, so that a seed means the same on every platform.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  /// From 0 to `count` - 1.
  int below(int count) { return static_cast<int>(((next() >> 32) * static_cast<uint64_t>(count)) >> 32); }
  int between(int low, int high) { return low + below(high - low + 1); }
  bool chance(double probability) { return (next() >> 11) < static_cast<uint64_t>(probability * 0x1p53); }

 private:
  uint64_t state_;
};

}  // namespace gridpath
