#pragma once

#include <cstdint>
#include <tuple>

#include "grid/components.hpp"
#include "grid/discs.hpp"
#include "search/leg.hpp"

namespace gridpath {

/// The cells at which a leg may end: its goals, and the discs around them. The leg outlives it.
class GoalSet {
 public:
  GoalSet(const Leg& leg, const Grid& grid) : GoalSet(leg, grid, {}) {}
  GoalSet(const Leg& leg, const World& world) : GoalSet(leg, world.grid(), world.geometry()) {}

  [[nodiscard]] std::span<const Cell> goals() const { return goals_; }
  /// Of a goal, less `least_goal_cost`.
  [[nodiscard]] double cost(size_t goal) const { return leg_.cost_of_goal(goal) - least_cost_; }
  [[nodiscard]] double within() const { return within_; }
  [[nodiscard]] bool is_one_cell() const { return single_; }

  [[nodiscard]] bool contains(Cell cell) const {
    return single_ ? cell == first_ : rows_.gap(cell.row(), cell.col(), true) == 0;
  }

  /// Unless it is one cell.
  [[nodiscard]] const Discs& along_rows() const { return rows_; }
  [[nodiscard]] Discs along_columns() const {
    return {goals_, static_cast<uint64_t>(squared_reach_), grid_, Discs::kColumns};
  }

  /// Whether `test` holds for any cell of the set, which it asks row by row.
  template <class Test>
  [[nodiscard]] bool any_cell(Test test) const {
    for (const auto [row, first, last] : rows_.runs()) {
      for (int col = first; col <= last; ++col) {
        if (test(Cell(row, col))) return true;
      }
    }
    return single_ && test(first_);
  }

  template <class Test>
  [[nodiscard]] bool any_open_cell(Test test) const {
    return any_cell([&](Cell cell) { return grid_.open(cell) && test(cell); });
  }

  template <class Visit>
  void for_each_open_cell(Visit visit) const {
    std::ignore = any_open_cell([&](Cell cell) {
      visit(cell);
      return false;
    });
  }

 private:
  GoalSet(const Leg& leg, const Grid& grid, const Geometry& geometry);

  const Grid& grid_;
  const Leg& leg_;
  double least_cost_;
  std::span<const Cell> goals_;
  double within_;
  bool single_;
  Cell first_;
  double squared_reach_;
  Discs rows_;
};

/// A cell, and what it costs to begin or end there.
struct PricedCell {
  friend auto operator<=>(const PricedCell&, const PricedCell&) = default;
  Cell cell{0, 0};
  double cost = 0;
};

/// What is taken off every goal's cost, so that none is negative.
double least_goal_cost(const Leg& leg);
/// Every cell of the goal set, open or not, in order, with the least cost of a goal that it is near, less that amount.
std::vector<PricedCell> priced_goal_set(const Leg& leg, const World& world);
/// Infinity for a cell that is not among them.
double cost_among(std::span<const PricedCell> in_order, Cell cell);

/// The goal for a route that ends here: of those that are near enough the cheapest, and then the nearest.
size_t goal_at(Cell end, const Leg& leg, const Geometry& geometry);

/// Whether a route joins the start, every via point and some cell of the goal set. True may be wrong if it took more
/// than `most` components to find out.
bool is_reachable(const Leg& leg, const World& world, const Components& components, size_t most = SIZE_MAX);

}  // namespace gridpath
