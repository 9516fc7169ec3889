#include "formats/heights.hpp"

#include "formats/census.hpp"
#include "formats/map_formats.hpp"
#include "grid/grid_builder.hpp"
#include "planning/layout.hpp"

namespace gridpath {
namespace {

/// Whether both have map coordinates, which put a corner of one in another cell of the other.
bool lies_elsewhere(const MapData& heights, const MapData& map) {
  if (!heights.frame.world || !map.frame.world || !map.frame.world->y_is_up() || map.geometry().floors > 1)
    return false;
  return std::ranges::any_of(std::array{Cell(0, 0), Cell(map.grid.rows() - 1, map.grid.cols() - 1)}, [&](Cell corner) {
    return heights.coordinates(Coords::kWorld).locate(map.coordinates(Coords::kWorld).to_point(corner)) != corner;
  });
}

MapData read_as_heights(Source& source, int rows, int cols) {
  // Unseparated digits look like a typed map.
  const bool is_typed = detect_format(source).name == "ascii";
  MapData map = read_map(source, {.format = is_typed ? "csv" : "", .is_part = true, .heights_for = {{rows, cols}}});
  if (map.topography.heights) return map;
  throw error_at({source.name()}, Code::kBadMap,
                 "this is a map, and no grid of numbers; give them as CSV, JSON, NumPy's .npy, an ESRI raster or an "
                 "image's greys");
}

}  // namespace

MapData take_as_heights(const Cells& cells, Warnings warnings) {
  std::vector<double> heights;
  std::vector<Value> values(cells.cols());
  for (int row = 0; row < cells.rows(); ++row) {
    cells.read(row, values);
    for (int col = 0; col < cells.cols(); ++col) {
      const Value value = values[col];
      if (value.kind() >= Value::kCharacter) {
        throw error_at(cells.place({row, col}, value), Code::kBadMap,
                       fmt::format("the cell {},{} has {}; give a number", row, col, quote(key_of(value))));
      }
      heights.push_back(std::isinf(value.number()) ? NAN : value.number());
    }
  }
  MapData map{Grid::from_costs(cells.rows(), cells.cols(), [](int /*row*/, int /*col*/) { return 1; })};
  map.warnings = std::move(warnings);
  add_layout(map, {.heights = std::move(heights)});
  return map;
}

void lay_heights(MapData& map, const MapData& heights, std::string_view origin) {
  const Grid& grid = map.grid;
  if (heights.grid.rows() != grid.rows() || heights.grid.cols() != grid.cols()) {
    const bool turned = heights.grid.rows() == grid.cols() && heights.grid.cols() == grid.rows();
    throw Error(
        Code::kBadMap,
        fmt::format("the heights are {}x{}, but the map is {}x{}{}; {}", heights.grid.rows(), heights.grid.cols(),
                    grid.rows(), grid.cols(), map.geometry().floors > 1 ? " with one floor below another" : "",
                    turned ? "swap their rows and columns" : "give one number for each cell"),
        {{"option", "heights"}});
  }
  if (lies_elsewhere(heights, map)) report(map.warnings, guess::kHeightsElsewhere);
  const size_t open = grid.open_cells();
  add_layout(map, {.heights = layout_of(heights).heights});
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
