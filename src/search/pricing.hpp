#pragma once

#include <algorithm>
#include <optional>

#include "search/metric.hpp"
#include "search/rises.hpp"

namespace gridpath {

/// A grid's step costs, in whole numbers where they allow it.
class Pricing {
 public:
  Pricing(const Grid& grid, const Rules& rules) : grid_(&grid), rules_(rules), whole_(WholeMetric::of(grid, rules)) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] bool is_whole() const { return whole_.has_value(); }
  [[nodiscard]] Scale scale() const { return whole_ ? whole_->scale : RealSteps::scale(*grid_, rules_); }
  [[nodiscard]] uint64_t route_limit() const { return whole_ ? whole_->route_limit : 0; }

  /// How far f can rise in one step under a consistent heuristic, capped so that a few very dear cells do not make
  /// the buckets wide for all the others.
  [[nodiscard]] uint64_t usual_rise() const {
    return whole_ ? std::min(2 * whole_->dearest_step, 250 * static_cast<uint64_t>(whole_->scale.straight)) : 0;
  }

  /// Only where `is_whole`.
  [[nodiscard]] TerrainSteps whole_steps() const { return {*grid_, *whole_}; }

  /// Calls `run` with `TerrainSteps` or `RealSteps`, which between them price any map.
  template <class Run>
  void with_steps(Run run) const {
    if (whole_) {
      run(whole_steps());
    } else {
      run(RealSteps(*grid_, rules_));
    }
  }

  /// Whether a `LevelExpander` can search it.
  [[nodiscard]] bool is_level() const {
    return whole_ && grid_->uniform() && whole_->scale.diagonal < Rises::kLongestStep;
  }

 private:
  const Grid* grid_;
  Rules rules_;
  std::optional<WholeMetric> whole_;
};

}  // namespace gridpath
