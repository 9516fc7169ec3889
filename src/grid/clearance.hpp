#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "grid/grid.hpp"

namespace gridpath {

/// The size of whatever follows the route, in cells.
struct Footprint {
  double radius = 0;
  double wall_margin = 0;

  /// No wall is nearer than 1, so anything smaller changes nothing.
  [[nodiscard]] bool matters() const { return radius >= 1 || radius + wall_margin > 1; }
};

inline constexpr uint64_t kNoWallInSight = std::numeric_limits<uint64_t>::max();

/// The squared distance from each cell's centre to the nearest wall's, by `Grid::index`. Exact, and linear in time
/// (Meijster's transform). The edge of the map is no wall.
std::vector<uint64_t> squared_clearance(const Grid& grid);

/// The grid as the footprint sees it: cells where it does not fit are walls, and those in the margin cost more.
Grid apply_footprint(const Grid& grid, const Footprint& footprint);

/// Than to apply it anew, after this many edits.
bool is_quicker_to_reapply(const Grid& grid, const Footprint& footprint, size_t edits);

/// Brings `fitted` up to date with edits to some cells of `grid`, and returns the cells that this changes.
std::vector<Cell> reapply_footprint(const Grid& grid, const Footprint& footprint, std::span<const Cell> edited,
                                    Grid& fitted);

}  // namespace gridpath
