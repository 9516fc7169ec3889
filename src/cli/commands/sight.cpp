#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "planning/inside.hpp"

namespace gridpath {

namespace {

/// The part of the map that is seen, with a cell more on each side.
std::string draw_sight(const MapData& map, Cell from, std::span<const Cell> cells) {
  constexpr int kMostColumns = 400;
  const auto [left, right] = std::ranges::minmax(cells, {}, [](Cell cell) { return cell.col(); });
  if (right.col() - left.col() > kMostColumns) return "";
  const int top = from.row() - map.geometry().row_of(from);
  std::string text;
  for (int row = std::max(top, cells.front().row() - 1);
       row <= std::min(top + map.geometry().rows - 1, cells.back().row() + 1); ++row) {
    for (int col = std::max(0, left.col() - 1); col <= std::min(map.grid.cols() - 1, right.col() + 1); ++col) {
      const Cell cell(row, col);
      text += cell == from ? 'S' : !map.grid.open(cell) ? '#' : std::ranges::binary_search(cells, cell) ? '*' : '.';
    }
    text += '\n';
  }
  return text;
}

ExitStatus sight(const Arguments& arguments) {
  const std::optional<TypedPoint> point = arguments.point("--from");
  const std::optional<std::string> range = arguments.text("--range");
  const double distance = range ? read_number("range", *range) : kUnreachable;
  const Workbench bench = Workbench::open(arguments, 1);
  const Map map = bench.finder.map();
  if (!point && !map.start())
    throw Error(Code::kMissingPoint, "the map has no start to look from; pass --from ROW,COL");

  const Coordinates& coordinates = bench.context.coordinates;
  const Cell from = point ? coordinates.find(*point, "viewpoint") : map.start().value();
  const Sight seen = bench.finder.sight(from, range ? coordinates.to_cells(distance) : distance);
  if (!arguments.has("--json") && !seen.cells.empty())
    print(draw_sight(Inside::of(map), from, seen.cells), Stream::kError);
  std::string text;
  JsonWriter json(text);
  write_sight(json.begin_object(), bench.context, from, seen);
  json.end_object();
  print(text + '\n');
  warn_of(seen.warnings, bench.context.wording);
  return seen.cells.empty() ? kNotReached : kDone;
}

}  // namespace

Command sight_command() {
  const FlagGroup view{"The view (drawn on standard error, and as JSON on standard output)",
                       {{"--from", "ROW,COL", "instead of the map's S"},
                        {"--range", "R", "no further than this"},
                        coords_flag(),
                        {"--json", "", "the JSON alone"}}};
  return {
      "sight",
      "MAP",
      "give the cells that can be seen from one",
      {"gridpath sight maps/pocket.txt --range 12", "gridpath sight maps/rooms.map --from 9,30 --json | jq .visible"},
      {view, brief(world_flags(false)), reading_flags()},
      sight};
}

}  // namespace gridpath
