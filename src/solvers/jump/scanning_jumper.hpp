#pragma once

#include "grid/route.hpp"
#include "solvers/jump/lanes.hpp"

namespace gridpath {

/// Finds jump points by scanning bit rows (Harabor and Grastien, 2011 and 2014).
///
/// Of all the equally short routes, only the one that sweeps first and then goes straight is followed. A sweep is
/// diagonal with eight moves and vertical with four. The cells where a sweep turns are not nodes: a sweep hands on the
/// jump points that its side scans find.
class ScanningJumper {
 public:
  ScanningJumper(const Grid& grid, const Rules& rules)
      : grid_(grid), diagonals_(rules.diagonals()), lanes_(Lane::build(grid, StopAt::kJumpPoints)) {
    for (unsigned neighbours = 0; neighbours < 256; ++neighbours) {
      const unsigned legal = rules.legal_moves(neighbours);
      rays_[kNoDirection][neighbours] = legal;
      for (Direction arrival = 0; arrival < 4; ++arrival) {
        rays_[arrival][neighbours] = legal & wanted_rays(arrival, neighbours);
      }
    }
  }

  void follow_edit(Cell cell) {
    for (Lane& lane : lanes_) lane.set_open(cell, grid_.open(cell));
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Lanes& lanes() const { return lanes_; }

  /// The directions worth following from a jump point, as a mask.
  [[nodiscard]] unsigned rays(Cell cell, Direction arrival) const {
    return rays_[arrival][grid_.open_neighbours(cell)];
  }

  /// The sweep and the straight run that lead from one cell to another.
  [[nodiscard]] Runs runs(Cell from, Cell to) const {
    return diagonals_ ? Runs::diagonal_first(from, to) : Runs::vertical_first(from, to);
  }

  /// Calls `found(jump point, direction of arrival)` for those that a ray leads to. Returns the ray's length.
  template <class Found>
  [[nodiscard]] uint32_t cast(Cell from, Direction ray, Found found) const {
    if (is_diagonal(ray)) return sweep(from, ray, found);
    if (diagonals_ || ray == kEast || ray == kWest) {
      const Scan scan = lanes_[ray].scan(from);
      report(scan, from, ray, found);
      return scan.reach;
    }
    uint32_t steps = 0;
    for (; (grid_.open_neighbours(from) & bit(ray)) != 0; ++steps) {
      from = from.step(ray);
      report(lanes_[kEast].scan(from), from, kEast, found);
      report(lanes_[kWest].scan(from), from, kWest, found);
    }
    return steps;
  }

 private:
  /// Whether a side scan finds anything cannot be predicted. So every result is noted, with no branch, and those that
  /// count are handed on together.
  template <class Found>
  [[nodiscard]] uint32_t sweep(Cell from, Direction diagonal, Found& found) const {
    constexpr size_t kMostNoted = 64;
    struct Noted {
      uint32_t steps;
      uint32_t reach_and_side;
    };
    DiagonalWalk walk(grid_, lanes_, from, diagonal);
    for (bool going = walk.step(); going;) {
      std::array<Noted, kMostNoted + 1> noted;  // NOLINT(*-member-init): only the first `count` are used.
      size_t count = 0;
      const auto note = [&](const Scan& scan, uint32_t side) {
        noted[count] = {walk.steps(), scan.reach * 2 + side};
        count += static_cast<size_t>(scan.found_stop);
      };
      do {
        note(walk.scan_left(), 0);
        note(walk.scan_right(), 1);
        going = walk.step();
      } while (going && count < kMostNoted);
      for (const auto [steps, reach_and_side] : std::span(noted).first(count)) {
        const Direction side = (left_side(diagonal) + reach_and_side % 2) % 4;
        found(from.step(diagonal, steps).step(side, reach_and_side / 2), side);
      }
    }
    return walk.steps();
  }

  template <class Found>
  static void report(const Scan& scan, Cell from, Direction direction, Found& found) {
    if (scan.found_stop) found(from.step(direction, scan.reach), direction);
  }

  /// Straight on; and round a corner just passed, to that side and diagonally ahead.
  static unsigned wanted_rays(Direction arrival, unsigned neighbours) {
    unsigned wanted = bit(arrival);
    for (const Direction side : {(arrival + 1) % 4, (arrival + 3) % 4}) {
      const Direction behind = direction_of(kRowStep[side] - kRowStep[arrival], kColStep[side] - kColStep[arrival]);
      const Direction ahead = direction_of(kRowStep[side] + kRowStep[arrival], kColStep[side] + kColStep[arrival]);
      if ((neighbours & bit(behind)) == 0) wanted |= bit(side) | bit(ahead);
    }
    return wanted;
  }

  const Grid& grid_;
  bool diagonals_;
  Lanes lanes_;
  std::array<std::array<uint8_t, 256>, 9> rays_{};
};

}  // namespace gridpath
