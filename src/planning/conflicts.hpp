#pragma once

// The one table of options that do not go with each other, with the map, or with the question.

#include "planning/engine/fitted_map.hpp"

namespace gridpath {

/// A set of them is a mask. What is found when a pathfinder is made holds for every question.
enum Question : unsigned {
  kForPathfinder = 1U << 0,
  kForRoute = 1U << 1,
  kForJudge = 1U << 2,
  kForField = 1U << 3,
  kForAgents = 1U << 4,
  kForMatrix = 1U << 5,
  /// Beside `kForRoute`, for one that is spread over many calls.
  kForSlices = 1U << 6,
  /// Beside `kForRoute` or `kForJudge`: for a line in the plane, and for a route of steps.
  kForLine = 1U << 7,
  kForSteps = 1U << 8,
  kForSight = 1U << 9,
};

/// What is asked, on which map. Only the question's own query is there.
struct Asked {
  const Options& options;
  const FittedMap& map;
  const Query* route = nullptr;
  const FieldQuery* field = nullptr;
  const AgentsQuery* team = nullptr;
};

/// Throws where an option cannot be obeyed, and adds a warning for each that changes nothing.
void check_conflicts(Question question, const Asked& asked, std::vector<Notice>& warnings);

}  // namespace gridpath
