#pragma once

#include <mutex>
#include <optional>

#include "search/sweep/sweep.hpp"

namespace gridpath {

/// The cost between every cell and the nearest of some roots, and the step toward that root. It shares the tiles of a
/// sweep, so nothing is copied, and it outlives the grid.
class CostField {
 public:
  /// The sweep is from the goal set of `ends`, and has its parents. Cells that cost more than `max_cost` count as
  /// unreachable.
  CostField(Sweep& sweep, std::shared_ptr<const Leg> ends, double max_cost);

  [[nodiscard]] int rows() const { return geometry().floors * geometry().rows; }
  [[nodiscard]] int cols() const { return geometry().cols; }
  /// `kUnreachable` where there is none.
  [[nodiscard]] double cost(Cell cell) const { return true_cost(tiles_.cost(cell)); }
  /// The same for all the cells, row by row.
  void write_costs(double* costs) const;

  /// For a cell that has a cost. Nothing at a root.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  /// The way to that: a direction, `kByLink` or, at a root, `kNoDirection`. A knight's move counts as a diagonal.
  [[nodiscard]] Direction way(Cell cell) const;
  /// The index of the goal whose root that leads to. The first call finds them all.
  [[nodiscard]] size_t goal(Cell cell) const;

  /// Calls `visit(cell, cost)` for each cell that has one, tile by tile.
  template <class Visit>
  void for_each_reached(Visit visit) const {
    tiles_.for_each_reached([&](Cell cell, double g) {
      if (true_cost(g) < kUnreachable) visit(cell, true_cost(g));
    });
  }

  [[nodiscard]] size_t reached() const;
  /// The least and the most that a cell costs, with 0 in that range.
  [[nodiscard]] std::pair<double, double> cost_range() const;

 private:
  [[nodiscard]] const Geometry& geometry() const { return tiles_.tiling().geometry(); }
  [[nodiscard]] size_t index(Cell cell) const { return static_cast<size_t>(cell.row()) * cols() + cell.col(); }
  [[nodiscard]] double true_cost(double g) const {
    return g + least_cost_ <= max_cost_ ? g + least_cost_ : kUnreachable;
  }
  /// On the grid; `kNoDirection` if it is in no tile of the cell's.
  [[nodiscard]] Direction way_to_near_parent(Cell cell) const;
  [[nodiscard]] const FarParent* far_parent(Cell cell) const;

  void find_goals() const;

  TileStore tiles_;
  FarParents far_parents_;
  std::shared_ptr<const Leg> ends_;
  double least_cost_;
  double max_cost_;
  mutable std::once_flag goals_found_;
  /// By index: 1 more than the goal's, or 0.
  mutable ZeroedArray<uint32_t> goal_at_;
};

}  // namespace gridpath
