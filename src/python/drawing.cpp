// The part of `Finder` that draws what it has answered.

#include "planning/inside.hpp"
#include "python/finder.hpp"
#include "python/released.hpp"
#include "render/overlay.hpp"
#include "render/picture_file.hpp"

namespace gridpath::python {

Map Finder::map_as_at(uint64_t edits) const {
  Map now = map();
  if (edits == edits_begun_) return now;
  throw Error(Code::kMisuse, "the map has been edited since this answer; draw it before set(), or ask again");
}

/// Runs the search again. Since then `auto` may have changed solvers, and a timeout would strike elsewhere.
Scene Finder::scene_for(const RouteReply& reply, const Map& map, bool in_detail) const {
  const Answer& answer = reply.result;
  Query query = reply.query;
  if (query.timeout) query.timeout = kUnreachable;
  if (answer.status == Status::kBudget) query.max_expanded = answer.expanded;
  Options options = options_;
  options.index.clear();
  const std::optional<Pathfinder> stand_in = finder_ ? std::nullopt : std::optional(Pathfinder(map, options));
  const Pathfinder& finder = finder_ ? *finder_ : *stand_in;
  TracedRoute again = trace_route(finder, query, in_detail);
  if (again.answer.path != answer.path || again.answer.expanded != answer.expanded) {
    options.algo = answer.algo;
    options.heuristic = answer.heuristic;
    options.ties = answer.ties;
    options.weight = answer.weight;
    options.reopen = answer.reopened.has_value();
    again.trace = trace_route(Pathfinder(map, options), query, in_detail).trace;
  }
  again.answer = answer;
  return search_scene(std::move(again), reply.query, context_);
}

void Finder::draw(const RouteReply& reply, const std::string& path) {
  const Map map = map_as_at(reply.edits);
  note(released([&] {
    PictureFile file(path, PictureFile::kSearch);
    file.check_size(Inside::of(map).grid);
    return file.save(scene_for(reply, map, file.needs_detail(Inside::of(map).grid)));
  }));
}

void Finder::draw(const FieldReply& reply, const std::string& path) {
  const Map map = map_as_at(reply.edits);
  const Field field = released([&] { return save_field(Pathfinder(map, options_), reply.query, path); });
  note(field.warnings());
}

void Finder::draw(const PlanReply& reply, const std::string& path) {
  const Map map = map_as_at(reply.edits);
  note(released([&] { return save_plan(Pathfinder(map, options_), reply.query, reply.result, path); }));
}

std::string Finder::overlay(const RouteReply& reply) const {
  const Map map = map_as_at(reply.edits);
  const Released from_python;
  return draw_overlay(scene_for(reply, map, false), {.wording = context_.wording});
}

}  // namespace gridpath::python
