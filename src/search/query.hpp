#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/route.hpp"

namespace gridpath {

struct Budget {
  std::optional<uint64_t> max_expanded;
  std::optional<double> timeout_ms;

  [[nodiscard]] bool limited() const { return max_expanded || timeout_ms; }

  /// What is left once this much has been spent.
  [[nodiscard]] Budget after(uint64_t expanded, double microseconds) const {
    Budget left;
    if (max_expanded) left.max_expanded = *max_expanded - std::min(*max_expanded, expanded);
    if (timeout_ms) left.timeout_ms = *timeout_ms - microseconds / 1e3;
    return left;
  }
};

struct Query {
  Cell start{0, 0};
  /// The cheapest to reach wins.
  std::vector<Cell> goals;
  /// A cell this near a goal, in a straight line, will do.
  double within = 0;
  std::vector<Cell> via;
  Budget budget;

  [[nodiscard]] bool has_goal_set() const { return goals.size() > 1 || within >= 1; }

  /// The query for one leg, from 0 to `via.size()`, with the budget that is left.
  [[nodiscard]] Query leg(size_t number, uint64_t expanded, double microseconds) const {
    const bool last = number == via.size();
    return {number == 0 ? start : via[number - 1],
            last ? goals : std::vector{via[number]},
            last ? within : 0,
            {},
            budget.after(expanded, microseconds)};
  }
};

struct Counts {
  /// Nodes whose successors were generated.
  uint64_t expanded = 0;
  /// Nodes put on the open list. Finding a cheaper way to one that is still on it does not count again.
  uint64_t generated = 0;
  uint64_t max_open = 0;
  uint64_t reopened = 0;

  /// Adds a search that ran after this one.
  void add(const Counts& later) {
    expanded += later.expanded;
    generated += later.generated;
    reopened += later.reopened;
    max_open = std::max(max_open, later.max_open);
  }
};

enum class Ending : uint8_t { kFound, kExhausted, kOutOfBudget };

struct Solution {
  Ending ending = Ending::kExhausted;
  /// Out of budget, it leads to the node that came closest to a goal.
  Route route;
  /// Only from solvers that plan at any angle.
  std::vector<Cell> waypoints;
  Counts counts;

  /// Keeps the memory, for the next query.
  void clear() {
    ending = Ending::kExhausted;
    route.clear();
    waypoints.clear();
    counts = {};
  }
};

}  // namespace gridpath
