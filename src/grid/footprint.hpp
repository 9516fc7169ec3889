#pragma once

#include <vector>

#include "grid/topography.hpp"

namespace gridpath {

inline constexpr int kMaxUnitSize = 256;

/// The size of whatever follows the route, in cells.
struct Footprint {
  double radius = 0;
  double wall_margin = 0;
  /// It covers a square with this side, and its cell is the top left one.
  int unit_size = 1;
  /// The map's `Geometry::least_gap`.
  double gap = 1;

  /// No wall is nearer than that, so anything smaller changes nothing.
  [[nodiscard]] bool keeps_clear() const { return has_radius() || radius + wall_margin > gap; }
  [[nodiscard]] bool has_radius() const { return radius * (1 + 1e-12) >= gap; }
  /// Whether it reaches into other cells than its own.
  [[nodiscard]] bool is_wide() const { return has_radius() || unit_size > 1; }
  [[nodiscard]] bool matters() const { return keeps_clear() || unit_size > 1; }
};

/// The least radius that gives the same map as the footprint's.
double least_radius_like(const Footprint& footprint, const Geometry& geometry);

/// The grid as the footprint sees it: cells where it does not fit are walls, those in the margin cost more, and a
/// large unit pays for the dearest cell under it.
Grid apply_footprint(const Grid& grid, const Geometry& geometry, const Footprint& footprint);

/// A large unit obeys every arrow under it, and stands on the highest ground.
Topography apply_footprint(const Grid& grid, Topography topography, const Footprint& footprint);

/// Than to apply it anew, after this many edits.
bool is_quicker_to_reapply(const Grid& grid, const Footprint& footprint, size_t edits);

/// Brings `fitted` up to date with edits to some cells of `grid`, and returns the cells that this changes.
std::vector<Cell> reapply_footprint(const Grid& grid, const Geometry& geometry, const Footprint& footprint,
                                    std::span<const Cell> edited, Grid& fitted);

}  // namespace gridpath
