#pragma once

#include "search/world_estimate.hpp"
#include "solvers/weighting.hpp"

namespace gridpath {

/// One thread's h in any world, whatever the heuristic.
class WorldHeuristic {
 public:
  WorldHeuristic(const World& world, const Weighting& weighting)
      : world_(world), weighting_(weighting), estimate_(world) {}

  /// Starts a search whose steps are rounded in this way.
  void aim(const GoalSet& goals, Rounding rounding) {
    if (weighting_.is_blind()) return;
    if (weighting_.landmarks) landmarks_.emplace(*weighting_.landmarks, goals, 1);
    estimate_.aim(goals, landmarks_ ? exact_heuristic(world_.rules()) : weighting_.heuristic, rounding);
  }

  double operator()(Cell cell) {
    if (weighting_.is_blind()) return 0;
    const double distance = estimate_(cell);
    return landmarks_ ? std::max(distance, (*landmarks_)(cell)) : distance;
  }

 private:
  const World& world_;
  const Weighting& weighting_;
  WorldEstimate estimate_;
  std::optional<LandmarkBound<double>> landmarks_;
};

}  // namespace gridpath
