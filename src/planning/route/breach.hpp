#pragma once

#include <optional>
#include <vector>

#include "search/goal_set.hpp"

namespace gridpath {

/// Opens the fewest walls of `grid`, which is the world's, that join the start of a leg to its goal set. Returns them
/// in the order of the route; nothing if no walls would do, or if the leg's timeout runs out.
std::optional<std::vector<Cell>> open_breach(Grid& grid, const World& world, const Leg& leg);

/// False where a diagonal may be the only way on, and two of them may share the wall that lets them pass.
inline bool finds_fewest_walls(const World& world) {
  return !world.is_restricted() || !world.rules().diagonals() || world.rules().slips_between_walls();
}

}  // namespace gridpath
