#pragma once

#include <optional>
#include <span>

#include "grid/elbow_room.hpp"
#include "grid/world.hpp"

namespace gridpath {

// A segment runs between two cell centres. It is clear when it crosses no wall, and passes exactly through a corner
// only where the corner rule would allow a diagonal step.

bool is_clear(const Grid& grid, const Rules& rules, Cell from, Cell to, const ElbowRoom& room);

/// The cost of each cell crossed times the length inside it; nothing if the segment is not clear.
std::optional<double> segment_cost(const World& world, Cell from, Cell to);

/// The sum of `segment_cost` over a chain of clear segments.
double waypoints_cost(const World& world, std::span<const Cell> waypoints);

/// Extends a route by legal steps along the clear segment from its end to `to`.
void extend_along_segment(Route& route, const Grid& grid, const Rules& rules, Cell to);

}  // namespace gridpath
