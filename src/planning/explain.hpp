#pragma once

#include "planning/fitted_map.hpp"
#include "solvers/registry.hpp"

namespace gridpath {

/// `promise` is that of the solver which gave the answer. Nothing if the query's timeout runs out.
std::optional<Explanation> explain(const FittedMap& fitted, const Query& query, const Answer& answer,
                                   const Promise& promise);

}  // namespace gridpath
