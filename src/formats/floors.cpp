#include "formats/floors.hpp"

#include "formats/guesses.hpp"
#include "grid/grid_builder.hpp"
#include "planning/layout.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// Floors have world coordinates if they have one scale. Each keeps its own origin.
Frame frame_of(std::span<const MapData> floors, int rows) {
  const std::optional<Frame::World>& first = floors.front().frame.world;
  Frame frame{.world = first, .crs = floors.front().frame.crs};
  for (const MapData& floor : floors) {
    std::optional<Frame::World> world = floor.frame.world;
    if (!first || !world || world->unit != first->unit || world->cell_width != first->cell_width ||
        world->cell_height != first->cell_height)
      return {};
    const double filled = world->y_is_up() ? (rows - floor.grid.rows()) * world->cell_height : 0;
    world->x += filled * std::sin(world->yaw);
    world->y -= filled * std::cos(world->yaw);
    frame.floors.push_back(*world);
  }
  return frame;
}

/// Adds one floor's layout to that of the whole, whose geometry this is.
void add_floor(Layout& whole, const Geometry& geometry, int number, const MapData& floor) {
  const auto moved_up = [&](Cell cell) { return geometry.cell(number, cell.row(), cell.col()); };
  const Layout own = layout_of(floor);
  for (const auto& [from, to, cost, both] : own.links)
    whole.links.push_back({moved_up(from), moved_up(to), cost, both});
  for (const auto& [cell, direction] : own.one_way) whole.one_way.push_back({moved_up(cell), direction});
  if (own.heights.empty()) return;
  whole.heights.resize(static_cast<size_t>(geometry.floors) * geometry.rows * geometry.cols);
  for (size_t at = 0; at < own.heights.size(); ++at) {
    const Cell cell = moved_up({at / floor.grid.cols(), at % floor.grid.cols()});
    whole.heights[static_cast<size_t>(cell.row()) * geometry.cols + cell.col()] = own.heights[at];
  }
}

}  // namespace

void check_floors(size_t floors, int rows, int cols) {
  if (floors > kMostFloors) throw Error(Code::kOverLimit, "the map is over the limit of 1,000 floors; split it");
  if (floors * rows > kMaxSide || floors * rows * cols > kMaxCells) {
    throw Error(
        Code::kOverLimit,
        fmt::format("{} of {}x{} are over the limit of 65,535 rows or 2^28 cells in all; crop them or scale them down",
                    counted(floors, "floor"), rows, cols));
  }
}

MapData stack_floors(std::span<const MapData> floors) {
  Geometry geometry = floors.front().geometry();
  geometry.floors = static_cast<int>(floors.size());
  for (const MapData& floor : floors) {
    if ((geometry.wraps_rows() && floor.grid.rows() != geometry.rows) ||
        (geometry.wraps_cols() && floor.grid.cols() != geometry.cols)) {
      throw Error(
          Code::kBadMap,
          fmt::format("floor {} differs from floor 0 in size, so their edges cannot wrap alike; give them one size",
                      &floor - floors.data()));
    }
    geometry.rows = std::max(geometry.rows, floor.grid.rows());
    geometry.cols = std::max(geometry.cols, floor.grid.cols());
    if (floor.geometry().hex == geometry.hex && floor.geometry().wrap == geometry.wrap) continue;
    throw Error(Code::kBadMap,
                fmt::format(R"(floor {} differs from floor 0 in its "hex" or its "wrap"; make them alike)",
                            &floor - floors.data()));
  }
  check_floors(floors.size(), geometry.rows, geometry.cols);
  MapData map{Grid::from_costs(int64_t{geometry.floors} * geometry.rows, geometry.cols, [&](int row, int col) {
    const Grid& own = floors[row / geometry.rows].grid;
    return own.contains(row % geometry.rows, col) ? own.cost({row % geometry.rows, col}) : kWall;
  })};
  map.frame = frame_of(floors, geometry.rows);
  Layout layout{geometry.floors, std::string(geometry.hex_name()), std::string(geometry.wrap_name())};
  for (int number = 0; const MapData& floor : floors) {
    add_floor(layout, geometry, number, floor);
    const auto mark = [&](Mark kind, Cell cell) {
      map.marks.add(kind, geometry.cell(number, cell.row(), cell.col()), {});
    };
    if (floor.marks.start) mark(Mark::kStart, *floor.marks.start);
    if (floor.marks.second_start) map.marks.second_start = floor.marks.second_start;
    for (const Cell goal : floor.marks.goals) mark(Mark::kGoal, goal);
    for (Notice warning : floor.warnings) {
      warning.pattern.insert(0, fmt::format("on floor {}, ", number));
      map.warnings.push_back(std::move(warning));
    }
    if (floor.grid.rows() < geometry.rows || floor.grid.cols() < geometry.cols)
      report(map.warnings, guess::kSmallFloor, number, floor.grid.rows(), floor.grid.cols(), geometry.rows,
             geometry.cols);
    ++number;
  }
  add_layout(map, layout);
  return map;
}

}  // namespace gridpath
