#pragma once

// A row of a tile in vector registers of any width, through the vector extensions of GCC and Clang.
//
// NaN stands for "no step". It spreads through sums and products, and `lesser` passes over it.

#include <cstring>

#include "search/sweep/tile.hpp"

namespace gridpath {

template <int kLanes>
struct Lanes;
template <>
struct Lanes<2> {
  using Reals = double __attribute__((vector_size(16)));
  using Words = uint64_t __attribute__((vector_size(16)));
};
template <>
struct Lanes<4> {
  using Reals = double __attribute__((vector_size(32)));
  using Words = uint64_t __attribute__((vector_size(32)));
};

// Picks lanes from two vectors. GCC has Clang's name for it only from release 12.
#if __has_builtin(__builtin_shufflevector)
#define GRIDPATH_SHUFFLE __builtin_shufflevector
#else
#define GRIDPATH_SHUFFLE(one, other, ...) __builtin_shuffle(one, other, Words{__VA_ARGS__})
#endif

// Code takes on the instructions of the function that it is inlined into. GCC's `flatten` reaches this deep, but not
// Clang's.
#ifdef __clang__
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif

template <int kLanes>
struct Row {
  using Reals = typename Lanes<kLanes>::Reals;
  using Words = typename Lanes<kLanes>::Words;
  static constexpr int kParts = kTileSide / kLanes;

  /// Calls `write(part, its number)` for each part of a new row.
  template <class Write>
  static Row from(Write write) {
    Row row;  // NOLINT(*-member-init)
#pragma GCC unroll 8
    for (int at = 0; at < kParts; ++at) write(row.parts[at], at);
    return row;
  }
  static Row all(double value) {
    return from([&](Reals& part, int /*at*/) { part = value - Reals{}; });
  }
  static Row load(const double* numbers) {
    return from([&](Reals& part, int at) { std::memcpy(&part, &numbers[ptrdiff_t{at} * kLanes], sizeof part); });
  }
  static Row load(const Plane& plane, int row) { return load(plane.rows[row].data()); }
  /// All the bits of the lanes whose byte is 0, of 16 in the order of the columns.
  static Row where_zero(const uint8_t* bytes) {
    std::array<uint32_t, 4> quarters{};
    std::memcpy(quarters.data(), bytes, sizeof quarters);
    return from([&](Reals& part, int at) {
      Words words;
#pragma GCC unroll 4
      for (int lane = 0; lane < kLanes; ++lane) words[lane] = quarters[(at * kLanes + lane) % 4];
      part = (Reals)((words & uint64_t{0xFF} << at * kLanes / 4 * 8) == 0);
    });
  }
  void store(Plane& plane, int row) const {
#pragma GCC unroll 8
    for (int at = 0; at < kParts; ++at)
      std::memcpy(&plane.rows[row][ptrdiff_t{at} * kLanes], &parts[at], sizeof(Reals));
  }

