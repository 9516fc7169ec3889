#pragma once

// One plan for many agents. docs/agents.md is the manual, and members have the names of the JSON's keys.

#include <functional>

#include "gridpath/query.hpp"

namespace gridpath {

/// In a time step, each agent waits or moves to a neighbour that shares a side. No two share a cell or swap cells.
struct AgentsQuery {
  /// One of each for every agent.
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  /// "lacam" or "cbs".
  std::string algo = "lacam";
  /// In seconds. With 0, the work is fixed, and only the plan of a tiny team is improved.
  double time_limit = 0;
  int64_t seed = 0;

  /// As in a `Query`, for every agent. An agent takes up one cell, so a team that is larger than that is refused.
  std::optional<double> radius{};
  std::optional<int> unit_size{};
  std::map<double, double> terrain{};
  std::vector<Cell> avoid{};
};

struct AgentsPlan {
  [[nodiscard]] bool found() const { return status == Status::kFound; }

  /// `kFound`; `kNoPath`, which is proved; or `kBudget`.
  Status status = Status::kNoPath;
  /// Each agent's cell at each time, up to its last arrival. It stays there. Empty without a plan.
  std::vector<std::vector<Cell>> paths{};
  /// The sum and the largest of the times of those arrivals.
  std::optional<int64_t> sum_of_costs{};
  std::optional<int64_t> makespan{};
  /// No plan has a smaller sum of costs. Nothing with `kNoPath`.
  std::optional<int64_t> lower_bound{};
  Guarantee guarantee = Guarantee::kNone;
  /// `sum_of_costs` over `lower_bound`.
  std::optional<double> bound{};

  /// The text lives for ever.
  std::string_view algo{};
  std::optional<double> first_plan_us{};
  double search_us = 0;
  std::vector<Notice> warnings{};
};

/// Is told the best plan's sum of costs, once there is one, and the bound. It returns false to stop the search.
using AgentsProgress = std::function<bool(std::optional<int64_t> sum_of_costs, int64_t lower_bound)>;

}  // namespace gridpath
