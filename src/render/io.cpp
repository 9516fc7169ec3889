// The part of gridpath/io.hpp that writes and draws answers.

#include "gridpath/io.hpp"

#include "planning/inside.hpp"
#include "planning/planner.hpp"
#include "render/overlay.hpp"
#include "render/pages.hpp"
#include "render/picture_file.hpp"

namespace gridpath {
namespace {

StatsContext context_of(const Pathfinder& finder) {
  const Map map = finder.map();
  const MapData& data = Inside::of(map);
  return {data, {data.grid, data.frame, Coords::kRowCol}, Inside::of(finder).rules()};
}

}  // namespace

std::string to_json(const Pathfinder& finder, const Answer& answer) {
  std::string text;
  JsonWriter json(text);
  write_stats(json.begin_object(), context_of(finder), answer);
  json.end_object();
  return text;
}

std::string overlay(const Pathfinder& finder, const Query& query) {
  const Map map = finder.map();
  return draw_overlay(scene_of(map, query, watch(finder, query, false)), {});
}

Answer save_picture(const Pathfinder& finder, const Query& query, const std::string& path) {
  PictureFile file(path, true);
  const Map map = finder.map();
  if (file.is_replay()) check_replay_size(Inside::of(map).grid);
  Scene scene = scene_of(map, query, watch(finder, query, file.is_replay()));
  const std::vector<Notice> warnings = file.save(scene);
  Answer answer = std::move(scene.panels.front().answer);
  answer.warnings.insert(answer.warnings.end(), warnings.begin(), warnings.end());
  return answer;
}

Field save_field_picture(const Pathfinder& finder, const FieldQuery& query, const std::string& path) {
  PictureFile file(path, false);
  const auto grid = Inside::of(finder).grid();
  Field field = finder.field(query);
  for (Notice& warning : file.save(draw_field({field, query, *grid, context_of(finder)})))
    Inside::warnings(field).push_back(std::move(warning));
  return field;
}

}  // namespace gridpath
