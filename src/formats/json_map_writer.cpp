// Writes gridpath's own JSON map, which holds everything but a scale in pixels.

#include <fmt/ranges.h>

#include "formats/writers.hpp"
#include "planning/layout.hpp"
#include "protocol/json_writer.hpp"
#include "protocol/layout_json.hpp"

namespace gridpath {
namespace {

/// A list of rows, or a list of those for each floor. `write(text, cell)` appends one cell.
template <class Write>
std::string matrix_as_json(const Geometry& geometry, bool as_strings, Write write) {
  const bool nested = geometry.floors > 1;
  const std::string indent(nested ? 6 : 4, ' ');
  std::string text = "[";
  for (int floor = 0; floor < geometry.floors; ++floor) {
    if (nested) text += floor > 0 ? ",\n    [" : "\n    [";
    for (int row = 0; row < geometry.rows; ++row) {
      text.append(row > 0 ? ",\n" : "\n").append(indent).append(1, as_strings ? '"' : '[');
      for (int col = 0; col < geometry.cols; ++col) {
        if (col > 0 && !as_strings) text += ',';
        write(text, geometry.cell(floor, row, col));
      }
      text += as_strings ? '"' : ']';
    }
    if (nested) text += "\n    ]";
  }
  return text + "\n  ]";
}

/// Whether a character can say what each cell costs. An arrow says 1.
bool symbols_hold_costs(const MapData& map) {
  for (size_t at = 0; at < map.grid.index_count(); ++at) {
    const double cost = map.grid.cost_at(at);
    if (cost > (map.topography.arrow_at(at) == kNoDirection ? 9 : 1) || cost != std::floor(cost)) return false;
  }
  return true;
}

/// The members of "one_way", for the arrows of shut doors, which the grid shows as walls.
std::string arrows_under_walls(const MapData& map) {
  std::map<std::string, std::vector<std::string>> points;
  for (const auto& [cell, direction] : map.topography.barred ? layout_of(map).one_way : std::vector<OneWay>()) {
    if (!map.grid.open(cell)) points[direction].push_back(point_as_json(cell, map));
  }
  std::string members;
  for (const auto& [direction, cells] : points)
    members += fmt::format(R"({}"{}": [{}])", members.empty() ? "" : ", ", direction, fmt::join(cells, ", "));
  return members;
}

}  // namespace

std::string write_json(const MapData& map) {
  const Grid& grid = map.grid;
  const Geometry& geometry = map.geometry();
  std::string text = "{";
  const auto add = [&](std::string_view key, std::string_view value) {
    text.append(text.size() > 1 ? ",\n  \"" : "\n  \"").append(key).append("\": ").append(value);
  };
  const bool symbols_do = symbols_hold_costs(map);
  add(geometry.floors > 1 ? "floors" : "grid", matrix_as_json(geometry, true, [&](std::string& row, Cell cell) {
        const Direction arrow = map.topography.arrow_at(grid.index(cell));
        row += !grid.open(cell)        ? '#'
               : arrow != kNoDirection ? kArrowSymbols[arrow]
               : symbols_do            ? ascii_symbol(grid.cost(cell))
                                       : '.';
      }));
  if (map.topography.barred) add("legend", R"({"^": "up", ">": "right", "v": "down", "<": "left"})");
  if (const std::string hidden = arrows_under_walls(map); !hidden.empty()) add("one_way", "{" + hidden + "}");
  if (!symbols_do) {
    add("costs", matrix_as_json(geometry, false, [&](std::string& row, Cell cell) {
          row += fmt::to_string(grid.open(cell) ? grid.cost(cell) : 1);
        }));
  }
  if (const auto& heights = map.topography.heights) {
    add("heights", matrix_as_json(geometry, false, [&](std::string& row, Cell cell) {
          const double height = (*heights)[grid.index(cell)];
          row += std::isnan(height) ? "null" : fmt::to_string(height);
        }));
  }
  if (geometry.is_hex()) add("hex", fmt::format(R"("{}")", geometry.hex_name()));
  if (geometry.wrap != kNoWrap) add("wrap", fmt::format(R"("{}")", geometry.wrap_name()));
  if (const auto transform = transform_of(map.frame, geometry.rows)) {
    add("transform", fmt::format("[{}]", fmt::join(*transform, ", ")));
    std::string crs;
    if (map.frame.crs) JsonWriter(crs).value(map.frame.crs->text);
    if (map.frame.crs) add("crs", crs);
  }
  std::vector<std::string> links;
  for (const Link& link : usable_links(map)) links.push_back(link_as_json(link, map));
  if (!links.empty()) add("links", fmt::format("[\n    {}\n  ]", fmt::join(links, ",\n    ")));

  if (map.marks.start) add("start", point_as_json(*map.marks.start, map));
  std::vector<std::string> goals;
  goals.reserve(map.marks.goals.size());
  for (const Cell goal : map.marks.goals) goals.push_back(point_as_json(goal, map));
  if (goals.size() == 1) add("goal", goals.front());
  if (goals.size() > 1) add("goals", fmt::format("[{}]", fmt::join(goals, ", ")));
  return text + "\n}\n";
}

}  // namespace gridpath
