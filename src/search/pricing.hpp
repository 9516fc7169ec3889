#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "grid/world.hpp"
#include "search/metric.hpp"
#include "search/rises.hpp"

namespace gridpath {

/// A grid's step costs, in whole numbers where they allow it.
class Pricing {
 public:
  Pricing(const Grid& grid, const Rules& rules) : grid_(&grid), rules_(rules) { price(); }

  /// Null unless the world is plain.
  static std::unique_ptr<const Pricing> of(const World& world);

  void follow_edit(Cell cell) {
    if (!own_costs_.empty()) own_costs_[grid_->index(cell)] = grid_->cost(cell);
    price();
  }

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] bool is_whole() const { return whole_.has_value(); }
  [[nodiscard]] Scale scale() const { return whole_ ? whole_->scale : RealSteps::scale(*grid_, rules_); }
  [[nodiscard]] uint64_t route_limit() const { return whole_ ? whole_->route_limit : 0; }

  /// For a `BandQueue`.
  [[nodiscard]] double band_width() const { return band_width_; }

  /// Only where `is_whole`.
  [[nodiscard]] TerrainSteps whole_steps() const { return {*grid_, *whole_}; }

  /// Calls `run` with `TerrainSteps` or `RealSteps`, which between them price any map.
  template <class Run>
  void with_steps(Run run) const {
    if (whole_) {
      run(whole_steps());
    } else {
      run(RealSteps(own_costs_.empty() ? grid_->costs() : own_costs_.data(), rules_));
    }
  }

  /// Whether a `LevelExpander` can search it.
  [[nodiscard]] bool is_level() const {
    return whole_ && grid_->uniform() && whole_->scale.diagonal < Rises::kLongestStep;
  }

 private:
  void price();

  const Grid* grid_;
  Rules rules_;
  std::optional<WholeMetric> whole_;
  double band_width_ = 1;
  /// For a grid that has only its palette, and no whole numbers in it.
  ZeroedArray<double> own_costs_;
};

}  // namespace gridpath
