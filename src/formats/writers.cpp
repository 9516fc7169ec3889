#include "formats/writers.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/image.hpp"
#include "formats/rasters.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

bool costs_only_1(const Grid& grid) { return grid.cheapest() == 1 && grid.dearest() == 1; }

/// A line for each row, and a character for each cell.
template <class SymbolOf>
std::string draw_rows(const Grid& grid, SymbolOf symbol_of) {
  std::string text;
  text.reserve(grid.cells() + grid.rows());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) text += symbol_of(grid.cost({row, col}));
    text += '\n';
  }
  return text;
}

/// A mark never takes the place of a wall.
void draw_marks(std::string& rows, const MapData& map, char start, char goal) {
  const auto draw = [&](Cell cell, char mark) {
    if (map.grid.open(cell)) rows[static_cast<size_t>(cell.row()) * (map.grid.cols() + 1) + cell.col()] = mark;
  };
  for (const Cell cell : map.marks.goals) draw(cell, goal);
  if (map.marks.start) draw(*map.marks.start, start);
}

Raster costs_of(const Grid& grid) {
  return {grid.rows(), grid.cols(), [&grid](Cell cell) { return grid.open(cell) ? grid.cost(cell) : HUGE_VAL; }};
}

template <class Test>
size_t count_cells(const Grid& grid, Test test) {
  size_t count = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) count += test(Cell(row, col)) ? 1 : 0;
  }
  return count;
}

std::optional<MapData> read_back(const MapFormat& format, const std::string& bytes, const ReadOptions& options) {
  Source source(fmt::format("map{}", split_words(format.extensions).front()), bytes);
  try {
    return read_map(source, options);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

char ascii_symbol(double cost) {
  if (cost == kWall) return '#';
  const int digit = static_cast<int>(std::clamp(cost + 0.5, 1.0, 9.0));
  return digit == 1 ? '.' : static_cast<char>('0' + digit);
}

std::string write_ascii(const MapData& map) {
  std::string text = draw_rows(map.grid, ascii_symbol);
  draw_marks(text, map, 'S', 'G');
  return text;
}

std::string write_movingai(const MapData& map) {
  return fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}", map.grid.rows(), map.grid.cols(),
                     draw_rows(map.grid, [](double cost) { return cost == kWall ? '@' : '.'; }));
}

std::string write_csv(const MapData& map) {
  std::string text;
  if (!costs_only_1(map.grid)) {
    // With inf for walls, every value is positive, and the file reads back as costs with no flag.
    for (int row = 0; row < map.grid.rows(); ++row) {
      for (int col = 0; col < map.grid.cols(); ++col) {
        text += map.grid.open(row, col) ? fmt::to_string(map.grid.cost({row, col})) : "inf";
        text += col + 1 < map.grid.cols() ? ',' : '\n';
      }
    }
    return text;
  }
  std::string digits = draw_rows(map.grid, [](double cost) { return cost == kWall ? '1' : '0'; });
  draw_marks(digits, map, '2', '3');
  for (const char digit : digits) {
    if (digit != '\n' && !text.empty() && text.back() != '\n') text += ',';
    text += digit;
  }
  return text;
}

