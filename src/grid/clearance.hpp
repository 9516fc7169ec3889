#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "grid/geometry.hpp"

namespace gridpath {

inline constexpr double kNoWallInSight = HUGE_VAL;

/// A rectangle of one floor. It may reach past an edge that wraps.
struct Area {
  static Area whole(const Geometry& geometry, int floor) { return {floor, 0, 0, geometry.rows, geometry.cols}; }

  /// With more cells before it and after it along both axes, as far as the floor goes.
  [[nodiscard]] Area grown(int before, int after, const Geometry& geometry) const;

  int floor;
  int top;
  int left;
  /// Just past the last row and column.
  int bottom;
  int right;
};

/// The squared distance from the centres of an area's cells to the nearest wall's. Exact, and linear in time
/// (Meijster's transform). The edge of the map is no wall.
class Clearance {
 public:
  /// Walls that are more than `reach` rows or columns away may be missed.
  Clearance(const Grid& grid, const Geometry& geometry, const Area& area, int reach);

  [[nodiscard]] double squared(int row, int col) const { return squares_[index(row, col)]; }

 private:
  [[nodiscard]] size_t index(int row, int col) const {
    const Spot spot = geometry_.spot(row, col);
    return (spot.y - corner_.y) * width_ + spot.x - corner_.x;
  }

  Geometry geometry_;
  Spot corner_{};
  size_t width_ = 0;
  /// For every spot, a cell's or not.
  std::vector<double> squares_;
};

}  // namespace gridpath
