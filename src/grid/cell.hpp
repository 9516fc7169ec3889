#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>

namespace gridpath {

/// Straight directions come first: searches try them first, which keeps a straight run straight.
/// Diagonal 4 + i lies between the straight directions i and i + 1.
using Direction = unsigned;
inline constexpr Direction kNorth = 0, kEast = 1, kSouth = 2, kWest = 3;
inline constexpr Direction kNorthEast = 4, kSouthEast = 5, kSouthWest = 6, kNorthWest = 7;
inline constexpr Direction kNoDirection = 8;

inline constexpr std::array<int, 8> kRowStep{-1, 0, 1, 0, -1, 1, 1, -1};
inline constexpr std::array<int, 8> kColStep{0, 1, 0, -1, 1, 1, -1, -1};

constexpr bool is_diagonal(Direction direction) { return direction >= 4; }
constexpr Direction opposite(Direction direction) { return direction ^ 2; }
constexpr Direction left_side(Direction diagonal) { return diagonal & 3; }
constexpr Direction right_side(Direction diagonal) { return (diagonal + 1) & 3; }
constexpr unsigned bit(Direction direction) { return 1U << direction; }
constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

inline constexpr std::array<uint8_t, 9> kDirectionBySigns{kNorthWest, kNorth,     kNorthEast, kWest,     kNoDirection,
                                                          kEast,      kSouthWest, kSouth,     kSouthEast};

/// The direction with the signs of this displacement; `kNoDirection` for none.
constexpr Direction direction_of(int rows, int cols) { return kDirectionBySigns[sign(rows) * 3 + sign(cols) + 4]; }

/// (row, col), from (0, 0) at the top left. Packed into one word, so that a step is one addition.
class Cell {
 public:
  Cell() = default;
  constexpr Cell(int row, int col) : bits_(static_cast<uint32_t>(row) << 16 | static_cast<uint32_t>(col)) {}
  constexpr explicit Cell(uint32_t bits) : bits_(bits) {}

  [[nodiscard]] constexpr int row() const { return static_cast<int>(bits_ >> 16); }
  [[nodiscard]] constexpr int col() const { return static_cast<int>(bits_ & 0xFFFF); }
  [[nodiscard]] constexpr uint32_t bits() const { return bits_; }

  /// The caller knows that the result is on the map.
  [[nodiscard]] constexpr Cell step(Direction direction, uint32_t count = 1) const {
    return Cell(bits_ + count * kStride[direction]);
  }

  friend constexpr auto operator<=>(Cell, Cell) = default;

 private:
  static constexpr std::array<uint32_t, 8> kStride{0xFFFF0000, 1,       0x10000, 0xFFFFFFFF,
                                                   0xFFFF0001, 0x10001, 0xFFFF,  0xFFFEFFFF};
  uint32_t bits_;
};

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
