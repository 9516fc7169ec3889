#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "search/flooder.hpp"
#include "search/leg.hpp"

namespace gridpath {

/// The cost between every cell and the nearest of some roots, and the step toward that root.
/// The search's own node table is the result, so nothing is copied, and it outlives the grid.
class CostField {
 public:
  /// `Flow::kBackward` gives the cost of getting to the roots, and `Flow::kForward` of coming from them.
  /// The roots are the open cells of the goal set of `ends`. Cells that cost more than `max_cost` count as unreachable.
  CostField(const World& world, const Leg& ends, Flow flow, double max_cost);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  /// `kUnreachable` where there is none.
  [[nodiscard]] double cost(Cell cell) const;

  /// For a cell that has a cost. Nothing at a root.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  /// The way to that: a direction, `kByLink` or, at a root, `kNoDirection`.
  [[nodiscard]] Direction way(Cell cell) const;
  /// The index of the goal whose root that leads to. The first call finds them all.
  [[nodiscard]] size_t goal(Cell cell) const;

  [[nodiscard]] size_t reached() const { return tree_.reached; }
  [[nodiscard]] double highest_cost() const { return tree_.highest; }
  [[nodiscard]] double search_us() const { return search_us_; }

 private:
  template <class Read>
  auto with_nodes(Read read) const {
    if (const auto* const whole = std::get_if<CellTable<uint64_t>>(&tree_.nodes)) return read(*whole);
    if (const auto* const real = std::get_if<CellTable<double>>(&tree_.nodes)) return read(*real);
    return read(std::get<WorldTree>(tree_.nodes).nodes);
  }
  [[nodiscard]] size_t index(Cell cell) const { return Grid::index(cell.row(), cell.col(), cols_); }

  void find_goals() const;

  Geometry geometry_;
  std::vector<Cell> goals_;
  mutable std::once_flag goals_found_;
  /// By index: 1 more than the goal's, or 0.
  mutable ZeroedArray<uint32_t> goal_at_;
  int rows_;
  int cols_;
  double search_us_ = 0;
  double max_cost_;
  FloodTree tree_;
};

}  // namespace gridpath
