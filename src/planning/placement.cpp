#include "planning/placement.hpp"

#include <algorithm>
#include <numbers>

#include "support/text.hpp"

namespace gridpath {

namespace {

void check_on_globe(const Frame::World& world, const Crs& crs, int rows) {
  if (std::abs(std::sin(world.yaw / 2)) > 1e-9) {
    throw Error(Code::kUnsupported, fmt::format("the raster is rotated, and in {} its rows must run along parallels; "
                                                "turn it north up with 'gdalwarp IN OUT.tif'",
                                                crs.name()));
  }
  const double farthest =
      std::max(std::abs(world.y + world.cell_height / 2), std::abs(world.y + (rows - 0.5) * world.cell_height));
  if (crs.kind != Crs::kGeographic || farthest * crs.unit < std::numbers::pi / 2 * (1 + 1e-6)) return;
  throw Error(Code::kBadMap,
              phrase("{} is in degrees, but the rows reach a latitude of {}; name the right system with `crs`",
                     crs.name(), farthest),
              {{"option", "crs"}});
}

void measure_cells(MapData& map) {
  // A row at a pole still has some width. Cells that are nearer to square than this keep the fastest solvers.
  constexpr double kTiny = 1e-6;
  const Frame& frame = map.frame;
  Geometry& geometry = map.topography.geometry;
  geometry.widths.reset();
  map.topography.metres.reset();
  if (!frame.world || !frame.world->y_is_up()) return;

  const bool rows_differ = frame.crs && frame.crs->kind != Crs::kProjected;
  if (rows_differ) check_on_globe(*frame.world, *frame.crs, geometry.rows);
  std::vector<double> metres;
  Widths widths{{}, HUGE_VAL, 0};
  for (int row = 0; row < geometry.rows; ++row) {
    const auto [north, east] = metres_across(frame, geometry.rows, row);
    if (rows_differ || row == 0) metres.push_back(north);
    const double width = widths.by_row.emplace_back(std::clamp(east / north, kTiny, 1 / kTiny));
    widths.least = std::min(widths.least, width);
    widths.most = std::max(widths.most, width);
  }
  map.topography.metres = std::make_shared<const std::vector<double>>(std::move(metres));
  if (!geometry.is_hex() && (widths.least < 1 - kTiny || widths.most > 1 + kTiny))
    geometry.widths = std::make_shared<const Widths>(std::move(widths));
}

Error may_be_in_degrees() {
  return {Code::kAmbiguousMap,
          phrase("the map may be in degrees, and names no reference system; pass `crs=EPSG:4326` if it is, or else its "
                 "own code, or any in metres, such as EPSG:32631"),
          {{"option", "crs"}}};
}

}  // namespace

bool seems_in_degrees(const Frame::World& world, const Grid& grid, double finest_in_metres) {
  const auto is_whole = [](double number, double slack) {
    return std::abs(number - std::round(number)) <= number * slack;
  };
  const double right = world.x + grid.cols() * world.cell_width;
  const auto [bottom, top] = std::minmax({world.y, world.y + grid.rows() * world.cell_height});
  if (world.cell_width >= 1 || world.x < -181 || right > 361 || bottom < -91 || top > 91) return false;
  if (is_whole(world.cell_width * 3600, 1e-4) && !is_whole(world.cell_width * 1e4, 1e-6)) return true;
  const bool is_too_fine = world.cell_width < 0.001 && std::abs(world.x) + std::abs(bottom) > 1;
  if (is_too_fine || (world.cell_width < finest_in_metres && (bottom > 10 || top < -10))) throw may_be_in_degrees();
  return false;
}

void set_height_unit(MapData& map, std::optional<double> metres) {
  if (!metres) return;
  map.topography.height_metres = *metres;
  map.topography.knows_height_unit = true;
}

void place(MapData& map, const Layout& layout) {
  const std::vector<double>& numbers = layout.transform;
  if (!numbers.empty()) {
    // An affine matrix has a last row too.
    if (numbers.size() != 6 && (numbers.size() != 9 || numbers[6] != 0 || numbers[7] != 0 || numbers[8] != 1)) {
      throw Error(
          Code::kBadValue,
          phrase("`transform` has {}; give six: width, 0, left, 0, -height, top", counted(numbers.size(), "number")),
          {{"option", "transform"}});
    }
    Transform transform{};
    std::copy_n(numbers.begin(), transform.size(), transform.begin());
    // Named objects stand where the old coordinates put them.
    map.frame = {.first_x = map.frame.first_x,
                 .first_y = map.frame.first_y,
                 .world = world_by(transform, map.geometry().rows),
                 .crs = map.frame.crs};
  }
  if (!layout.crs.empty()) {
    if (!map.frame.world || !map.frame.world->y_is_up())
      throw Error(Code::kBadValue, phrase("`crs` needs to know where the cells lie; give a `transform` too"),
                  {{"option", "crs"}});
    const Crs& crs = *(map.frame.crs = std::make_shared<const Crs>(Crs::parse(layout.crs)));
    if (!map.topography.knows_height_unit)
      map.topography.height_metres = crs.kind == Crs::kProjected && crs.unit < 1 ? crs.unit : 1;
    set_height_unit(map, crs.height_unit);
  }
  // Finer than any robot's map.
  if (!numbers.empty() && !map.frame.crs && seems_in_degrees(*map.frame.world, map.grid, 0.01))
    throw may_be_in_degrees();
  measure_cells(map);
}

}  // namespace gridpath
