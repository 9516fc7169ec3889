#pragma once

#include <span>
#include <vector>

#include "grid/route.hpp"

namespace gridpath {

/// Cells of the route, its ends and its via points among them, that are joined by clear segments. No segment costs
/// more than the stretch of route that it replaces.
std::vector<Cell> smooth(const Route& route, std::span<const Cell> via, const Grid& grid, const Rules& rules);

}  // namespace gridpath
