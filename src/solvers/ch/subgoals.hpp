#pragma once

#include "grid/route.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "solvers/jump/lanes.hpp"

namespace gridpath {

/// The subgoal graph of a map (Uras, Koenig and Hernandez, 2013). Its nodes are the corner cells. Two cells are
/// joined when every route between them that is as short as on an empty map is clear, and meets no other subgoal.
class Subgoals {
 public:
  explicit Subgoals(const Grid& grid) : grid_(grid), corners_(grid), lanes_(Lane::build(grid, StopAt::kCorners)) {}

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const CornerCells& corners() const { return corners_; }

  /// Calls `found(cell)` for each subgoal that is joined to `from`.
  template <class Found>
  void for_each_joined(Cell from, Found found) const {
    // How far a scan may go: no further than the scan beside it went, or the way there would not be all clear.
    const auto look = [&](const Scan& scan, Cell origin, Direction direction, uint32_t limit) {
      if (scan.found_stop && scan.reach <= limit) found(origin.step(direction, scan.reach));
      return std::min(limit, scan.reach - (scan.found_stop ? 1 : 0));
    };
    std::array<uint32_t, 4> limits{};
    for (Direction direction = 0; direction < 4; ++direction) {
      limits[direction] = look(lanes_[direction].scan(from), from, direction, kMaxSide);
    }
    for (Direction diagonal = 4; diagonal < 8; ++diagonal) {
      uint32_t left_limit = limits[left_side(diagonal)];
      uint32_t right_limit = limits[right_side(diagonal)];
      for (DiagonalWalk walk(grid_, lanes_, from, diagonal); walk.step();) {
        const Cell here = from.step(diagonal, walk.steps());
        if (is_corner(walk.open_neighbours())) {
          found(here);
          break;
        }
        left_limit = look(walk.scan_left(), here, left_side(diagonal), left_limit);
        right_limit = look(walk.scan_right(), here, right_side(diagonal), right_limit);
      }
    }
  }

  /// Whether the way that goes diagonally and then straight is clear, with no subgoal on its straight part.
  [[nodiscard]] bool in_plain_reach(Cell from, Cell to) const {
    const Runs runs = Runs::diagonal_first(from, to);
    if (runs.first_steps > 0) {
      DiagonalWalk walk(grid_, lanes_, from, runs.first);
      while (walk.steps() < runs.first_steps) {
        if (!walk.step()) return false;
      }
      from = from.step(runs.first, runs.first_steps);
    }
    return runs.second_steps == 0 || lanes_[runs.second].scan(from).reach >= runs.second_steps;
  }

 private:
  const Grid& grid_;
  CornerCells corners_;
  Lanes lanes_;
};

}  // namespace gridpath
