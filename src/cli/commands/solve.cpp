#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "experiment/timing.hpp"
#include "planning/inside.hpp"
#include "protocol/geojson.hpp"
#include "render/advice.hpp"
#include "render/trace_text.hpp"
#include "solvers/registry.hpp"

namespace gridpath {
namespace {

/// For a person the stats are indented and leave out the path, which the overlay shows.
std::string stats_text(StatsContext context, const Answer& answer, bool for_person) {
  context.with_path = context.with_path && !for_person;
  std::string text;
  JsonWriter json(text, for_person ? 1 : 0);
  write_stats(json.begin_object(), context, answer);
  json.end_object();
  return text += '\n';
}

ExitStatus solve(const Arguments& arguments) {
  const bool as_features = wants_geojson(arguments);
  const bool stats_alone = arguments.has("--json") || arguments.has("--format");
  const bool overlay_alone = arguments.has("--overlay");
  if (stats_alone && overlay_alone)
    throw Error(Code::kBadValue, fmt::format("{} and --overlay each print one thing alone; give neither to get both",
                                             arguments.has("--json") ? "--json" : "--format"));
  const Stream overlay_stream = overlay_alone ? Stream::kOutput : Stream::kError;
  OverlayStyle style = overlay_style(arguments, overlay_stream);
  if (overlay_alone) style.width.reset();
  const auto picture = open_picture(arguments, PictureFile::kSearch);

  const Workbench bench = Workbench::open(arguments, 1);
  const Map map = bench.finder.map();
  const MapData& data = Inside::of(map);
  bench.typed.require_start(data);
  bench.typed.require_goal(data);
  const Query query = bench.typed.on(data);
  bench.finder.check(query);
  if (picture) picture->check_size(data.grid);
  bench.prepare();

  Answer answer;
  std::optional<Scene> scene;
  bool is_stack = false;
  if (picture || !stats_alone) {
    TracedRoute traced = with_progress(
        "searching", [&] { return trace_route(bench.finder, query, picture && picture->needs_detail(data.grid)); });
    answer = traced.answer;
    is_stack = traced.trace.is_stack;
    if (query.trace && !stats_alone)
      write_trace_table(traced.trace, answer, bench.context.coordinates, traced.snapshot.grid->cheapest(),
                        [](std::string_view row) { print(row); });
    scene = search_scene(std::move(traced), query, bench.context);
    if (!stats_alone) print(draw_overlay(*scene, style), overlay_stream);
  } else {
    with_progress("searching", [&] { bench.finder.route(query, answer); });
  }
  retime_if_short(bench.finder, query, answer);
  if (as_features) {
    print(as_geojson(bench.context, answer));
    warn_of(geojson_losses(bench.context));
  } else if (stats_alone || (!overlay_alone && !query.trace)) {
    print(stats_text(bench.context, answer, !stats_alone && is_terminal(Stream::kOutput)));
  }
  warn_of(answer.warnings, bench.context.wording);
  for (const std::string& sentence : outcome_in_words(bench.context, query, answer)) note(sentence);
  const bool takes_order = (find_solver(answer.algo).knobs & kOrderKnob) != 0;
  if (query.trace && !stats_alone && answer.order.empty() && takes_order && !is_stack)
    note("where the tie rule leaves a choice, this search takes the quickest; --order n,e,s,w makes it go by the book");
  // Last, so that the answer is out even if this fails.
  if (picture) warn_of(picture->save(scene.value()));
  return answer.found() ? kDone : kNotReached;
}

}  // namespace

Command solve_command() {
  const FlagGroup output{"Output (by default, the overlay on standard error and the stats on standard output)",
                         {
                             {"--json", "", "the stats alone, on one line"},
                             {"--overlay", "", "the overlay alone, full size, on standard output"},
                             query_flag("trace"),
                             {"--picture", "FILE", "draw the search as .png or .svg; or play it as .html or .gif"},
                         }};
  const FlagGroup details{
      "Printing", {{"--no-path", "", "leave the path out of the stats"}, route_format_flag(), colour_flag()}, true};
  return {"solve",
          "MAP",
          "find one route, draw it and print its stats; - reads standard input",
          {"gridpath --algo astar --heuristic octile maps/pocket.txt",
           "gridpath maps/maze.txt --start 2,0 --goal 8,22 --moves 4 --picture search.png | jq .cost"},
          {point_flags(), solver_flags(), movement_flags(), output, details, tuning_flags(), routing_flags(),
           world_flags(), reading_flags()},
          solve};
}

}  // namespace gridpath
