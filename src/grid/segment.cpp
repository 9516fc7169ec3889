#include "grid/segment.hpp"

#include <cmath>

namespace gridpath {
namespace {

/// Calls `leave(cell, share)` for each cell that the segment crosses, with the share of the segment that lies behind
/// as it leaves that cell. Integers decide which edge comes first, so a corner is hit exactly or not at all.
/// With `room`, cells that are far from walls are passed over.
template <class Leave>
bool walk(const Grid& grid, const Rules& rules, Cell from, Cell to, Leave leave, const ElbowRoom* room = nullptr) {
  const int64_t rows = std::abs(to.row() - from.row());
  const int64_t cols = std::abs(to.col() - from.col());
  const int row_step = sign(to.row() - from.row());
  const int col_step = sign(to.col() - from.col());
  const bool needs_both_sides = rules.corners == Corners::kNever;
  int64_t row_edge = 1;  // The next edge crossed is at the share edge / (2 * rows), and likewise for columns.
  int64_t col_edge = 1;
  for (Cell cell = from; cell != to;) {
    if (const int64_t stride = room == nullptr ? 0 : room->around(cell) - 1; stride > 0) {
      if (Gap(cell, to).longer <= stride) break;
      const auto advance = [stride](int64_t& long_edge, int64_t long_side, int64_t& short_edge, int64_t short_side) {
        long_edge += 2 * stride;
        short_edge = ((long_edge - 2) * short_side / long_side + 1) | 1;
      };
      rows > cols ? advance(row_edge, rows, col_edge, cols) : advance(col_edge, cols, row_edge, rows);
      cell = {from.row() + row_step * (row_edge / 2), from.col() + col_step * (col_edge / 2)};
      continue;
    }
    const int64_t order = row_edge * cols - col_edge * rows;
    const int row = cell.row() + (order <= 0 ? row_step : 0);
    const int col = cell.col() + (order >= 0 ? col_step : 0);
    if (!grid.open(row, col)) return false;
    if (order == 0 && !rules.slips_between_walls()) {
      const bool one_side = grid.open(row, cell.col());
      const bool other_side = grid.open(cell.row(), col);
      if (needs_both_sides ? !(one_side && other_side) : !(one_side || other_side)) return false;
    }
    leave(cell, order <= 0 ? static_cast<double>(row_edge) / static_cast<double>(2 * rows)
                           : static_cast<double>(col_edge) / static_cast<double>(2 * cols));
    row_edge += order <= 0 ? 2 : 0;
    col_edge += order >= 0 ? 2 : 0;
    cell = {row, col};
  }
  leave(to, 1.0);
  return true;
}

}  // namespace

bool is_clear(const Grid& grid, const Rules& rules, Cell from, Cell to, const ElbowRoom& room) {
  return walk(
      grid, rules, from, to, [](Cell /*cell*/, double /*share*/) {}, &room);
}

std::optional<double> segment_cost(const World& world, Cell from, Cell to) {
  const Grid& grid = world.grid();
  const double rows = to.row() - from.row();
  const double cols = to.col() - from.col();
  // What the whole segment would measure if all its rows were like this one.
  const auto length_as_at = [&](int row) {
    const World::Strides& strides = world.strides(row);
    return std::sqrt(std::pow(rows * strides[rows < 0 ? kNorth : kSouth].length, 2) +
                     std::pow(cols * strides[kEast].length, 2));
  };
  const double length = length_as_at(from.row());
  const bool rows_differ = !world.topography().has_one_scale() && length > 0;
  // Summed by parts, a stretch of equal cells adds no rounding error.
  double mean_cost = 0;
  double last_cost = 0;
  double last_share = 0;
  const bool clear = walk(grid, world.rules(), from, to, [&](Cell cell, double share) {
    const double cost = grid.cost(cell) * (rows_differ ? length_as_at(cell.row()) / length : 1);
    mean_cost += (cost - last_cost) * (1 - last_share);
    last_cost = cost;
    last_share = share;
  });
  if (!clear) return std::nullopt;
  return mean_cost * length;
}

double waypoints_cost(const World& world, std::span<const Cell> waypoints) {
  double cost = 0;
  for (size_t at = 1; at < waypoints.size(); ++at) {
    cost += segment_cost(world, waypoints[at - 1], waypoints[at]).value_or(NAN);
  }
  return cost;
}

void extend_along_segment(Route& route, const Grid& grid, const Rules& rules, Cell to) {
  const Cell from = route.back();
  const size_t kept = route.size();
  const auto is_diagonal_step = [](Cell one, Cell other) { return Gap(one, other).squared() == 2; };
  walk(grid, rules, from, to, [&](Cell cell, double /*share*/) {
    if (cell == from) return;
    const Cell last = route.back();
    if (!rules.diagonals() && is_diagonal_step(last, cell)) {
      const Cell side(last.row(), cell.col());
      route.push_back(grid.open(side) ? side : Cell(cell.row(), last.col()));
    } else if (route.size() > kept) {
      const Cell before = route[route.size() - 2];
      const unsigned legal = rules.legal_moves(grid.open_neighbours(before));
      if (is_diagonal_step(before, cell) && (legal & bit(direction_between(before, cell))) != 0) route.pop_back();
    }
    route.push_back(cell);
  });
}

}  // namespace gridpath
