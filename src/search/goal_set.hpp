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
  explicit GoalSet(const Query& query);

  [[nodiscard]] const std::vector<Cell>& goals() const { return goals_; }
  [[nodiscard]] double within() const { return within_; }

  [[nodiscard]] bool contains(Cell cell) const { return single_ ? cell == first_ : any_contains(cell); }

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
  [[nodiscard, gnu::pure]] bool any_contains(Cell cell) const;

  std::vector<Cell> goals_;
  double within_;
  bool single_;
  Cell first_;
  uint64_t squared_reach_;
};

/// Whether a route joins the start, every via point and some cell of the goal set.
bool is_reachable(const Query& query, const Grid& grid, const Components& components);

}  // namespace gridpath