std::string write_npy(const MapData& map) {
  // As in a CSV: walls and marks where that is all there is, and else costs, with inf for walls.
  const bool plain = costs_only_1(map.grid);
  std::string digits = plain ? draw_rows(map.grid, [](double cost) { return cost == kWall ? '\1' : '\0'; }) : "";
  if (plain) draw_marks(digits, map, 2, 3);
  Raster raster = costs_of(map.grid);
  if (plain)
    raster.number = [&](Cell cell) { return digits[static_cast<size_t>(cell.row()) * (raster.cols + 1) + cell.col()]; };
  std::string bytes;
  write_npy_raster(raster, plain, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::string write_esri(const MapData& map) {
  std::string text;
  write_esri_raster(costs_of(map.grid), map.frame, 0, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string write_geotiff(const MapData& map) {
  std::string bytes;
  write_geotiff_raster(costs_of(map.grid), map.geometry().floors == 1 ? map.frame : Frame(),
                       [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::string write_png(const MapData& map) {
  const Grid& grid = map.grid;
  std::vector<uint8_t> greys;
  greys.reserve(grid.cells());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) greys.push_back(grid.open(row, col) ? 255 : 0);
  }
  return encode_png(grid.rows(), grid.cols(), 1, greys);
}

std::vector<Notice> conversion_losses(const MapData& map, const MapFormat& format, const std::string& bytes) {
  const Grid& grid = map.grid;
  const auto same_walls = [&](const std::optional<MapData>& other) {
    return other && other->grid.rows() == grid.rows() && other->grid.cols() == grid.cols() &&
           count_cells(grid, [&](Cell cell) { return grid.open(cell) != other->grid.open(cell); }) == 0;
  };
  const auto changed_costs = [&](const MapData& other) {
    return count_cells(grid, [&](Cell cell) { return grid.cost(cell) != other.grid.cost(cell); });
  };
  std::vector<Notice> losses;
  // An ESRI raster has its reference system in another file, and in any case its costs say what they are.
  const bool is_raster = format.name == "asc" || format.name == "tif";
  std::optional<MapData> copy =
      read_back(format, bytes, is_raster ? ReadOptions{.values = Values::kCosts, .is_layer = true} : ReadOptions{});
  if (is_raster && map.frame.world && map.frame.world->cell_height < 0 && format.name == "asc")
    return {{Code::kLoss, "asc has the northmost row first, so the rows are now in the other order; tif keeps them"}};
  if ((format.name == "csv" || format.name == "npy") && (!same_walls(copy) || changed_costs(*copy) > 0)) {
    const Values values = costs_only_1(grid) ? Values::kWalls : Values::kCosts;
    copy = read_back(format, bytes, {.format = std::string(format.name), .values = values, .header = false});
    losses.push_back(
        {Code::kLoss,
         format.name == "csv"
             ? phrase("these numbers could be misread; read them with `input_format=csv` `values={}` `header=no`",
                      name_in(kValuesNames, values))
             : phrase("these numbers could be misread; read them with `values={}`", name_in(kValuesNames, values))});
  }
  if (!copy || !same_walls(copy))
    return {{Code::kLoss, fmt::format("{} cannot hold this map; convert to json instead", format.name)}};

  const auto lose = [&](const std::string& what) {
    losses.push_back({Code::kLoss, fmt::format("{} cannot hold {}; json can", format.name, what)});
  };
  if (const size_t changed = changed_costs(*copy)) lose(fmt::format("the costs of {}", counted(changed, "cell")));
  const Geometry& geometry = map.geometry();
  if (geometry.floors != copy->geometry().floors) lose("floors, which now lie one below another");
  if (geometry.hex != copy->geometry().hex) lose("hexagons");
  if (geometry.wrap != copy->geometry().wrap) lose("edges that wrap");
  if (map.links.all().size() != copy->links.all().size()) lose(counted(map.links.all().size(), "link"));
  if (map.topography.barred && !copy->topography.barred) lose("one-way cells");
  if (map.topography.heights && !copy->topography.heights) lose("the heights");
  if (map.marks.start != copy->marks.start) lose("the start");
  if (!std::ranges::is_permutation(map.marks.goals, copy->marks.goals))
    lose(map.marks.goals.size() > 1 ? "the goals" : "the goal");
  if (map.frame.world &&
      (!copy->frame.world || !map.frame.world->y_is_up() || (map.frame.world->yaw != 0 && format.name == "asc"))) {
    losses.push_back(
        {Code::kLoss, phrase("{} cannot hold the map's scale and origin, so `coords=world` will not work on the copy",
                             format.name)});
  }
  return losses;
}

}  // namespace gridpath
