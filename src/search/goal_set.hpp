#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include "grid/components.hpp"
#include "search/query.hpp"

namespace gridpath {

/// The cells at which a query may end: its goals, and the discs around them.
class GoalSet {
 public:
  explicit GoalSet(const Query& query)
      : goals_(query.goals),
        within_(query.within < 1 ? 0 : std::min(query.within, 2.0 * kMaxSide)),
        single_(!query.has_goal_set()),
        first_(query.goals.front()) {
    std::ranges::sort(goals_);
    // Distances in metres reach here divided by a cell's size; the allowance keeps 0.15 / 0.05 from missing 3.
    squared_reach_ = static_cast<uint64_t>(within_ * within_ * (1 + 1e-12));
  }

  [[nodiscard]] const std::vector<Cell>& goals() const { return goals_; }
  [[nodiscard]] double within() const { return within_; }

  [[nodiscard]] bool contains(Cell cell) const {
    if (single_) return cell == first_;
    return squared_reach_ == 0 ? std::ranges::binary_search(goals_, cell) : squared_distance(cell) <= squared_reach_;
  }

  [[nodiscard]] Cell nearest_goal(Cell cell) const {
    return *std::ranges::min_element(goals_, {}, [&](Cell goal) { return Gap(cell, goal).squared(); });
  }
  [[nodiscard]] uint64_t squared_distance(Cell cell) const { return Gap(cell, nearest_goal(cell)).squared(); }

  /// Whether `test` holds for any open cell of the set.
  template <class Test>
  [[nodiscard]] bool any_open_cell(const Grid& grid, Test test) const {
    const auto reach = static_cast<int>(std::sqrt(static_cast<double>(squared_reach_)));
    for (const Cell goal : goals_) {
      for (int row = std::max(0, goal.row() - reach); row <= std::min(grid.rows() - 1, goal.row() + reach); ++row) {
        for (int col = std::max(0, goal.col() - reach); col <= std::min(grid.cols() - 1, goal.col() + reach); ++col) {
          const Cell cell(row, col);
          if (grid.open(cell) && Gap(cell, goal).squared() <= squared_reach_ && test(cell)) return true;
        }
      }
    }
    return false;
  }

  template <class Visit>
  void for_each_open_cell(const Grid& grid, Visit visit) const {
    std::ignore = any_open_cell(grid, [&](Cell cell) {
      visit(cell);
      return false;
    });
  }

 private:
  std::vector<Cell> goals_;
  double within_;
  bool single_;
  Cell first_;
  uint64_t squared_reach_;
};

/// Whether a route joins the start, every via point and some cell of the goal set.
inline bool is_reachable(const Query& query, const Grid& grid, const Components& components) {
  const auto home = components.of(query.start);
  const auto joined = [&](Cell cell) { return components.of(cell) == home; };
  return home && std::ranges::all_of(query.via, joined) && GoalSet(query).any_open_cell(grid, joined);
}

}  // namespace gridpath
