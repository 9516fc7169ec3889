#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "search/cell_table.hpp"
#include "search/heuristics.hpp"
#include "search/successor_table.hpp"

namespace gridpath {

/// A cell's bits above its `Grid::index`, so that one addition steps both.
using Position = uint64_t;

/// How much f = g + h rises in each step on uniform ground, under a consistent linear heuristic.
///
/// That depends only on the step's direction and on the sector around the goal that it starts in, and takes at most
/// six values. Each value gets a lane, in order of size; lane 0 is for no rise at all.
class Rises {
 public:
  static constexpr unsigned kMostLanes = 6;
  /// Longer steps do not fit a `Step`.
  static constexpr double kLongestStep = 1 << 24;

  struct Step {
    Position offset = 0;
    CellTable<uint64_t>::Rise rise;
    uint32_t lane = 0;
  };
  /// By direction. `kNoDirection` has a step that stays where it is, and so is never taken.
  using Steps = std::array<Step, 9>;

  /// The directions worth trying, filled up with `kNoDirection`.
  using Moves = std::array<Direction, 10>;

  Rises(const Grid& grid, const SuccessorTable& successors, const Norm& norm);

  [[nodiscard]] uint64_t of_lane(unsigned lane) const { return by_lane_[lane]; }

  /// From a cell that lies this far from the goal.
  [[nodiscard]] const Steps& steps(int rows, int cols) const { return steps_[sector(rows, cols)]; }

  [[nodiscard]] const Moves& moves(Direction arrival, unsigned open_neighbours) const {
    return moves_[open_neighbours][arrival];
  }

 private:
  /// Cells on an axis, on a diagonal or one off a diagonal have sectors of their own.
  static size_t sector(int rows, int cols) {
    return (sign(rows) * 3 + sign(cols) + 4) * 5 + std::clamp(std::abs(rows) - std::abs(cols), -2, 2) + 2;
  }

  void list_moves(const SuccessorTable& successors);

  std::array<Steps, 45> steps_{};
  std::array<std::array<Moves, 9>, 256> moves_{};
  std::array<uint64_t, kMostLanes> by_lane_{};
};

}  // namespace gridpath
