#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "search/grid_workspace.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// The cost between every cell and a few landmarks on the rim of the map, for the ALT heuristic (Goldberg and
/// Harrelson, 2005). A step pays for the cell that it enters, so the way there and the way back are both stored.
class Landmarks {
 public:
  static constexpr size_t kCount = 8;

  /// For each landmark, the cost from the cell to it; then, negated, the cost from it to the cell. By the triangle
  /// inequality, any entry at a cell minus the same entry at the goal is a lower bound. One cache line.
  struct alignas(64) Bounds {
    std::array<int32_t, 2 * kCount> lanes;
  };

  struct Tables {
    Table<Bounds> bounds;
    /// One number, the bits of a double: how many units of the search make one of `Bounds`.
    Table<uint64_t> unit;
    void each(auto visit) { visit(bounds), visit(unit); }
  };

  Landmarks(const Problem& problem, const Pricing& pricing, const Preparation& preparation);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Bounds* bounds() const { return tables_.bounds.data(); }

  /// The true cost of one unit of `Bounds`.
  [[nodiscard]] double unit() const { return unit_; }
  /// Whether costs had to be rounded down to fit.
  [[nodiscard]] bool rounded() const { return rounded_; }
  [[nodiscard]] Norm fallback(const Scale& scale) const { return {exact_heuristic(rules_), rules_, scale}; }

 private:
  const Grid& grid_;
  Rules rules_;
  Tables tables_;
  double unit_;
  bool rounded_;
};

/// The best landmark bound, or the distance on an empty map where that is more.
template <class Cost>
class LandmarkEstimate {
 public:
  LandmarkEstimate(const Landmarks& landmarks, const GoalSet& goals, const Scale& scale)
      : grid_(&landmarks.grid()),
        bounds_(landmarks.bounds()),
        unit_(landmarks.unit() / scale.unit),
        fallback_(landmarks.fallback(scale), goals) {
    if constexpr (std::is_integral_v<Cost>) unit_ = std::round(unit_);
    // Taking the worst goal in each lane bounds the cost to whichever is nearest.
    at_goal_.lanes.fill(std::numeric_limits<int32_t>::min());
    const int32_t rounding = landmarks.rounded() ? 1 : 0;
    goals.for_each_open_cell(*grid_, [&](Cell goal) {
      const auto& lanes = bounds_[grid_->index(goal)].lanes;
      for (size_t lane = 0; lane < lanes.size(); ++lane) {
        at_goal_.lanes[lane] = std::max(at_goal_.lanes[lane], lanes[lane] + rounding);
      }
    });
  }

  Cost operator()(Cell cell) const {
    const auto& lanes = bounds_[grid_->index(cell)].lanes;
    int32_t best = 0;
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      best = std::max(best, static_cast<int32_t>(static_cast<uint32_t>(lanes[lane]) - at_goal_.lanes[lane]));
    }
    return std::max(static_cast<Cost>(best * unit_), fallback_(cell));
  }

 private:
  Landmarks::Bounds at_goal_{};
  const Grid* grid_;
  const Landmarks::Bounds* bounds_;
  double unit_;
  GoalSetEstimate<Cost> fallback_;
};

}  // namespace gridpath
