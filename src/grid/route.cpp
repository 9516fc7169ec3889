#include "grid/route.hpp"

#include <array>
#include <limits>

namespace gridpath {

RouteMeasure measure(std::span<const Cell> route, const Grid& grid, const Rules& rules) {
  RouteMeasure result;
  if (route.size() < 2) return result;
  result.steps = route.size() - 1;
  const auto is_diagonal_step = [&](size_t at) {
    return route[at].row() != route[at - 1].row() && route[at].col() != route[at - 1].col();
  };
  size_t diagonals = 0;
  for (size_t at = 1; at < route.size(); ++at) diagonals += is_diagonal_step(at) ? 1 : 0;
  for (size_t at = 2; at < route.size(); ++at) {
    result.turns +=
        bits_of(route[at]) - bits_of(route[at - 1]) != bits_of(route[at - 1]) - bits_of(route[at - 2]) ? 1 : 0;
  }
  const auto straight_steps = static_cast<double>(result.steps - diagonals);
  const auto diagonal_steps = static_cast<double>(diagonals);
  // Straight and diagonal steps are summed apart, so that routes of equal cost report the very same number.
  std::array<double, 2> entered{straight_steps * grid.cheapest(), diagonal_steps * grid.cheapest()};
  if (!grid.uniform()) {
    entered = {0, 0};
    for (size_t at = 1; at < route.size(); ++at) entered[is_diagonal_step(at) ? 1 : 0] += grid.cost(route[at]);
  }
  result.cost = entered[0] + entered[1] * rules.diagonal_cost + static_cast<double>(result.turns) * rules.turn_cost;
  result.length = straight_steps + diagonal_steps * std::numbers::sqrt2;
  return result;
}

std::optional<Cell> nearest_open_cell(const Grid& grid, Cell cell) {
  std::optional<Cell> nearest;
  uint64_t least = std::numeric_limits<uint64_t>::max();
  const auto consider = [&](int row, int col) {
    if (!grid.contains(row, col) || !grid.open(row, col) || Gap(cell, {row, col}).squared() >= least) return;
    nearest = Cell(row, col);
    least = Gap(cell, *nearest).squared();
  };
  const int widest = std::max(grid.rows(), grid.cols());
  for (int ring = 0; ring < widest && static_cast<uint64_t>(ring) * ring < least; ++ring) {
    for (int row = std::max(0, cell.row() - ring); row <= std::min(grid.rows() - 1, cell.row() + ring); ++row) {
      if (std::abs(row - cell.row()) < ring) {
        consider(row, cell.col() - ring);
        consider(row, cell.col() + ring);
        continue;
      }
      for (int col = std::max(0, cell.col() - ring); col <= std::min(grid.cols() - 1, cell.col() + ring); ++col) {
        consider(row, col);
      }
    }
  }
  return nearest;
}

}  // namespace gridpath
