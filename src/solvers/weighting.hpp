#pragma once

#include <optional>

#include "solvers/cell_search.hpp"
#include "solvers/landmarks.hpp"

namespace gridpath {

/// What Dijkstra, greedy and A* share: they order nodes by f = g_weight * g + h_weight * h.
struct Weighting {
  Weighting(const SolverSetup& setup, const Preparation& preparation, Priority priority)
      : heuristic(setup.tuning.heuristic.value_or(Heuristic::kZero)),
        g_weight(priority == Priority::kEstimate ? 0 : 1),
        h_weight(heuristic == Heuristic::kZero ? 1 : setup.tuning.weight.value_or(1)),
        ties(setup.tuning.ties.value_or(Ties::kDeep)),
        order(setup.tuning.order.value_or(kDirections)),
        consistent(g_weight == 1 && h_weight == 1 && !overestimates(heuristic, setup.rules)),
        reopen(setup.tuning.reopen.value_or(false)) {
    if (heuristic != Heuristic::kLandmarks) return;
    landmarks.emplace(setup, preparation);
    if (g_weight == 0 || !landmarks->rounded() || reopen) return;
    // Rounding lets h fall by a little more than a step costs. A weight has room for that, and is lowered to allow for
    // it. Without one the guarantee needs reopening, which a weight would multiply without end.
    h_weight = std::max(1.0, h_weight / (1 + landmarks->unit() / setup.world.cheapest_step()));
    reopen = h_weight == 1;
  }

  bool follow_edit(Cell cell) {
    if (landmarks) landmarks->follow_edit(cell);
    return true;
  }
  [[nodiscard]] bool wants_review() const { return landmarks && !landmarks->is_complete(); }
  void review(const Preparation& preparation) { landmarks.value().measure(preparation); }

  [[nodiscard]] bool is_blind() const { return heuristic == Heuristic::kZero; }
  [[nodiscard]] Weights weights() const { return {g_weight, h_weight}; }

  /// Tells a trace, if there is one, how the open list is ordered.
  void describe(Trace* trace) const {
    if (trace == nullptr) return;
    trace->g_weight = g_weight;
    trace->h_weight = h_weight;
    trace->ties = ties;
  }

  Heuristic heuristic;
  double g_weight;
  double h_weight;
  Ties ties;
  NeighbourOrder order;
  /// Whether f never falls along a step.
  bool consistent;
  bool reopen;
  std::optional<Landmarks> landmarks;
};

}  // namespace gridpath
