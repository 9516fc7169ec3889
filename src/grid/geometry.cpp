#include "grid/geometry.hpp"

namespace gridpath {

unsigned Geometry::directions() const {
  const unsigned lacking = !is_hex() ? 0 : shifts_rows(hex) ? bit(kNorth) | bit(kSouth) : bit(kEast) | bit(kWest);
  return (bit(kNoDirection) - 1) & ~lacking;
}

Direction Geometry::on_grid(Direction direction, bool shifted) const {
  if (!is_hex() || !is_diagonal(direction)) return direction;
  // From a shifted line, the cell behind is level with this one; from any other, the cell ahead is.
  const auto sideways = [&](int step) { return shifted ? std::max(step, 0) : std::min(step, 0); };
  return shifts_rows(hex) ? direction_of(kRowStep[direction], sideways(kColStep[direction]))
                          : direction_of(sideways(kRowStep[direction]), kColStep[direction]);
}

std::optional<Cell> Geometry::neighbour(Cell cell, Direction direction) const {
  const int row = row_of(cell);
  const Direction step = on_grid(direction, is_shifted(hex, row, cell.col()));
  return find(floor_of(cell), row + kRowStep[step], cell.col() + kColStep[step]);
}

Direction Geometry::direction_to(Cell from, Cell to) const {
  for (const Direction direction : DirectionsIn(directions())) {
    if (neighbour(from, direction) == to) return direction;
  }
  return kNoDirection;
}

Spot Geometry::period() const {
  constexpr int kNever = 1 << 30;
  return {!wraps_cols() ? kNever : cols * (shifts_rows(hex) ? 2 : 1),
          !wraps_rows() ? kNever : rows * (shifts_cols(hex) ? 2 : 1)};
}

double Geometry::squared_distance(Cell from, Cell to) const {
  const auto gap = [](int one, int other, int repeat) -> double {
    return std::min(std::abs(one - other), repeat - std::abs(one - other));
  };
  const double across = gap(spot(from).x, spot(to).x, period().x);
  const double down = gap(spot(from).y, spot(to).y, period().y);
  const double stretch = width_at(row_of(from)) * width_at(row_of(to));
  return (weights().x * stretch * across * across + weights().y * down * down) / 4 +
         kSquaredStorey * std::abs(floor_of(from) - floor_of(to));
}

}  // namespace gridpath
