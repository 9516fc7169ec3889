#pragma once

#include <vector>

#include "search/goal_set.hpp"

namespace gridpath {

/// Opens the fewest walls that join the start of a leg to its goal set, and returns them in the order of the route.
/// None if the leg's timeout runs out.
std::vector<Cell> open_breach(Grid& grid, const Rules& rules, const Query& leg);

}  // namespace gridpath
