#include <numeric>

#include "cli/action_log.hpp"
#include "cli/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "experiment/task_feed.hpp"
#include "planning/inside.hpp"
#include "support/numbers.hpp"

namespace gridpath {
namespace {

Fleet fleet_of(const Workbench& bench, const TaskFile& robots, std::optional<size_t> count, FleetQuery& query) try {
  if (count > robots.tasks.size())
    throw Error(Code::kBadValue,
                fmt::format("the file has only {}; ask for no more", counted(robots.tasks.size(), "robot")));
  for (const Task& robot : std::span(robots.tasks).first(count.value_or(robots.tasks.size())))
    query.starts.push_back(robot.cells.front());
  return bench.finder.fleet(query);
} catch (const Error& error) {
  const auto robot = error.notice().facts.find("agent");
  const size_t line = robot == error.notice().facts.end() ? 0 : robots.lines[parse_integer(robot->second).value()];
  if (line == 0 && error.code() != Code::kBadValue) throw;
  throw Error(error.code(), placed(error.notice(), {robots.name, line}).text(bench.context.wording));
}

/// Returns the status. Without a number of steps, it also ends when no task has been done for very long.
std::string_view run_fleet(TaskFeed& feed, const Fleet& fleet, std::optional<int64_t> steps, int64_t patience,
                           const Wording& wording, std::optional<ActionLog>& log) {
  const GentleInterrupt interrupt;
  ProgressBar bar("running");
  size_t told = 0;
  for (int64_t last_done = 0;;) {
    if (told < feed.warnings.size()) bar.clear();
    warn_of(std::span(feed.warnings).subspan(std::exchange(told, feed.warnings.size())), wording);
    if (steps ? fleet.steps() == steps : feed.is_done()) return "done";
    if (GentleInterrupt::has_come()) return "interrupted";
    if (!steps && fleet.steps() - last_done > patience) return "stuck";
    bar.show(steps ? std::optional(static_cast<double>(fleet.steps()) / static_cast<double>(*steps)) : std::nullopt,
             fmt::format("step {}, {} done", grouped(fleet.steps()), grouped(fleet.tasks_done())));
    const FleetStep step = feed.step();
    if (!step.done.empty()) last_done = fleet.steps();
    if (log) log->add(step.actions);
  }
}

/// More steps than any one task should take.
int64_t patience_for(const TaskFile& file, const Grid& grid) {
  double longest = 0;
  for (const Task& task : file.tasks)
    longest = std::max(longest, std::accumulate(task.waits.begin(), task.waits.end(), 0.0) +
                                    static_cast<double>(task.cells.size()) *
                                        std::min(20'000.0, 5000 + 4.0 * static_cast<double>(grid.open_cells())));
  return static_cast<int64_t>(std::min(longest, 1e18));
}

ExitStatus keep_fleet_working(const Arguments& typed) {
  if (typed.operands().size() == 2)
    throw Error(Code::kBadValue, "TASKS is missing; give a map, its robots and their tasks");
  const auto league =
      typed.operands().size() == 1 ? std::optional<LeagueProblem>(typed.operands().front()) : std::nullopt;
  Arguments arguments = league ? typed.with_operands(league->files) : typed;
  // The league's maps mark their stations so.
  if (arguments.operands().front().ends_with(".map") && !arguments.has("--legend"))
    arguments = arguments.with("--legend", "E=floor");
  if (std::ranges::count(arguments.operands(), "-") > 1)
    throw Error(Code::kBadValue, "only one of the files can be standard input; put the others in files");
  const std::vector<Setting> settings = read_settings(arguments, rows_of<FleetQuery>());
  const std::optional<int64_t> steps = arguments.integer("--steps", 0);
  const std::optional<size_t> count =
      arguments.has("--count") || !league ? std::optional<size_t>(arguments.integer("--count", 1)) : league->team_size;
  const auto picture = open_picture(arguments, PictureFile::kPlan);

  const Workbench bench = Workbench::open(arguments.with("--algo", "auto"), 1);
  const Map map = bench.finder.map();
  const Grid& grid = Inside::of(map).grid;
  if (picture) picture->check_size(grid);
  auto query = bench.query_from<FleetQuery>(settings);
  query.turning = query.turning || league;
  query.record = static_cast<bool>(picture);
  if (league && league->is_round_robin && !arguments.has("--assign")) query.assign = "fixed";
  const bool is_fixed = query.assign == "fixed";
  const TaskFile robots(arguments.operands()[1], grid, bench.context.coordinates, true);
  const TaskFile tasks(arguments.operands()[2], grid, bench.context.coordinates, false);
  const Stopwatch clock;
  Fleet fleet = fleet_of(bench, robots, count, query);
  TaskFeed feed(tasks, fleet, {is_fixed, steps && (is_fixed || league), league ? league->open_tasks : SIZE_MAX});

  const bool for_person = !arguments.has("--json") && is_terminal(Stream::kOutput);
  std::optional<ActionLog> log;
  if (!for_person) log.emplace(query.starts.size());
  const std::string_view status = run_fleet(feed, fleet, steps, patience_for(tasks, grid), bench.context.wording, log);

  std::string text;
  JsonWriter json(text, for_person ? 1 : 0);
  write_map(json.begin_object(), bench.context);
  json.member("coords", bench.context.coordinates.name())
      .member("robots", query.starts.size())
      .member("turning", query.turning);
  json.member("assign", query.assign).member("step_time", query.step_time).member("seed", query.seed);
  json.member("status", status).member("steps", fleet.steps()).member("tasks_done", fleet.tasks_done());
  json.member("throughput",
              static_cast<double>(fleet.tasks_done()) / static_cast<double>(std::max<int64_t>(fleet.steps(), 1)));
  json.member("tasks_open", fleet.tasks_open())
      .list("unreachable", feed.unreachable)
      .member("search_us", clock.microseconds());
  write_warnings(json, bench.context, feed.warnings);
  if (log) {
    json.key("actions").begin_array();
    print(std::exchange(text, {}));
    log->print_by_robot();
    json.end_array();
  }
  json.end_object();
  print(text += '\n');
  if (status == "stuck")
    warn(
        "no task has been done for thousands of steps, so the run was ended; the robots may have no room to pass one "
        "another");
  if (picture) warn_of(picture->save(fleet_scene(fleet, bench.context, picture->moves())));
  if (for_person) note("--json gives the actions, and --picture run.html plays them");
  return status == "stuck" || !feed.unreachable.empty() ? kNotReached : kDone;
}

}  // namespace

Command fleet_command() {
  Flag jobs = jobs_flag();
  jobs.help = "threads; default every core";
  FlagGroup running{"ROBOTS and TASKS have a point on each line; or give one League of Robot Runners problem",
                    flags_for(rows_of<FleetQuery>(), {"radius", "unit_size"})};
  running.flags.insert(running.flags.begin(),
                       {"--steps", "N", "how long to run; by default, until the tasks are done"});
  running.flags.insert(running.flags.end(), {{"--count", "N", "only the first N robots"}, jobs, coords_flag()});
  const FlagGroup output{
      "Output",
      {{"--json", "", "the run on one line, with its actions, as it is in a pipe"},
       {"--no-path", "", "changes nothing, as a run has actions and no paths"},
       {"--picture", "FILE", "play the run as .html, or draw its traffic and waiting as .png or .svg"}}};
  return {"fleet",
          "MAP [ROBOTS] [TASKS]",
          "keep robots working through a stream of tasks",
          {"gridpath fleet maps/warehouse.txt maps/warehouse.robots.jsonl maps/warehouse.tasks.jsonl --turning"},
          {running, output, brief(world_flags()), reading_flags()},
          keep_fleet_working};
}

}  // namespace gridpath
