#pragma once

#include "grid/route.hpp"
#include "search/metric.hpp"
#include "solvers/jump/bit_rows.hpp"
#include "solvers/jump/corner_cells.hpp"

namespace gridpath {

/// A subgoal graph (Uras, Koenig and Hernandez, 2013), cut down to the edges that a taut string could follow.
///
/// Its nodes are the corner cells. A string that passes a corner touches it without pointing at it or away from it.
/// Two cells are joined when the line between them touches each in that way, and every route between them that is as
/// short as on an empty map is clear and passes no other corner that it could touch. A step that cuts a corner joins
/// its two ends. Four moves are treated as eight whose diagonals cost 2.
class Subgoals {
 public:
  Subgoals(const Grid& grid, const Rules& rules)
      : grid_(grid),
        lengths_(rules),
        corners_(grid, rules.cutting()),
        bit_rows_{BitRows::build(grid, StopAt::kRisingCorners, rules.cutting()),
                  BitRows::build(grid, StopAt::kFallingCorners, rules.cutting())} {
    for (unsigned open = 0; open < 256; ++open) {
      cutting_[open] = rules.cutting_moves(open);
      for (const Direction diagonal : kDiagonals) {
        const auto is_open = [&](Direction direction) { return open >> direction & 1; };
        if (turns_at(rules.cutting(), is_open(diagonal), is_open(left_side(diagonal)), is_open(right_side(diagonal))) ==
            0)
          continue;
        touching_[open] |=
            rules.cutting() == Corners::kNever ? at_right_angles(diagonal) : bit(diagonal) | bit(opposite(diagonal));
      }
    }
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const WholeLengths& lengths() const { return lengths_; }
  [[nodiscard]] const CornerCells& corners() const { return corners_; }

  /// Calls `found(cell)` for each subgoal that is joined to a subgoal.
  template <class Found>
  void for_each_neighbour(Cell subgoal, Found found) const {
    look_straight(subgoal, found);
    for (const Direction diagonal : kDiagonals) {
      if (can_touch(diagonal, grid_.open_neighbours(subgoal))) sweep(subgoal, diagonal, found, kAnywhere);
    }
  }

  static constexpr auto kAnywhere = [](Cell /*cell*/) { return true; };

  /// The subgoals straight ahead of any cell.
  template <class Found>
  void look_straight(Cell from, Found found) const {
    for (const Direction direction : kStraights) {
      const Scan rising = bit_rows_[0][direction].scan(from);
      const Scan falling = bit_rows_[1][direction].scan(from);
      if (rising.found_stop || falling.found_stop) found(moved(from, direction, std::min(rising.reach, falling.reach)));
    }
  }

  /// The subgoals joined to any cell in the quarter around a diagonal, which is followed while `worthwhile(cell)`.
  template <class Found, class Worthwhile>
  void sweep(Cell from, Direction diagonal, Found found, Worthwhile worthwhile) const {
    if ((cutting_[grid_.open_neighbours(from)] & bit(diagonal)) != 0) return found(moved(from, diagonal));
    // A scan may go no further than the scan beside it went, or the way there would not be all clear.
    const auto look = [&](const Scan& scan, Cell origin, Direction direction, uint32_t limit) {
      if (scan.found_stop && scan.reach <= limit) found(moved(origin, direction, scan.reach));
      return std::min(limit, scan.clear_steps());
    };
    DiagonalWalk walk(grid_, rows_for(diagonal), from, diagonal);
    uint32_t left_limit = walk.scan_left().clear_steps();
    uint32_t right_limit = walk.scan_right().clear_steps();
    while (walk.step()) {
      const Cell here = moved(from, diagonal, walk.steps());
      if (!worthwhile(here)) return;
      if (can_touch(diagonal, walk.open_neighbours())) return found(here);
      left_limit = look(walk.scan_left(), here, left_side(diagonal), left_limit);
      right_limit = look(walk.scan_right(), here, right_side(diagonal), right_limit);
    }
  }

  /// Whether the way that goes diagonally and then straight is clear. It may miss one that passes a subgoal.
  [[nodiscard]] bool in_plain_reach(Cell from, Cell to) const {
    const Runs runs = Runs::diagonal_first(from, to);
    const FourWayRows& bit_rows = rows_for(runs.first);
    if (runs.first_steps == 1 && runs.second_steps == 0 &&
        (cutting_[grid_.open_neighbours(from)] & bit(runs.first)) != 0)
      return true;
    if (runs.first_steps > 0) {
      DiagonalWalk walk(grid_, bit_rows, from, runs.first);
      while (walk.steps() < runs.first_steps) {
        if (!walk.step()) return false;
      }
      from = moved(from, runs.first, runs.first_steps);
    }
    return runs.second_steps == 0 || bit_rows[runs.second].scan(from).reach >= runs.second_steps;
  }

  /// The directions, as a mask, in which a shortest route between two joined cells can begin.
  static uint8_t first_steps(Cell from, Cell to) {
    const Runs runs = Runs::diagonal_first(from, to);
    return (runs.first_steps > 0 ? bit(runs.first) : 0) | (runs.second_steps > 0 ? bit(runs.second) : 0);
  }

  /// The directions in which no shortest route goes on from a cell, if it may have come from any of `steps_back`.
  [[nodiscard]] uint8_t wasteful_steps(Cell cell, unsigned steps_back) const {
    const unsigned open = grid_.open_neighbours(cell);
    unsigned wasteful = steps_back;
    for (const Direction diagonal : kDiagonals) {
      const unsigned sides = bit(left_side(diagonal)) | bit(right_side(diagonal));
      const bool cuts_the_turn = (open & bit(diagonal)) != 0 && lengths_.diagonal < 2 * lengths_.straight;
      if ((steps_back & sides) != 0) wasteful |= bit(diagonal) | (cuts_the_turn ? sides : 0);
      if ((steps_back & bit(diagonal)) != 0) {
        // Two diagonals at a right angle lose to two straight steps, unless they go round a wall.
        const unsigned turns = ((open & bit(left_side(diagonal))) != 0 ? bit(clockwise(diagonal, 3)) : 0) |
                               ((open & bit(right_side(diagonal))) != 0 ? bit(clockwise(diagonal, 1)) : 0);
        wasteful |= sides | (lengths_.diagonal > lengths_.straight ? turns : 0);
      }
    }
    return wasteful;
  }

 private:
  static unsigned at_right_angles(Direction diagonal) {
    return bit(clockwise(diagonal, 1)) | bit(clockwise(diagonal, 3));
  }
  [[nodiscard]] bool can_touch(Direction diagonal, unsigned open_neighbours) const {
    return (touching_[open_neighbours] & bit(diagonal)) != 0;
  }
  [[nodiscard]] const FourWayRows& rows_for(Direction diagonal) const { return bit_rows_[diagonal % 2]; }

  const Grid& grid_;
  WholeLengths lengths_;
  CornerCells corners_;
  std::array<FourWayRows, 2> bit_rows_;
  /// By a cell's open neighbours: the diagonal steps that cut a corner, and the diagonals along which a line touches
  /// one.
  std::array<uint8_t, 256> cutting_{};
  std::array<uint8_t, 256> touching_{};
};

}  // namespace gridpath
