#include "protocol/typed_query.hpp"

#include <fmt/format.h>

namespace gridpath {
namespace {

Error missing_point(const MapData& map, std::string_view what, char mark) {
  const std::string other = !map.frame.world ? fmt::format(", or mark a cell {} in a typed map", mark)
                            : map.frame.world->y_is_up()
                                ? phrase(", or X,Y in {} with `coords=world`",
                                         map.frame.world->unit == Frame::kMetres ? "metres" : "map coordinates")
                                : fmt::format(", or add an object named {} in Tiled", what);
  return error_at(
      {map.name}, Code::kMissingPoint,
      phrase("the map has no {0}; pass `{0}={2}ROW,COL`{1}", what, other, map.geometry().floors > 1 ? "FLOOR," : ""),
      {{"point", std::string(what)}});
}

}  // namespace

Coordinates TypedQuery::coordinates(const MapData& map) const try {
  return map.coordinates(coords);
} catch (const Error& error) {
  throw placed(error, {map.name});
}

Options in_cells(Options options, const Coordinates& coordinates) {
  options.radius = coordinates.to_cells(options.radius);
  options.wall_margin = coordinates.to_cells(options.wall_margin);
  return options;
}

std::span<const TypedPoint> TypedQuery::points(std::string_view option) const {
  const Setting* const setting = find_setting(settings, option);
  return setting != nullptr ? setting->points : std::span<const TypedPoint>();
}

Query TypedQuery::without_points() const {
  Query query;
  for (const Setting& setting : settings) {
    for (const std::string& text : setting.texts) find_option(query_options<Query>(), setting.name).set(query, text);
  }
  return query;
}

Query TypedQuery::on(const MapData& map) const try {
  Query query{map.marks.start.value_or(Cell(0, 0)), map.marks.goals};
  apply_settings(settings, coordinates(map), query);
  return query;
} catch (const Error& error) {
  throw placed(error, {map.name});
}

void TypedQuery::require_start(const MapData& map) const {
  if (!has_start(map)) throw map.marks.second_start ? Error(*map.marks.second_start) : missing_point(map, "start", 'S');
}

void TypedQuery::require_goal(const MapData& map) const {
  if (points("goal").empty() && map.marks.goals.empty()) throw missing_point(map, "goal", 'G');
}

}  // namespace gridpath
