#pragma once

#include "grid/route.hpp"
#include "solvers/jump/bit_rows.hpp"

namespace gridpath {

/// A jump point, and the direction that it is reached in.
struct Landing {
  Cell cell;
  Direction arrival;
};

/// By direction; 0 for a ray that was not followed.
using RayLengths = std::array<uint32_t, 9>;

/// Finds jump points by scanning bit rows (Harabor and Grastien, 2011 and 2014).
///
/// Of all the equally short routes, only the one that sweeps first and then goes straight is followed. A sweep is
/// diagonal with eight moves and vertical with four. The cells where a sweep turns are not nodes: a sweep hands on the
/// jump points that its side scans find.
class ScanningJumper {
 public:
  ScanningJumper(const Grid& grid, const Rules& rules)
      : grid_(grid),
        diagonals_(rules.diagonals()),
        cuts_(rules.cutting() != Corners::kNever),
        bit_rows_(BitRows::build(grid, StopAt::kJumpPoints, rules.cutting())) {
    for (unsigned neighbours = 0; neighbours < 256; ++neighbours) {
      const unsigned legal = rules.legal_moves(neighbours);
      rays_[kNoDirection][neighbours] = legal;
      for (const Direction arrival : kDirections) {
        rays_[arrival][neighbours] =
            legal & (cuts_ ? wanted_cutting_rays(arrival, neighbours) : wanted_rays(arrival, neighbours));
      }
    }
  }

  void follow_edit(Cell cell) {
    for (BitRows& rows : bit_rows_) rows.set_open(cell, grid_.open(cell));
  }

  [[nodiscard]] bool is_sweep(Direction ray) const {
    return diagonals_ ? is_diagonal(ray) : ray == kNorth || ray == kSouth;
  }
  [[nodiscard]] bool cuts_corners() const { return cuts_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const FourWayRows& bit_rows() const { return bit_rows_; }

  /// The directions worth following from a jump point, as a mask.
  [[nodiscard]] uint8_t rays(Cell cell, Direction arrival) const { return rays_[arrival][grid_.open_neighbours(cell)]; }

  /// The sweep and the straight run that lead from one cell to another.
  [[nodiscard]] Runs runs(Cell from, Cell to) const {
    return diagonals_ ? Runs::diagonal_first(from, to) : Runs::vertical_first(from, to);
  }

  /// Room for all that `cast` can write: three landings for each step along both diagonals of the map, the four
  /// straight ones and a spare.
  [[nodiscard]] size_t most_landings() const { return 6 * static_cast<size_t>(grid_.rows()) + 5; }

  /// Follows a diagonal as far as the rules allow, and returns its length. Calls `land(cell, arrival)` for each jump
  /// point on it or beside it, and then `pass(steps)`, for each step.
  template <bool kCuts, class Land, class Pass>
  [[nodiscard]] uint32_t sweep(Cell from, Direction diagonal, Land land, Pass pass) const {
    DiagonalWalk walk(grid_, bit_rows_, from, diagonal);
    while (kCuts ? (rays_[kNoDirection][walk.open_neighbours()] & bit(diagonal)) != 0 : walk.step()) {
      if (kCuts) walk.step_anyway();
      const auto here = [&] { return moved(from, diagonal, walk.steps()); };
      const auto look = [&](const Scan& scan, Direction side) {
        if (scan.found_stop) land(moved(here(), side, scan.reach), side);
      };
      look(walk.scan_left(), left_side(diagonal));
      look(walk.scan_right(), right_side(diagonal));
      if (kCuts && rays_[diagonal][walk.open_neighbours()] != 0) land(here(), diagonal);
      pass(walk.steps());
    }
    return walk.steps();
  }

  /// Follows the rays from a cell, and returns the jump points that they lead to, written into `room`.
  std::span<const Landing> cast(Cell from, Direction arrival, Landing* room, RayLengths& lengths) const {
    const unsigned wanted = rays(from, arrival);
    const unsigned scanned = diagonals_ ? 0x0F : bit(kEast) | bit(kWest);
    Landing* end = room;
    for (const Direction ray : DirectionsIn(wanted & scanned)) {
      lengths[ray] = scan_straight(from, ray, end);
    }
    for (const Direction ray : DirectionsIn(wanted & ~scanned)) {
      lengths[ray] = !diagonals_ ? sweep_vertically(from, ray, end)
                     : cuts_     ? sweep_diagonally<true>(from, ray, end)
                                 : sweep_diagonally<false>(from, ray, end);
    }
    return {room, end};
  }

 private:
  /// Out of line, so that the loop has the registers to itself.
  template <bool kCuts>
  [[gnu::noinline]] uint32_t sweep_diagonally(Cell from, Direction diagonal, Landing*& landings) const {
    Landing* end = landings;
    const uint32_t steps = sweep<kCuts>(
        from, diagonal,
        [&](Cell cell, Direction arrival) {
          *end++ = {cell, arrival};
        },
        [](uint32_t /*steps*/) {});
    landings = end;
    return steps;
  }

  uint32_t sweep_vertically(Cell from, Direction vertical, Landing*& landings) const {
    uint32_t steps = 0;
    for (; (grid_.open_neighbours(from) & bit(vertical)) != 0; ++steps) {
      from = moved(from, vertical);
      scan_straight(from, kEast, landings);
      scan_straight(from, kWest, landings);
    }
    return steps;
  }

  /// Whether it finds anything cannot be predicted, so its end is written either way and kept if it counts.
  uint32_t scan_straight(Cell from, Direction direction, Landing*& landings) const {
    const Scan scan = bit_rows_[direction].scan(from);
    *landings = {moved(from, direction, scan.reach), direction};
    landings += static_cast<size_t>(scan.found_stop);
    return scan.reach;
  }

  /// Straight on; and round a corner just passed, to that side and diagonally ahead.
  static unsigned wanted_rays(Direction arrival, unsigned neighbours) {
    unsigned wanted = bit(arrival);
    for (const Direction side : {clockwise(arrival, 1), clockwise(arrival, 3)}) {
      const Direction behind = direction_of(kRowStep[side] - kRowStep[arrival], kColStep[side] - kColStep[arrival]);
      const Direction ahead = direction_of(kRowStep[side] + kRowStep[arrival], kColStep[side] + kColStep[arrival]);
      if ((neighbours & bit(behind)) == 0) wanted |= bit(side) | bit(ahead);
    }
    return wanted;
  }

  /// Round a wall that is beside a straight step, or that a diagonal one has just passed. A sweep goes on past its
  /// own jump points, so after a diagonal that is all.
  static unsigned wanted_cutting_rays(Direction arrival, unsigned neighbours) {
    const auto is_wall = [&](Direction side) { return (neighbours & bit(side)) == 0; };
    if (is_diagonal(arrival)) {
      return (is_wall(opposite(right_side(arrival))) ? bit(clockwise(arrival, 3)) : 0) |
             (is_wall(opposite(left_side(arrival))) ? bit(clockwise(arrival, 1)) : 0);
    }
    const auto [to_the_right, to_the_left] = diagonals_beside(arrival);
    return bit(arrival) | (is_wall(clockwise(arrival, 1)) ? bit(to_the_right) : 0) |
           (is_wall(clockwise(arrival, 3)) ? bit(to_the_left) : 0);
  }

  const Grid& grid_;
  bool diagonals_;
  bool cuts_;
  FourWayRows bit_rows_;
  std::array<std::array<uint8_t, 256>, 9> rays_{};
};

}  // namespace gridpath
