#pragma once

#include "planning/answer.hpp"

namespace gridpath {

/// `fitted` is the grid that was searched: `map` itself, or `map` with a footprint applied.
Explanation explain(const Query& query, const Answer& answer, const Grid& map, const Grid& fitted, const Rules& rules);

}  // namespace gridpath
