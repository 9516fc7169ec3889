#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>

#include "search/goal_set.hpp"
#include "search/metric.hpp"

namespace gridpath {

enum class Heuristic : uint8_t { kAuto, kManhattan, kOctile, kEuclidean, kChebyshev, kZero, kLandmarks, kHex };
inline constexpr std::array<std::string_view, 8> kHeuristicNames{"auto",      "manhattan", "octile",    "euclidean",
                                                                 "chebyshev", "zero",      "landmarks", "hex"};

constexpr std::string_view name_of(Heuristic heuristic) { return kHeuristicNames[static_cast<size_t>(heuristic)]; }

/// The exact distance on an empty map; with knight's moves, within 3% of it.
inline Heuristic exact_heuristic(const Rules& rules) {
  if (rules.knights()) return Heuristic::kEuclidean;
  return rules.moves == 6 ? Heuristic::kHex : rules.diagonals() ? Heuristic::kOctile : Heuristic::kManhattan;
}

/// Every heuristic here is a norm, so it is admissible, and consistent too, unless it overprices a diagonal or a
/// knight's move.
inline bool overestimates(Heuristic heuristic, const Rules& rules) {
  if (rules.knights() && heuristic == Heuristic::kOctile) return true;
  const double diagonal = heuristic == Heuristic::kManhattan   ? 2
                          : heuristic == Heuristic::kEuclidean ? std::numbers::sqrt2
                                                               : 1;
  return diagonal > rules.diagonal_progress_cost();
}

/// A distance of the form a * longer gap + b * shorter gap, or the straight-line distance.
class Norm {
 public:
  Norm(Heuristic heuristic, const Rules& rules, const Scale& scale)
      : euclidean_(heuristic == Heuristic::kEuclidean), longer_(heuristic == Heuristic::kZero ? 0 : scale.straight) {
    if (heuristic == Heuristic::kManhattan) shorter_ = scale.straight;
    if (heuristic == Heuristic::kOctile) shorter_ = scale.straight * (rules.diagonal_cost - 1);
    if (heuristic == Heuristic::kOctile && rules.diagonals()) shorter_ = scale.diagonal - scale.straight;
    // A whole-number diagonal can fall a hair short of the square root of 2.
    if (euclidean_ && rules.diagonals() && !overestimates(heuristic, rules)) {
      longer_ = std::min(longer_, scale.diagonal / std::numbers::sqrt2);
    }
  }

  double operator()(const Gap& gap) const {
    return euclidean_ ? longer_ * std::sqrt(static_cast<double>(gap.squared()))
                      : longer_ * gap.longer + shorter_ * gap.shorter;
  }

  /// The most that one cell of straight-line distance can measure.
  [[nodiscard]] double widest() const { return std::hypot(longer_, shorter_); }

  [[nodiscard]] bool is_linear() const { return !euclidean_; }
  [[nodiscard]] double longer() const { return longer_; }
  [[nodiscard]] double shorter() const { return shorter_; }

 private:
  bool euclidean_;
  double longer_;
  double shorter_ = 0;
};

// An estimate maps a cell to a lower bound on the cost still to come, in the units of the search.

template <class Cost>
struct ZeroEstimate {
  Cost operator()(Cell /*cell*/) const { return 0; }
};

/// Manhattan, octile or Chebyshev distance to one goal: the tuned case.
template <SearchCost Cost>
class LinearEstimateIn {
 public:
  LinearEstimateIn(Cost longer, Cost shorter, Cell goal) : longer_(longer), shorter_(shorter), goal_(goal) {}
  LinearEstimateIn(const Norm& norm, Cell goal)
      : longer_(static_cast<Cost>(norm.longer())), shorter_(static_cast<Cost>(norm.shorter())), goal_(goal) {}

  Cost operator()(Cell cell) const {
    const Gap gap(cell, goal_);
    return longer_ * gap.longer + shorter_ * gap.shorter;
  }

  [[nodiscard]] Cost longer() const { return longer_; }
  [[nodiscard]] Cost shorter() const { return shorter_; }
  [[nodiscard]] Cell goal() const { return goal_; }

 private:
  Cost longer_;
  Cost shorter_;
  Cell goal_;
};
using LinearEstimate = LinearEstimateIn<uint64_t>;

/// Any norm, to the nearest cell of any goal set. Rounding down to a whole number keeps it consistent.
template <class Cost>
class GoalSetEstimate {
 public:
  GoalSetEstimate(const Norm& norm, const GoalSet& goals)
      : norm_(norm), goals_(goals.goals()), disc_(goals.within() * norm.widest() * (1 + 1e-12)) {
    for (const Cell goal : goals_) {
      top_left_ = {std::min(top_left_.row(), goal.row()), std::min(top_left_.col(), goal.col())};
      bottom_right_ = {std::max(bottom_right_.row(), goal.row()), std::max(bottom_right_.col(), goal.col())};
    }
  }

  Cost operator()(Cell cell) const {
    double least = std::numeric_limits<double>::infinity();
    if (goals_.size() <= kMostGoalsMeasured) {
      for (const Cell goal : goals_) least = std::min(least, norm_(Gap(cell, goal)));
    } else {
      least = norm_(Gap(cell, {std::clamp(cell.row(), top_left_.row(), bottom_right_.row()),
                               std::clamp(cell.col(), top_left_.col(), bottom_right_.col())}));
    }
    return static_cast<Cost>(std::max(0.0, least - disc_));
  }

 private:
  /// With more, the distance to their bounding box is a better bargain.
  static constexpr size_t kMostGoalsMeasured = 32;

  Norm norm_;
  std::span<const Cell> goals_;
  double disc_;
  Cell top_left_{kMaxSide, kMaxSide};
  Cell bottom_right_{0, 0};
};

}  // namespace gridpath
