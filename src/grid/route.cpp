#include "grid/route.hpp"

#include <array>
#include <limits>

namespace gridpath {

RouteMeasure measure(std::span<const Cell> route, const Grid& grid, const Rules& rules) {
  RouteMeasure result;
  if (route.size() < 2) return result;
  result.steps = route.size() - 1;
  // A diagonal step changes both the row's and the column's lowest bit.
  const auto is_diagonal_step = [&](size_t at) {
    const uint32_t changed = bits_of(route[at]) ^ bits_of(route[at - 1]);
    return changed & changed >> 16 & 1;
  };
  size_t diagonals = is_diagonal_step(1);
  // Counting in 32 bits, a block at a time, vectorises twice as wide.
  constexpr size_t kBlock = size_t{1} << 30;
  for (size_t first = 2; first < route.size(); first += kBlock) {
    uint32_t diagonal_count = 0;
    uint32_t turn_count = 0;
    for (size_t at = first; at < std::min(route.size(), first + kBlock); ++at) {
      diagonal_count += is_diagonal_step(at);
      turn_count += bits_of(route[at]) + bits_of(route[at - 2]) != 2 * bits_of(route[at - 1]) ? 1 : 0;
    }
    diagonals += diagonal_count;
    result.turns += turn_count;
  }
  const auto straight_steps = static_cast<double>(result.steps - diagonals);
  const auto diagonal_steps = static_cast<double>(diagonals);
  // Straight and diagonal steps are summed apart, so that routes of equal cost report the very same number.
  std::array<double, 2> entered{straight_steps * grid.cheapest(), diagonal_steps * grid.cheapest()};
  if (!grid.uniform()) {
    double straight = 0;
    double diagonal = 0;
    for (size_t at = 1; at < route.size(); ++at) {
      const double cost = grid.cost(route[at]);
      const double slanted = cost * is_diagonal_step(at);
      straight += cost - slanted;
      diagonal += slanted;
    }
    entered = {straight, diagonal};
  }
  result.cost = entered[0] + entered[1] * rules.diagonal_cost + static_cast<double>(result.turns) * rules.turn_cost;
  result.length = straight_steps + diagonal_steps * std::numbers::sqrt2;
  return result;
}

std::optional<Cell> nearest_open_cell(const Grid& grid, const Geometry& geometry, Cell cell) {
  std::optional<Cell> nearest;
  double least = HUGE_VAL;
  const int row = geometry.row_of(cell);
  const auto consider = [&](int down, int across) {
    const auto other = geometry.find(geometry.floor_of(cell), row + down, cell.col() + across);
    if (!other || !grid.open(*other) || geometry.squared_distance(cell, *other) >= least) return;
    nearest = other;
    least = geometry.squared_distance(cell, *other);
  };
  // No cell of a ring is nearer than this, be it a square or a hexagon.
  const auto least_in = [gap = geometry.least_gap()](double ring) { return ring * gap * ring * gap * 3 / 4; };
  for (int ring = 0; ring < std::max(geometry.rows, geometry.cols) && least_in(ring) < least; ++ring) {
    const int height = std::min(ring, geometry.rows - 1);
    const int width = std::min(ring, geometry.cols - 1);
    for (int down = -height; down <= height; ++down) {
      const int stride = std::abs(down) == ring ? 1 : 2 * ring;
      for (int across = stride == 1 ? -width : -ring; across <= width; across += stride) consider(down, across);
    }
  }
  return nearest;
}

}  // namespace gridpath
