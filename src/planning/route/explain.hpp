#pragma once

#include "planning/route/stages.hpp"

namespace gridpath {

/// Why a solution of the engine's solver has no route, or one that costs more than the optimum. Nothing if the timeout,
/// in milliseconds, runs out.
std::optional<Explanation> explain(const RouteContext& context, const RouteSolution& solution,
                                   std::optional<double> timeout);

}  // namespace gridpath
