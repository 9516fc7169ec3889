#include "formats/heights.hpp"

#include "formats/alignment.hpp"
#include "formats/map_formats.hpp"
#include "formats/meanings.hpp"
#include "grid/grid_builder.hpp"
#include "planning/layout.hpp"
#include "planning/placement.hpp"

namespace gridpath {
namespace {

/// Between the four nearest centres, as steps from one cell's height to the next would be cliffs.
double height_at(const MapData& ground, Point place) {
  const Grid& grid = ground.grid;
  const std::optional<Cell> inside = Alignment::cell_at(place, grid);
  if (!inside || ground.lacks_height(*inside)) return NAN;
  const double own = (*ground.topography.heights)[grid.index(*inside)];
  const Point off_centre{place[0] - inside->row() - 0.5, place[1] - inside->col() - 0.5};
  if (std::abs(off_centre[0]) + std::abs(off_centre[1]) < 1e-6) return own;

  double sum = 0;
  double weights = 0;
  for (const int down : {0, 1}) {
    for (const int across : {0, 1}) {
      const Cell cell(inside->row() + (off_centre[0] < 0 ? -down : down),
                      inside->col() + (off_centre[1] < 0 ? -across : across));
      if (!grid.contains(cell) || ground.lacks_height(cell)) continue;
      const double weight = std::abs((1 - down - std::abs(off_centre[0])) * (1 - across - std::abs(off_centre[1])));
      sum += weight * ((*ground.topography.heights)[grid.index(cell)] - own);
      weights += weight;
    }
  }
  return own + sum / weights;
}

}  // namespace

MapData read_as_heights(Source& source, int rows, int cols) {
  return read_map(source,
                  {.values = Values::kHeights, .is_layer = true, .is_part = true, .heights_for = {{rows, cols}}});
}

MapData take_as_heights(const Cells& cells, const Legend& legend, Warnings warnings) {
  Grid::Builder builder(cells.rows(), cells.cols());
  std::vector<double> heights(Grid::index(cells.rows(), cells.cols(), cells.cols()) + 1);
  std::vector<Value> values(cells.cols());
  std::vector<uint8_t> open(cells.cols());
  for (int row = 0; row < cells.rows(); ++row) {
    cells.read(row, values);
    double* const line = &heights[Grid::index(row, 0, cells.cols())];
    for (int col = 0; col < cells.cols(); ++col) {
      const Value value = values[col];
      open[col] = std::abs(value.number()) <= kMaxHeight ? 1 : 0;
      line[col] = open[col] != 0 ? value.number() : NAN;
      if (open[col] != 0 || legend.find(value) == Meaning{kWall}) continue;
      if (std::isfinite(value.number())) throw unusable_height(fmt::format("{},{}", row, col), value.number());
      if (value.kind() >= Value::kCharacter) {
        throw error_at(cells.place({row, col}, value), Code::kBadMap,
                       fmt::format("the cell {},{} has {}; give a number", row, col, quote(key_of(value))));
      }
    }
    builder.set_row<uint8_t>(row, open, [](uint8_t cost, size_t /*col*/) { return cost; });
  }
  MapData map{.grid = builder.finish(), .warnings = std::move(warnings)};
  if (legend.has_numbers() || legend.otherwise(Value::of_number(1))) {
    const Convention ground{[](Value value) { return std::isfinite(value.number()) ? kFloor : Meaning{kWall}; }};
    const Grid measured = std::exchange(map, give_meanings(cells, ground, legend, map.warnings)).grid;
    for (size_t at = 0; at < heights.size(); ++at) {
      if (measured.kinds()[at] < map.grid.kinds()[at] && std::isnan(heights[at]))
        map.grid.set(measured.cell_at(at), kWall);
    }
  }
  map.topography.heights = std::make_shared<const std::vector<double>>(std::move(heights));
  return map;
}

void lay_heights(MapData& map, const MapData& heights, std::string_view origin) {
  const Grid& grid = map.grid;
  const Alignment alignment(map, heights, "heights", map.warnings);
  std::vector<double> laid;
  laid.reserve(grid.cells());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) laid.push_back(height_at(heights, alignment.place({row, col})));
  }
  const size_t open = grid.open_cells();
  add_layout(map, {.heights = std::move(laid)});
  if (heights.topography.knows_height_unit) set_height_unit(map, heights.topography.height_metres);
  for (Notice warning : heights.warnings) {
    warning.pattern = fmt::format("the heights in {}: {}", printable(origin), warning.pattern);
    map.warnings.push_back(std::move(warning));
  }
  if (grid.open_cells() < open) report(map.warnings, guess::kNoHeight, counted(open - grid.open_cells(), "open cell"));
}

void lay_heights(MapData& map, Source source) try {
  lay_heights(map, read_as_heights(source, map.grid.rows(), map.grid.cols()), source.name());
} catch (const Error& error) {
  throw placed(error, {source.name()});
}

CellNumbers read_cell_numbers(const std::string& path, int rows, int cols) {
  Source source = Source::read(path);
  const MapData map = read_as_heights(source, rows, cols);
  return {layout_of(map).heights, static_cast<size_t>(map.grid.cols())};
}

}  // namespace gridpath
