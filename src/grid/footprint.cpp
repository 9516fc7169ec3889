#include "grid/footprint.hpp"

#include <cmath>

#include "grid/clearance.hpp"
#include "grid/grid_builder.hpp"

namespace gridpath {
namespace {

double fitted_cost(double cost, double squared_clearance, const Footprint& footprint) {
  if (squared_clearance == kNoWallInSight) return cost;
  const double spare = std::sqrt(squared_clearance) - footprint.radius;
  if (spare <= footprint.radius * 1e-12) return kWall;
  if (spare >= footprint.wall_margin) return cost;
  const double closeness = 1 - spare / footprint.wall_margin;
  return std::min(kMaxCost, cost * (1 + 4 * closeness * closeness));
}

/// How many rows or columns away a wall can matter. Lines of hexagons are closer than their cells are wide.
int reach_of(const Footprint& footprint, const Geometry& geometry) {
  const double reach =
      std::min<double>((footprint.radius + footprint.wall_margin) * (1 + 1e-12) / footprint.gap, kMaxSide);
  return static_cast<int>(geometry.is_hex() ? reach * 1.16 + 1 : reach);
}

/// Calls `write(cell, value)` for each cell of an area, with all the values under a unit that stands there merged.
/// `read(cell, row, col)` gives them, and off the map they are `outside`.
template <class T, class Read, class Merge, class Write>
void merge_under_unit(const Geometry& geometry, const Area& area, int size, T outside, Read read, Merge merge,
                      Write write) {
  const auto for_each_place = [&](int beyond, auto visit) {
    for (int row = area.top; row < area.bottom + beyond; ++row) {
      for (int col = area.left; col < area.right + beyond; ++col) visit(geometry.find(area.floor, row, col), row, col);
    }
  };
  if (size == 1)
    return for_each_place(0, [&](std::optional<Cell> cell, int row, int col) { write(*cell, read(*cell, row, col)); });
  std::vector<T> values;
  for_each_place(size - 1, [&](std::optional<Cell> cell, int row, int col) {
    values.push_back(cell ? read(*cell, row, col) : outside);
  });
  const size_t width = area.right - area.left + size - 1;
  // Each pass doubles the side of the square that a value stands for.
  for (int side = 1; side < size; side *= 2) {
    for (const size_t stride : {size_t{1}, width}) {
      const size_t ahead = std::min(side, size - side) * stride;
      for (size_t at = 0; at + ahead < values.size(); ++at) values[at] = merge(values[at], values[at + ahead]);
    }
  }
  for_each_place(0, [&](std::optional<Cell> cell, int row, int col) {
    write(*cell, values[(row - area.top) * width + col - area.left]);
  });
}

double greater_of(double one, double other) { return std::max(one, other); }

/// Calls `write(cell, its fitted cost)`.
template <class Write>
void fit_area(const Grid& grid, const Geometry& geometry, const Footprint& footprint, const Area& area, Write write) {
  std::optional<Clearance> clearance;
  if (footprint.keeps_clear()) {
    Area covered = area.grown(0, footprint.unit_size - 1, geometry);
    // A unit may be larger than a map that wraps.
    if (geometry.wraps_rows()) covered.bottom = area.bottom + footprint.unit_size - 1;
    if (geometry.wraps_cols()) covered.right = area.right + footprint.unit_size - 1;
    clearance.emplace(grid, geometry, covered, reach_of(footprint, geometry));
  }
  const auto read = [&](Cell cell, int row, int col) {
    const double own = grid.cost(cell);
    const double cost = clearance ? fitted_cost(own, clearance->squared(row, col), footprint) : own;
    return cost == kWall ? HUGE_VAL : cost;
  };
  merge_under_unit(geometry, area, footprint.unit_size, HUGE_VAL, read, greater_of,
                   [&](Cell cell, double cost) { write(cell, cost == HUGE_VAL ? kWall : cost); });
}

template <class T, class Merge>
void widen(std::shared_ptr<const std::vector<T>>& layer, const Grid& grid, const Geometry& geometry, int size,
           Merge merge) {
  if (!layer || size == 1) return;
  std::vector<T> merged(layer->size());
  for (int floor = 0; floor < geometry.floors; ++floor) {
    merge_under_unit(
        geometry, Area::whole(geometry, floor), size, T{},
        [&](Cell cell, int /*row*/, int /*col*/) { return (*layer)[grid.index(cell)]; }, merge,
        [&](Cell cell, T value) { merged[grid.index(cell)] = value; });
  }
  layer = std::make_shared<const std::vector<T>>(std::move(merged));
}

}  // namespace

double least_radius_like(const Footprint& footprint, const Geometry& geometry) {
  constexpr double kWidestRounded = 64;
  if (!footprint.keeps_clear()) return 0;
  if (footprint.wall_margin > 0 || footprint.radius > kWidestRounded || geometry.widths) return footprint.radius;
  // The greatest distance between two centres that is within it.
  double least = 0;
  for (int along = 0; along <= footprint.radius; ++along) {
    for (int aside = 0; aside <= along; ++aside) {
      const double distance = std::sqrt(along * along + aside * aside + (geometry.is_hex() ? along * aside : 0));
      if (distance <= footprint.radius) least = std::max(least, distance);
    }
  }
  return least;
}

Grid apply_footprint(const Grid& grid, const Geometry& geometry, const Footprint& footprint) {
  Grid::Builder builder(grid.rows(), grid.cols());
  for (int floor = 0; floor < geometry.floors; ++floor) {
    fit_area(grid, geometry, footprint, Area::whole(geometry, floor),
             [&](Cell cell, double cost) { builder.set(cell.row(), cell.col(), cost); });
  }
  return builder.finish();
}

Topography apply_footprint(const Grid& grid, Topography topography, const Footprint& footprint) {
  widen(topography.barred, grid, topography.geometry, footprint.unit_size,
        [](uint8_t one, uint8_t other) -> uint8_t { return one | other; });
  widen(topography.heights, grid, topography.geometry, footprint.unit_size, greater_of);
  return topography;
}

bool is_quicker_to_reapply(const Grid& grid, const Footprint& footprint, size_t edits) {
  // In the time of one cell applied anew: making a window, and changing the cells of a square one reach wide.
  constexpr double kWindow = 300;
  constexpr double kSquare = 100;
  const double reach = (footprint.radius + footprint.wall_margin) / footprint.gap + (footprint.unit_size - 1) / 2.0;
  return ((footprint.keeps_clear() ? kWindow : 0) + kSquare * reach * reach) * static_cast<double>(edits) <
         static_cast<double>(grid.cells());
}

/// An edit changes the cells within the footprint's reach, and those from which a unit covers one of them.
std::vector<Cell> reapply_footprint(const Grid& grid, const Geometry& geometry, const Footprint& footprint,
                                    std::span<const Cell> edited, Grid& fitted) {
  std::vector<Cell> changed;
  const int reach = reach_of(footprint, geometry);
  for (const Cell centre : edited) {
    const int row = geometry.row_of(centre);
    const Area alone{geometry.floor_of(centre), row, centre.col(), row + 1, centre.col() + 1};
    fit_area(grid, geometry, footprint, alone.grown(reach + footprint.unit_size - 1, reach, geometry),
             [&](Cell cell, double cost) {
               if (cost != fitted.cost(cell)) fitted.set(changed.emplace_back(cell), cost);
             });
  }
  return changed;
}

}  // namespace gridpath
