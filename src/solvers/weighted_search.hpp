#pragma once

#include <optional>

#include "search/grid_workspace.hpp"
#include "solvers/landmarks.hpp"
#include "solvers/path_solver.hpp"

namespace gridpath {

/// What Dijkstra, greedy and A* share: they order nodes by f = g_weight * g + h_weight * h.
struct WeightedSearch {
  WeightedSearch(const SolverSetup& setup, const Preparation& preparation, double weight_of_g)
      : pricing(setup.grid, setup.rules),
        heuristic(setup.tuning.heuristic.value_or(Heuristic::kZero)),
        g_weight(weight_of_g),
        h_weight(heuristic == Heuristic::kZero ? 1 : setup.tuning.weight.value_or(1)),
        ties(setup.tuning.ties.value_or(Ties::kDeep)),
        consistent(g_weight == 1 && h_weight == 1 && !overestimates(heuristic, setup.rules)),
        reopen(setup.tuning.reopen.value_or(false)) {
    if (heuristic != Heuristic::kLandmarks) return;
    landmarks.emplace(setup, pricing, preparation);
    if (g_weight == 0 || !landmarks->rounded() || reopen) return;
    // Rounding lets h fall by a little more than a step costs. A weight has room for that, and is lowered to allow for
    // it. Without one the guarantee needs reopening, which a weight would multiply without end.
    h_weight = std::max(1.0, h_weight / (1 + landmarks->unit() / setup.grid.cheapest()));
    reopen = h_weight == 1;
  }

  bool follow_edit(Cell cell) {
    pricing.follow_edit(cell);
    return !landmarks;
  }

  [[nodiscard]] bool is_blind() const { return heuristic == Heuristic::kZero; }

  /// Whether h for this query is a `LinearEstimate`.
  [[nodiscard]] bool is_linear(const Query& query) const {
    return !landmarks && heuristic != Heuristic::kEuclidean && !has_goal_set(query);
  }

  /// Calls `run` with the estimate that serves any heuristic and any goal set.
  template <class Cost, class Run>
  void with_estimate(const GoalSet& goals, const Scale& scale, Run run) const {
    if (landmarks) {
      run(LandmarkEstimate<Cost>(*landmarks, goals, scale));
    } else {
      run(GoalSetEstimate<Cost>(Norm(heuristic, pricing.rules(), scale), goals));
    }
  }

  Pricing pricing;
  Heuristic heuristic;
  double g_weight;
  double h_weight;
  Ties ties;
  /// Whether f never falls along a step.
  bool consistent;
  bool reopen;
  std::optional<Landmarks> landmarks;
};

}  // namespace gridpath
