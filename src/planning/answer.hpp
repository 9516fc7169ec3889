#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "solvers/registry.hpp"

namespace gridpath {

/// A query, and what to do around the search.
struct Request {
  Query query;
  /// When the goal cannot be reached, go as near as possible.
  bool nearest = false;
  bool smooth = false;
  bool explain = false;
};

enum class Status : uint8_t { kFound, kNoPath, kStartBlocked, kGoalBlocked, kPartial, kBudget };
inline constexpr std::array<std::string_view, 6> kStatusNames{"found",        "no_path", "start_blocked",
                                                              "goal_blocked", "partial", "budget"};

constexpr std::string_view name_of(Status status) { return kStatusNames[static_cast<size_t>(status)]; }

/// Why there is no route, or why it costs more than it might.
struct Explanation {
  /// The walls whose removal would open a route.
  std::optional<std::vector<Cell>> breach;
  /// False where via points made several legs need breaching, one by one, so that fewer walls may do.
  bool breach_is_fewest = true;
  /// A breach is found for a point. Something larger may need a wider one.
  bool breach_ignores_radius = false;
  std::optional<bool> corners_always_would_do;
  /// Where the radius is the cause: any radius below this many cells fits.
  std::optional<double> tightest_clearance;

  std::optional<double> optimal_cost;
  std::optional<double> excess;
  std::string excess_cause;
};

struct Answer {
  Status status = Status::kNoPath;
  /// What really ran, with its settings resolved.
  SolverChoice ran;
  Guarantee guarantee;
  Cell start{0, 0};
  /// Of several, the one reached.
  Cell goal{0, 0};
  Solution solution;
  RouteMeasure measure;
  bool any_angle = false;
  double waypoints_cost = 0;
  std::optional<Explanation> explanation;
  double prepare_us = 0;
  double search_us = 0;
  std::vector<std::string> warnings;

  [[nodiscard]] bool has_route() const { return !solution.route.empty(); }
};

}  // namespace gridpath
