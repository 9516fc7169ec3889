#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "grid/grid.hpp"

namespace gridpath {

/// Which rows are shifted right by half a cell, or which columns down.
enum class Hex : uint8_t { kNone, kOddR, kEvenR, kOddQ, kEvenQ };
inline constexpr std::array<std::string_view, 4> kHexNames{"odd-r", "even-r", "odd-q", "even-q"};

enum Wrap : uint8_t { kNoWrap, kWrapRows, kWrapCols, kWrapBoth };
inline constexpr std::array<std::string_view, 3> kWrapNames{"rows", "cols", "both"};

inline constexpr int kMostFloors = 1000;

constexpr bool shifts_rows(Hex hex) { return hex == Hex::kOddR || hex == Hex::kEvenR; }
constexpr bool shifts_cols(Hex hex) { return hex == Hex::kOddQ || hex == Hex::kEvenQ; }

constexpr bool is_shifted(Hex hex, int row, int col) {
  const bool odd = ((shifts_rows(hex) ? row : col) & 1) != 0;
  return hex != Hex::kNone && odd == (hex == Hex::kOddR || hex == Hex::kOddQ);
}

/// A cell's centre on its floor, in whole numbers: hexagons count half cells along the lines that are shifted.
struct Spot {
  int x;
  int y;
};

/// How wide the cells of each row of a floor are on the ground, where a step north or south is 1.
struct Widths {
  std::vector<double> by_row;
  double least;
  double most;
};

/// Where the cells of a grid lie, and which of them touch. The grid holds the floors one below another.
struct Geometry {
  /// A squared distance counts this for each floor between two cells, which is more than any within a floor.
  static constexpr double kSquaredStorey = 0x1p40;

  /// A flat sheet that any map fits.
  Geometry() = default;
  explicit Geometry(const Grid& grid) : rows(grid.rows()), cols(grid.cols()) {}

  /// Whether this is one bounded sheet of rectangles.
  [[nodiscard]] bool is_flat() const { return floors == 1 && hex == Hex::kNone && wrap == kNoWrap; }
  [[nodiscard]] bool is_hex() const { return hex != Hex::kNone; }
  [[nodiscard]] bool wraps_rows() const { return (wrap & kWrapRows) != 0; }
  [[nodiscard]] bool wraps_cols() const { return (wrap & kWrapCols) != 0; }
  /// Empty where there is none.
  [[nodiscard]] std::string_view hex_name() const { return is_hex() ? kHexNames[static_cast<size_t>(hex) - 1] : ""; }
  [[nodiscard]] std::string_view wrap_name() const { return wrap != kNoWrap ? kWrapNames[wrap - 1] : ""; }

  [[nodiscard]] int floor_of(Cell cell) const { return floors == 1 ? 0 : cell.row() / rows; }
  /// On its own floor.
  [[nodiscard]] int row_of(Cell cell) const { return floors == 1 ? cell.row() : cell.row() % rows; }
  [[nodiscard]] Cell cell(int floor, int row, int col) const { return {floor * rows + row, col}; }
  /// The same for a row and a column that may be past an edge.
  [[nodiscard]] std::optional<Cell> find(int floor, int row, int col) const {
    if (row >= 0 && row < rows && col >= 0 && col < cols) return cell(floor, row, col);
    if (((row < 0 || row >= rows) && !wraps_rows()) || ((col < 0 || col >= cols) && !wraps_cols())) return std::nullopt;
    return cell(floor, (row % rows + rows) % rows, (col % cols + cols) % cols);
  }

  /// The directions in which a cell has neighbours, as a mask of `bit(direction)`. Hexagons lack two.
  [[nodiscard]] unsigned directions() const;
  /// Where that neighbour is by rows and columns. Only for hexagons is this another direction.
  [[nodiscard]] Direction on_grid(Direction direction, bool shifted) const;
  [[nodiscard]] std::optional<Cell> neighbour(Cell cell, Direction direction) const;
  /// `kNoDirection` unless they touch.
  [[nodiscard]] Direction direction_to(Cell from, Cell to) const;

  [[nodiscard]] Spot spot(int row, int col) const {
    const int half = is_shifted(hex, row, col) ? 1 : 0;
    return {shifts_rows(hex) ? 2 * col + half : col, shifts_cols(hex) ? 2 * row + half : row};
  }
  [[nodiscard]] Spot spot(Cell cell) const { return spot(row_of(cell), cell.col()); }
  /// After how far the spots repeat along each axis; too far to matter where the edges do not wrap.
  [[nodiscard]] Spot period() const;
  /// Four times the square of the length of one unit along each axis.
  [[nodiscard]] Spot weights() const { return !is_hex() ? Spot{4, 4} : shifts_rows(hex) ? Spot{1, 3} : Spot{3, 1}; }

  /// In a straight line, over an edge that wraps if that is shorter. Neighbouring hexagons are 1 apart.
  /// East and west count by the product of the two rows' widths, as in the haversine formula.
  [[nodiscard]] double squared_distance(Cell from, Cell to) const;

  [[nodiscard]] double width_at(int row) const { return widths ? widths->by_row[row] : 1; }
  /// No two cells are nearer than this.
  [[nodiscard]] double least_gap() const { return widths ? std::min(1.0, widths->least) : 1; }
  /// 0 in place of a distance that reaches no other cell.
  [[nodiscard]] double reach(double distance) const { return distance * (1 + 1e-12) < least_gap() ? 0 : distance; }

  friend bool operator==(const Geometry&, const Geometry&) = default;

  /// Of one floor.
  int rows = kMaxSide;
  int cols = kMaxSide;
  int floors = 1;
  Hex hex = Hex::kNone;
  Wrap wrap = kNoWrap;
  /// Null where the cells are squares or hexagons.
  std::shared_ptr<const Widths> widths{};
};

}  // namespace gridpath
