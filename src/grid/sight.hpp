#pragma once

#include "grid/geometry.hpp"

namespace gridpath {

/// The open cells whose centres can be seen from an open cell's, and are within range of it, row by row. The time goes
/// with their number. The map's cells are rectangles, and its edges do not wrap.
std::vector<Cell> cells_in_sight(const Grid& grid, const Geometry& geometry, Cell from, double range);

}  // namespace gridpath
