#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>

#include "gridpath/cell.hpp"

namespace gridpath {

/// Straight directions come first: searches try them first, which keeps a straight run straight. A direction can
/// index an array, but no number becomes one without a cast.
enum Direction : uint8_t {
  kNorth,
  kEast,
  kSouth,
  kWest,
  kNorthEast,
  kSouthEast,
  kSouthWest,
  kNorthWest,
  kNoDirection,
  /// For a step of a `World` that goes to no neighbour.
  kByLink,
  /// The eight knight's moves begin here. As with the others, each four go clockwise.
  kFirstKnight = 16,
};

/// The size of an array that any direction can index.
inline constexpr size_t kDirectionLimit = kFirstKnight + 8;
inline constexpr unsigned kKnightMoves = 0xFFU << kFirstKnight;
inline constexpr std::array<std::string_view, 8> kDirectionNames{"n", "e", "s", "w", "ne", "se", "sw", "nw"};

inline constexpr std::array kDirections{kNorth, kEast, kSouth, kWest, kNorthEast, kSouthEast, kSouthWest, kNorthWest};
inline constexpr std::array kStraights{kNorth, kEast, kSouth, kWest};
inline constexpr std::array kDiagonals{kNorthEast, kSouthEast, kSouthWest, kNorthWest};

inline constexpr std::array<int, kDirectionLimit> kRowStep{-1, 0, 1, 0, -1, 1, 1, -1, 0,  0, 0, 0,
                                                           0,  0, 0, 0, -2, 1, 2, -1, -1, 2, 1, -2};
inline constexpr std::array<int, kDirectionLimit> kColStep{0, 1, 0, -1, 1, 1, -1, -1, 0, 0, 0,  0,
                                                           0, 0, 0, 0,  1, 2, -1, -2, 2, 1, -2, -1};

constexpr bool is_diagonal(Direction direction) { return direction >= kNorthEast; }
constexpr bool is_knight(Direction direction) { return direction >= kFirstKnight; }
constexpr Direction opposite(Direction direction) { return static_cast<Direction>(direction ^ 2); }
/// By right angles.
constexpr Direction clockwise(Direction direction, unsigned turns) {
  return static_cast<Direction>((direction & 4) | ((direction + turns) & 3));
}
constexpr Direction left_side(Direction diagonal) { return static_cast<Direction>(diagonal & 3); }
constexpr Direction right_side(Direction diagonal) { return static_cast<Direction>((diagonal + 1) & 3); }
/// The two diagonals that have a straight direction for a side.
constexpr std::array<Direction, 2> diagonals_beside(Direction straight) {
  return {kDiagonals[straight], kDiagonals[(straight + 3) % 4]};
}
/// A link leaves whoever takes it free to face any way.
constexpr Direction heading_after(Direction step) { return step == kByLink ? kNoDirection : step; }
constexpr unsigned bit(Direction direction) { return 1U << direction; }
constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// The directions of a mask of `bit(direction)`, for a loop.
class DirectionsIn {
 public:
  explicit DirectionsIn(unsigned mask) : mask_(mask) {}
  [[nodiscard]] DirectionsIn begin() const { return *this; }
  [[nodiscard]] static DirectionsIn end() { return DirectionsIn(0); }
  Direction operator*() const { return static_cast<Direction>(std::countr_zero(mask_)); }
  void operator++() { mask_ &= mask_ - 1; }
  friend bool operator==(DirectionsIn, DirectionsIn) = default;

 private:
  unsigned mask_;
};

inline constexpr std::array kDirectionBySigns{kNorthWest, kNorth,     kNorthEast, kWest,     kNoDirection,
                                              kEast,      kSouthWest, kSouth,     kSouthEast};

/// The direction with the signs of this displacement; `kNoDirection` for none.
constexpr Direction direction_of(int rows, int cols) { return kDirectionBySigns[sign(rows) * 3 + sign(cols) + 4]; }

/// The step that goes just so far; `kNoDirection` if there is none.
constexpr Direction step_by(int rows, int cols) {
  if (rows * rows + cols * cols <= 2) return direction_of(rows, cols);
  for (unsigned knight = kFirstKnight; knight < kDirectionLimit; ++knight) {
    if (kRowStep[knight] == rows && kColStep[knight] == cols) return static_cast<Direction>(knight);
  }
  return kNoDirection;
}

/// The straight neighbour and the diagonal one that a knight's move brushes.
constexpr std::array<Direction, 2> brushed_by(Direction knight) {
  return {direction_of(kRowStep[knight] / 2, kColStep[knight] / 2), direction_of(kRowStep[knight], kColStep[knight])};
}

/// A cell is one word, with the row above the column, so that a step is one addition.
constexpr uint32_t bits_of(Cell cell) { return std::bit_cast<uint32_t>(cell); }
constexpr Cell cell_with_bits(uint32_t bits) { return std::bit_cast<Cell>(bits); }

/// What a step adds to a cell's bits.
inline constexpr auto kStride = [] {
  std::array<uint32_t, kDirectionLimit> strides{};
  for (size_t at = 0; at < strides.size(); ++at) strides[at] = kRowStep[at] * 0x10000 + kColStep[at];
  return strides;
}();

/// The caller knows that the result is on the map.
constexpr Cell moved(Cell cell, Direction direction, uint32_t steps = 1) {
  return cell_with_bits(bits_of(cell) + steps * kStride[direction]);
}

inline Direction direction_between(Cell from, Cell to) {
  return direction_of(to.row() - from.row(), to.col() - from.col());
}

/// How far apart two cells are along the longer axis and along the shorter.
struct Gap {
  Gap(Cell from, Cell to) {
    const int rows = std::abs(to.row() - from.row());
    const int cols = std::abs(to.col() - from.col());
    shorter = std::min(rows, cols);
    longer = rows + cols - shorter;
  }
  [[nodiscard]] uint64_t squared() const { return uint64_t{longer} * longer + uint64_t{shorter} * shorter; }

  uint32_t longer;
  uint32_t shorter;
};

}  // namespace gridpath
