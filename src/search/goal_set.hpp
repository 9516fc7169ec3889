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
  [[nodiscard]] double within() const { return within_; }
  [[nodiscard]] bool is_one_cell() const { return single_; }

  [[nodiscard]] bool contains(Cell cell) const {
    return single_ ? cell == first_ : rows_.gap(cell.row(), cell.col(), true) == 0;
  }

  /// Unless it is one cell.
  [[nodiscard]] const Discs& along_rows() const { return rows_; }
  [[nodiscard]] Discs along_columns() const { return {goals_, squared_reach_, grid_, Discs::kColumns}; }

  /// Whether `test` holds for any open cell of the set.
  template <class Test>
  [[nodiscard]] bool any_open_cell(Test test) const {
    for (const auto [row, first, last] : rows_.runs()) {
      for (int col = first; col <= last; ++col) {
        if (grid_.open(row, col) && test(Cell(row, col))) return true;
      }
    }
    return single_ && grid_.open(first_) && test(first_);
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
  std::span<const Cell> goals_;
  double within_;
  bool single_;
  Cell first_;
  uint64_t squared_reach_;
  Discs rows_;
};

/// Whether a route joins the start, every via point and some cell of the goal set. True may be wrong if it took more
/// than `most` components to find out.
bool is_reachable(const Leg& leg, const World& world, const Components& components, size_t most = SIZE_MAX);

}  // namespace gridpath
