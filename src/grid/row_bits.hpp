#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "grid/grid.hpp"

namespace gridpath {

static_assert(std::endian::native == std::endian::little, "rows are packed, and index files stored, low byte first");

/// Bit i says whether the cell i places right of (row, first_col) is open. Cells past the edge are walls.
inline uint64_t open_bits(const Grid& grid, int row, int first_col) {
  const int remaining = grid.cols() - first_col;
  if (remaining <= 0) return 0;
  const Grid::Kind* kinds = grid.kinds() + grid.index(row, first_col);
  uint64_t bits = 0;
#ifdef __SSE2__
  using Sixteen = char __attribute__((vector_size(16)));
  for (size_t at = 0; at < 64; at += 16) {
    Sixteen sixteen;
    std::memcpy(&sixteen, kinds + at, sizeof sixteen);
    bits |= static_cast<uint64_t>(__builtin_ia32_pmovmskb128(std::bit_cast<Sixteen>(sixteen != 0))) << at;
  }
#else
  constexpr uint64_t kLowBits = 0x7F7F7F7F7F7F7F7F;
  constexpr uint64_t kGatherTopBits = 0x0002040810204081;
  for (size_t at = 0; at < 64; at += 8) {
    uint64_t eight = 0;
    std::memcpy(&eight, kinds + at, sizeof eight);
    const uint64_t nonzero = (((eight & kLowBits) + kLowBits) | eight) & ~kLowBits;
    bits |= (nonzero * kGatherTopBits >> 56) << at;
  }
#endif
  return remaining < 64 ? bits & ((uint64_t{1} << remaining) - 1) : bits;
}

inline uint64_t reversed(uint64_t bits) {
  bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
  bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
  bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0F) | (bits & 0x0F0F0F0F0F0F0F0F) << 4;
  return __builtin_bswap64(bits);
}

/// Transposes 64 x 64 bits by swapping ever smaller blocks across the diagonal.
inline void transpose(std::array<uint64_t, 64>& block) {
  uint64_t low_halves = 0x00000000FFFFFFFF;
  for (size_t half = 32; half > 0; half /= 2, low_halves ^= low_halves << half) {
    for (size_t row = 0; row < 64; row = (row + half + 1) & ~half) {
      const uint64_t difference = (block[row] >> half ^ block[row + half]) & low_halves;
      block[row] ^= difference << half;
      block[row + half] ^= difference;
    }
  }
}

/// Calls `store(direction, first, line, bits)` with the open cells of each row and each column, 64 at a time. The
/// direction is east or south, and `first` says how far along the line they begin.
template <class Store>
void for_each_open_word(const Grid& grid, Store store) {
  for (int top = 0; top < grid.rows(); top += 64) {
    for (int left = 0; left < grid.cols(); left += 64) {
      std::array<uint64_t, 64> block{};
      for (int row = top; row < std::min(top + 64, grid.rows()); ++row) {
        block[row - top] = open_bits(grid, row, left);
        store(kEast, left, row, block[row - top]);
      }
      transpose(block);
      for (int col = left; col < std::min(left + 64, grid.cols()); ++col) store(kSouth, top, col, block[col - left]);
    }
  }
}

/// Calls `visit(first_col, last_col)` for each run of open cells in a row.
template <class Visit>
void for_each_open_run(const Grid& grid, int row, Visit visit) {
  uint64_t carry = 0;
  int first = -1;
  for (int base = 0; base <= grid.cols(); base += 64) {
    const uint64_t open = open_bits(grid, row, base);
    for (uint64_t edges = open ^ (open << 1 | carry); edges != 0; edges &= edges - 1) {
      const int col = base + std::countr_zero(edges);
      if (first >= 0) visit(first, col - 1);
      first = first >= 0 ? -1 : col;
    }
    carry = open >> 63;
  }
}

}  // namespace gridpath
