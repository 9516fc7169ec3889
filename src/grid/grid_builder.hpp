#pragma once

#include <cmath>
#include <cstring>

#include "grid/grid.hpp"

namespace gridpath {

/// Fills a grid, whose cells start as walls. A caller with an array pays for this on every call, so it must be quick
/// beside one search. Use either `set` or `set_row` throughout.
class Grid::Builder {
 public:
  Builder(int64_t rows, int64_t cols) : grid_(rows, cols) {}

  void set(int row, int col, double cost) {
    if (cost == kWall) return;
    const Kind kind = grid_.costs_.empty() ? look_up(cost, [](double same) { return same; }) : kIrregularKind;
    grid_.store(grid_.index(row, col), kind, cost);
  }

  /// Readers that translate bytes may write here a kind that `set` has given, unless it is irregular.
  Kind* row(int row) { return &grid_.kinds_[grid_.index(row, 0)]; }

  /// 0 and infinity are walls. `cost_of(number, col)` gives the same, and decides what else is no valid cost.
  template <class Number, class CostOf>
  void set_row(int row, std::span<const Number> numbers, CostOf cost_of) {
    if (grid_.costs_.empty() && set_from_palette(this->row(row), numbers, cost_of)) return;
    if (grid_.costs_.empty()) grid_.make_room_for_costs();
    const std::span costs(&grid_.costs_[grid_.index(row, 0)], numbers.size());
    // Doubles that are not negative order as their bits do, and this test of those vectorises.
    uint64_t signs = 0;
    for (size_t col = 0; col < numbers.size(); ++col) {
      const auto number = static_cast<double>(numbers[col]);
      costs[col] = number == HUGE_VAL ? kWall : number;
      const uint64_t bits = bits_in(costs[col]);
      const uint64_t too_small = (bits - bits_in(kMinCost)) & ~(bits - 1);
      signs |= bits | (bits_in(kMaxCost) - bits) | too_small;
    }
    for (size_t col = 0; signs >> 63 != 0 && col < numbers.size(); ++col) {
      if (!is_valid_cost(costs[col])) costs[col] = cost_of(numbers[col], col);
    }
    take_as_irregular(row);
  }

  Grid finish();

 private:
  struct Recent {
    uint64_t bits = 0;
    Kind kind = kWallKind;
  };

  template <class Number>
  static uint64_t bits_in(Number number) {
    std::conditional_t<sizeof(Number) == 8, uint64_t, std::conditional_t<sizeof(Number) == 4, uint32_t, uint8_t>> bits;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
  }

  template <class Number, class CostOf>
  Kind look_up(Number number, CostOf cost_of) {
    const uint64_t bits = bits_in(number);
    Recent& recent = recent_[bits * 0x9E3779B97F4A7C15 >> 54];
    if (recent.bits != bits) [[unlikely]] {
      recent = {bits, grid_.kind_for(cost_of(number))};
    }
    return recent.kind;
  }

  /// False if the palette had no room.
  template <class Number, class CostOf>
  bool set_from_palette(Kind* kinds, std::span<const Number> numbers, CostOf cost_of) {
    const auto kind_at = [&](size_t col) {
      return look_up(numbers[col], [&](Number number) { return cost_of(number, col); });
    };
    // Most maps are patches of one cost.
    constexpr size_t kPatch = 16;
    size_t first = 0;
    for (; first + kPatch < numbers.size(); first += kPatch) {
      if (repeats<kPatch * sizeof(Number)>(&numbers[first], &numbers[first + 1])) {
        std::memset(kinds + first, kind_at(first), kPatch);
      } else {
        for (size_t at = 0; at < kPatch; ++at) kinds[first + at] = kind_at(first + at);
      }
    }
    for (; first < numbers.size(); ++first) kinds[first] = kind_at(first);
    return std::memchr(kinds, kIrregularKind, numbers.size()) == nullptr;
  }

  /// `memcmp`, with no call and no branch.
  template <size_t kBytes>
  static bool repeats(const void* one, const void* other) {
    using Words = uint64_t __attribute__((vector_size(16)));
    const auto words_at = [](const void* bytes, size_t offset) {
      Words words;
      std::memcpy(&words, static_cast<const char*>(bytes) + offset, sizeof words);
      return words;
    };
    Words differing{};
#pragma GCC unroll 8
    for (size_t at = 0; at < kBytes; at += sizeof(Words)) differing |= words_at(one, at) ^ words_at(other, at);
    return (differing[0] | differing[1]) == 0;
  }

  void take_as_irregular(int row);
  void count_kinds(std::span<const Kind> kinds);

  Grid grid_;
  /// By a hash of the number.
  std::array<Recent, 1024> recent_{};
};

template <class CostOf>
Grid Grid::from_costs(int64_t rows, int64_t cols, CostOf cost_of) {
  Builder builder(rows, cols);
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) builder.set(row, col, cost_of(row, col));
  }
  return builder.finish();
}

}  // namespace gridpath
