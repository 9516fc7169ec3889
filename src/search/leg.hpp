#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include "grid/line.hpp"
#include "grid/world.hpp"
#include "gridpath/query.hpp"
#include "search/node.hpp"

namespace gridpath {

struct SolverChoice;

/// How much a search may spend.
struct Budget {
  [[nodiscard]] bool is_limited() const { return max_expanded || timeout; }
  [[nodiscard]] bool is_late(double microseconds) const { return timeout && microseconds >= *timeout * 1e3; }

  /// What is left once this much has been spent.
  [[nodiscard]] Budget after(uint64_t expanded, double microseconds) const {
    Budget left = *this;
    if (max_expanded) left.max_expanded = *max_expanded - std::min(*max_expanded, expanded);
    if (timeout) left.timeout = *timeout - microseconds / 1e3;
    return left;
  }

  std::optional<uint64_t> max_expanded{};
  /// In milliseconds.
  std::optional<double> timeout{};
};

/// All that a solver is asked: to get from a start to any cell within reach of a goal.
struct Leg {
  [[nodiscard]] bool has_goal_set() const { return goals.size() > 1 || within > 0; }

  /// The stretch that ends at a via point, or for `via.size()` at the goals. It has no headings.
  [[nodiscard]] Leg part(size_t number, const Budget& left) const {
    assert(number <= via.size());
    const Cell from = number == 0 ? start : via[number - 1];
    if (number < via.size()) return {.start = from, .goals = {via[number]}, .budget = left, .anchor = anchor};
    return {
        .start = from, .goals = goals, .within = within, .budget = left, .goal_costs = goal_costs, .anchor = anchor};
  }

  [[nodiscard]] double cost_of_goal(size_t goal) const { return goal_costs.empty() ? 0 : goal_costs[goal]; }

  Cell start{0, 0};
  std::vector<Cell> goals{};
  /// As `Geometry::reach` gives it.
  double within = 0;
  /// A solver gets these only with turn costs, where the best way to one depends on what follows it.
  std::vector<Cell> via{};
  Headings headings{};
  Budget budget{};
  /// What it costs to end at each goal, or none. Only a solver with `kGoalCosts` gets these.
  std::vector<double> goal_costs{};
  /// Where in their cells the points of a line are: at this corner, or else at the centre.
  Direction anchor = kNoDirection;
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

/// What a solver gives back. `planning/route/` makes an `Answer` of it.
struct Solution {
  Ending ending = Ending::kExhausted;
  /// Out of budget, it leads to the node that came closest to a goal.
  Route route;
  /// Only from solvers with `Course::kWaypoints`, and with `Course::kLine`.
  std::vector<Cell> waypoints;
  std::vector<Waypoint> line;
  Counts counts;
  /// The solver that ran, where the one that was asked handed the leg on.
  const SolverChoice* solver = nullptr;

  /// Keeps the memory, for the next query.
  void clear() {
    ending = Ending::kExhausted;
    route.clear();
    waypoints.clear();
    line.clear();
    counts = {};
    solver = nullptr;
  }
};

}  // namespace gridpath
