#include "experiment/question.hpp"

#include <fmt/format.h>

namespace gridpath {
namespace {

Error missing(const Map& map, std::string_view what, char mark) {
  const bool in_metres = map.frame.world && map.frame.world->metres;
  const std::string other = !map.frame.world ? fmt::format(", or mark a cell {} in a typed map", mark)
                            : in_metres      ? ", or X,Y in metres with --coords world"
                                             : fmt::format(", or add an object named {} in Tiled", what);
  return {{map.name}, fmt::format("the map has no {0}; pass --{0} ROW,COL{1}", what, other)};
}

}  // namespace

Coordinates Question::coordinates(const Map& map) const try {
  return {map.grid, map.frame, coords};
} catch (const Error& error) {
  throw error.at({map.name});
}

Footprint Question::footprint_in_cells(const Coordinates& coordinates) const {
  return {coordinates.to_cells(footprint.radius), coordinates.to_cells(footprint.wall_margin)};
}

Request Question::request(const Map& map) const try {
  const Coordinates frame = coordinates(map);
  Query query{start ? frame.to_cell(*start, "start") : map.marks.start.value_or(Cell(0, 0)),
              goals.empty() ? map.marks.goals : std::vector<Cell>{},
              frame.to_cells(within),
              {},
              budget};
  for (const Point& goal : goals) query.goals.push_back(frame.to_cell(goal, "goal"));
  for (const Point& point : via) query.via.push_back(frame.to_cell(point, "via point"));
  return {query, nearest, smooth, explain};
} catch (const Error& error) {
  throw error.at({map.name});
}

void Question::require_start(const Map& map) const {
  if (!has_start(map)) throw Error(map.marks.second_start.value_or(missing(map, "start", 'S')));
}

void Question::require_goal(const Map& map) const {
  if (goals.empty() && map.marks.goals.empty()) throw missing(map, "goal", 'G');
}

}  // namespace gridpath
