#pragma once

#include <optional>
#include <string>

#include "grid/rules.hpp"
#include "gridpath/query.hpp"

namespace gridpath {

/// What an answer is held against.
struct Optimum {
  /// Nothing where there is no route.
  std::optional<double> cost;
  /// A published length is rounded, so it gets more tolerance than an exact search.
  bool published = false;
};

/// Returns how the answer breaks its guarantee or contradicts the optimum, if it does.
std::optional<std::string> find_cost_fault(const Answer& answer, const Optimum& optimum);

/// The cost over the optimum; exactly 1 within the tolerance. Nothing unless both have a route.
std::optional<double> cost_ratio(const Answer& answer, const Optimum& optimum);

/// Whether a scenario's lengths are the optimum for this query: they assume MovingAI's rules.
bool published_lengths_apply(const Rules& rules, const Query& query);

}  // namespace gridpath
