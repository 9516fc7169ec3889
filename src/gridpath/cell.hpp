#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

namespace gridpath {

/// The cost of a cell that cannot be entered.
inline constexpr double kWall = 0;

/// A place on a map: (row, col), from (0, 0) at the top left.
class Cell {
 public:
  Cell() = default;

  /// A number that is negative or past 65,534 becomes 65,535, which is off every map.
  template <std::integral Row, std::integral Col>
  constexpr Cell(Row row, Col col) : bits_(narrow(row) << 16 | narrow(col)) {}

  [[nodiscard]] constexpr int row() const { return static_cast<int>(bits_ >> 16); }
  [[nodiscard]] constexpr int col() const { return static_cast<int>(bits_ & 0xFFFF); }

  /// Cells are in order row by row.
  friend constexpr auto operator<=>(Cell, Cell) = default;

 private:
  static constexpr uint32_t narrow(std::integral auto number) {
    return static_cast<uint64_t>(number) < 0xFFFF ? static_cast<uint32_t>(number) : 0xFFFF;
  }

  uint32_t bits_;
};

}  // namespace gridpath
