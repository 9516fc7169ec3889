// The part of gridpath/io.hpp that writes and draws answers.

#include "gridpath/io.hpp"

#include <filesystem>

#include "planning/asks/asks.hpp"
#include "planning/checks.hpp"
#include "planning/inside.hpp"
#include "planning/options.hpp"
#include "protocol/geojson.hpp"
#include "render/overlay.hpp"
#include "render/picture_file.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

StatsContext context_of(const Pathfinder& finder, const Map& map) {
  const MapData& data = Inside::of(map);
  return {data, data.coordinates(), Inside::of(finder).rules()};
}

}  // namespace

std::string to_json(const Pathfinder& finder, const Answer& answer) {
  std::string text;
  JsonWriter json(text);
  write_stats(json.begin_object(), context_of(finder, finder.map()), answer);
  json.end_object();
  return text;
}

std::string to_geojson(const Pathfinder& finder, const Answer& answer) {
  return as_geojson(context_of(finder, finder.map()), answer);
}

std::string overlay(const Pathfinder& finder, const Query& query) {
  TracedRoute traced = trace_route(finder, query, false);
  const StatsContext context = context_of(finder, traced.snapshot.map);
  return draw_overlay(search_scene(std::move(traced), query, context), {});
}

Answer save_picture(const Pathfinder& finder, const Query& query, const std::string& path) {
  PictureFile file(path, PictureFile::kSearch);
  file.check_size(Inside::of(finder.map()).grid);
  TracedRoute traced = trace_route(finder, query, file.needs_detail(Inside::of(finder.map()).grid));
  Answer answer = traced.answer;
  const StatsContext context = context_of(finder, traced.snapshot.map);
  std::ranges::move(file.save(search_scene(std::move(traced), query, context)), std::back_inserter(answer.warnings));
  return answer;
}

std::vector<Notice> save_plan(const Pathfinder& finder, const AgentsQuery& query, const AgentsPlan& plan,
                              const std::string& path) {
  const Map map = finder.map();
  const Grid& grid = Inside::of(map).grid;
  const auto require_all_on_map = [&](std::span<const Cell> cells) {
    if (cells.empty()) throw Error(Code::kMisuse, "this is no plan that a pathfinder made; pass one as it came");
    for (const Cell cell : cells) require_on_map(cell, grid.rows(), grid.cols(), "plan's cell");
  };
  std::ranges::for_each(plan.paths, require_all_on_map);
  std::ranges::for_each(std::array{query.starts, query.goals}, require_all_on_map);
  PictureFile file(path, PictureFile::kPlan);
  file.check_size(grid);
  return file.save(plan_scene(finder, query, context_of(finder, map), plan));
}

std::vector<Notice> save_run(const Fleet& fleet, const std::string& path) {
  const Snapshot& snapshot = Inside::record_of(fleet).snapshot;
  const MapData& data = Inside::of(snapshot.map);
  PictureFile file(path, PictureFile::kPlan);
  file.check_size(data.grid);
  return file.save(fleet_scene(fleet, {data, data.coordinates(), rules_of(snapshot.options)}, file.moves()));
}

Field save_field(const Pathfinder& finder, const FieldQuery& query, const std::string& path) {
  auto [field, snapshot] = field_on_snapshot(finder, query);
  const StatsContext context = context_of(finder, snapshot.map);
  const FieldReport report{field, query, Inside::of(snapshot.map), *snapshot.grid, context};
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  const auto format =
      std::ranges::find(field_formats(), extension == ".tiff" ? ".tif" : extension, &FieldFormat::extension);
  if (format == field_formats().end()) {
    if (extension != ".png" && extension != ".svg") {
      std::string known;
      for (const FieldFormat& other : field_formats()) known += fmt::format("{}, ", other.extension);
      throw error_at({path}, Code::kUnknownFormat,
                     fmt::format("a field cannot be this kind of file; end its name in {}.png or .svg", known));
    }
    const Query unit{.radius = query.radius, .unit_size = query.unit_size, .terrain = query.terrain};
    std::ranges::move(PictureFile(path, PictureFile::kField).save(draw_field({snapshot, unit, context}, report)),
                      std::back_inserter(Inside::warnings(field)));
  } else {
    OutputFile file(path);
    format->write(report, [&](std::string_view piece) { file.write(piece); });
    file.commit();
    std::ranges::move(keep_crs(format->name, path, report.map.frame), std::back_inserter(Inside::warnings(field)));
  }
  return std::move(field);
}

}  // namespace gridpath