  friend Row operator+(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = a.parts[at] + b.parts[at]; });
  }
  friend Row operator-(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = a.parts[at] - b.parts[at]; });
  }
  friend Row operator*(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = a.parts[at] * b.parts[at]; });
  }
  /// `kept` where either is NaN.
  friend Row lesser(const Row& offered, const Row& kept) {
    return from(
        [&](Reals& part, int at) { part = offered.parts[at] < kept.parts[at] ? offered.parts[at] : kept.parts[at]; });
  }
  friend Row greater(const Row& offered, const Row& kept) {
    return from(
        [&](Reals& part, int at) { part = kept.parts[at] < offered.parts[at] ? offered.parts[at] : kept.parts[at]; });
  }

  // A comparison sets all the bits of a lane where it holds. That is a NaN, so `row | (a < b)` forbids those steps.
  friend Row operator<(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = (Reals)(a.parts[at] < b.parts[at]); });
  }
  friend Row equal(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = (Reals)(a.parts[at] == b.parts[at]); });
  }
  friend Row operator&(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = (Reals)((Words)a.parts[at] & (Words)b.parts[at]); });
  }
  friend Row operator|(const Row& a, const Row& b) {
    return from([&](Reals& part, int at) { part = (Reals)((Words)a.parts[at] | (Words)b.parts[at]); });
  }
  Row operator~() const {
    return from([&](Reals& part, int at) { part = (Reals) ~(Words)parts[at]; });
  }
  /// All the bits of those lanes that have this one.
  [[nodiscard]] Row has_bit(unsigned place) const {
    return from([&](Reals& part, int at) { part = (Reals)(-((Words)parts[at] >> place & 1)); });
  }

  /// Each column gets the number of the column `kBy` to its right. What comes in at the end is rubbish.
  template <int kBy>
  [[nodiscard]] Row beside() const {
    return from([&](Reals& part, int at) {
      const int source = at + kBy * 4 / kLanes;
      if (source >= 0 && source < kParts) {
        part = parts[source];
      } else if constexpr (kLanes == 4) {
        const Reals& end = parts[(source + kParts) % kParts];
        part = kBy > 0 ? GRIDPATH_SHUFFLE(end, end, 1, 2, 3, 0) : GRIDPATH_SHUFFLE(end, end, 3, 0, 1, 2);
      } else {
        const int end = (source + kParts) % kParts;
        part = kBy > 0 ? GRIDPATH_SHUFFLE(parts[end], parts[end ^ 1], 1, 2)
                       : GRIDPATH_SHUFFLE(parts[end ^ 1], parts[end], 1, 2);
      }
    });
  }

  /// The row as a square of four by four, mirrored. That puts columns that are in order into their slots.
  [[nodiscard]] Row mirrored() const {
    if constexpr (kLanes == 4) {
      const Reals even_low = GRIDPATH_SHUFFLE(parts[0], parts[1], 0, 4, 2, 6);
      const Reals odd_low = GRIDPATH_SHUFFLE(parts[0], parts[1], 1, 5, 3, 7);
      const Reals even_high = GRIDPATH_SHUFFLE(parts[2], parts[3], 0, 4, 2, 6);
      const Reals odd_high = GRIDPATH_SHUFFLE(parts[2], parts[3], 1, 5, 3, 7);
      return {{GRIDPATH_SHUFFLE(even_low, even_high, 0, 1, 4, 5), GRIDPATH_SHUFFLE(odd_low, odd_high, 0, 1, 4, 5),
               GRIDPATH_SHUFFLE(even_low, even_high, 2, 3, 6, 7), GRIDPATH_SHUFFLE(odd_low, odd_high, 2, 3, 6, 7)}};
    } else {
      return from([&](Reals& part, int at) {
        const int source = at % 2 * 4 + at / 4;
        part = at / 2 % 2 == 0 ? GRIDPATH_SHUFFLE(parts[source], parts[source + 2], 0, 2)
                               : GRIDPATH_SHUFFLE(parts[source], parts[source + 2], 1, 3);
      });
    }
  }

  /// Rows become columns.
  static void transpose(const Plane& source, Plane& target) {
    constexpr int kToQuarter = 4 / kLanes;
    for (int row = 0; row < 4; ++row) {
#pragma GCC unroll 4
      for (int col = 0; col < 4; ++col) {
        const Row square = from([&](Reals& part, int at) {
                             const auto& line = source.rows[at / kToQuarter * 4 + row];
                             std::memcpy(&part, &line[col * 4 + at % kToQuarter * kLanes], sizeof part);
                           }).mirrored();
#pragma GCC unroll 8
        for (int at = 0; at < kParts; ++at) {
          auto& line = target.rows[at / kToQuarter * 4 + col];
          std::memcpy(&line[row * 4 + at % kToQuarter * kLanes], &square.parts[at], sizeof(Reals));
        }
      }
    }
  }

  /// Gathers what rows have in all their lanes, in one register.
  class Fold {
   public:
    void unite(const Row& row) {
#pragma GCC unroll 8
      for (const Reals& part : row.parts) words_ |= (Words)part;
    }
    /// Of a comparison's lanes, those where it held.
    void count(const Row& mask) {
#pragma GCC unroll 8
      for (const Reals& part : mask.parts) words_ -= (Words)part;
    }
    [[nodiscard]] uint64_t united() const { return words_[0] | words_[1] | words_[kLanes - 2] | words_[kLanes - 1]; }
    [[nodiscard]] uint64_t counted() const {
      return words_[0] + words_[1] + (kLanes > 2 ? words_[kLanes - 2] + words_[kLanes - 1] : 0);
    }

   private:
    Words words_{};
  };

  /// The lowest byte of each lane, in the order of the columns.
  [[nodiscard]] std::array<uint8_t, kTileSide> bytes() const {
    constexpr int kToQuarter = 4 / kLanes;
    std::array<uint32_t, 4> quarters{};
#pragma GCC unroll 2
    for (int half = 0; half < kToQuarter; ++half) {
      Words packed{};
#pragma GCC unroll 4
      for (int col = 0; col < 4; ++col) packed |= ((Words)parts[col * kToQuarter + half] & 0xFF) << 8 * col;
#pragma GCC unroll 4
      for (int lane = 0; lane < kLanes; ++lane) quarters[half * kLanes + lane] = static_cast<uint32_t>(packed[lane]);
    }
    return std::bit_cast<std::array<uint8_t, kTileSide>>(quarters);
  }

  Reals parts[kParts];  // NOLINT(*-avoid-c-arrays): a template argument would lose the vector's attribute.
};

#ifdef __clang__
#pragma clang attribute pop
#endif

}  // namespace gridpath
