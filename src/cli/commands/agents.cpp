#include "cli/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "formats/agents_file.hpp"
#include "planning/inside.hpp"
#include "protocol/agents_json.hpp"
#include "support/numbers.hpp"

namespace gridpath {
namespace {

enum class PlanFormat : uint8_t { kJson, kVisualizer };
constexpr std::array<std::string_view, 2> kPlanFormatNames{"json", "visualizer"};

AgentsPlan plan_in_view(const Pathfinder& finder, const AgentsQuery& query) {
  const GentleInterrupt interrupt;
  const Stopwatch clock;
  ProgressBar bar("planning");
  return finder.agents(query, [&](std::optional<int64_t> cost, int64_t bound) {
    bar.show(query.time_limit > 0 ? std::optional(clock.seconds() / query.time_limit) : std::nullopt,
             fmt::format("{}, bound {}", cost ? "cost " + grouped(*cost) : "no plan yet", grouped(bound)));
    return !GentleInterrupt::has_come();
  });
}

ExitStatus plan_for_agents(const Arguments& arguments) {
  const auto format = arguments.choice<PlanFormat>("--format", kPlanFormatNames);
  if (format == PlanFormat::kVisualizer && arguments.has("--json"))
    throw Error(Code::kBadValue, "--json and --format disagree; keep one");
  if (std::ranges::count(arguments.operands(), "-") > 1)
    throw Error(Code::kBadValue, "the map and the agents cannot both be standard input; put one in a file");
  const std::vector<Setting> settings = read_settings(arguments, rows_of<AgentsQuery>());
  const std::optional<size_t> count = arguments.integer("--count", 1);
  const auto picture = open_picture(arguments, PictureFile::kPlan);

  Workbench bench = Workbench::open(arguments.with("--algo", "auto"), 1);
  const Map map = bench.finder.map();
  const Grid& grid = Inside::of(map).grid;
  if (picture) picture->check_size(grid);
  Team team{bench.query_from<AgentsQuery>(settings)};
  const AgentsFile file(arguments.operands()[1], grid, bench.context.coordinates, count, team);
  const AgentsQuery& query = team.query;
  AgentsPlan plan;
  try {
    plan = plan_in_view(bench.finder, query);
  } catch (const Error& error) {
    throw Error(error.code(), file.placed_at_agent(error.notice()).text(bench.context.wording));
  }
  for (Notice& warning : plan.warnings) warning = file.placed_at_agent(warning);

  const bool for_person = !format && !arguments.has("--json") && is_terminal(Stream::kOutput);
  if (format == PlanFormat::kVisualizer) {
    write_for_visualizer(plan, [](std::string_view line) { print(line); });
  } else {
    bench.context.with_path = bench.context.with_path && !for_person;
    std::string text;
    JsonWriter json(text, for_person ? 1 : 0);
    write_plan(json.begin_object(), bench.context, query, plan, team.ids);
    json.end_object();
    print(text += '\n');
  }
  warn_of(plan.warnings, bench.context.wording);
  if (picture) warn_of(picture->save(plan_scene(bench.finder, query, bench.context, plan)));
  if (for_person && plan.found()) note("--json gives the paths, and --picture plan.html plays them");
  return plan.found() ? kDone : kNotReached;
}

}  // namespace

Command agents_command() {
  Flag jobs = jobs_flag();
  jobs.help = "threads; default every core";
  FlagGroup planning{
      R"(AGENTS is a .scen file, the map's YAML again, or lines such as {"start": [0, 0], "goal": [2, 5]})",
      flags_for(rows_of<AgentsQuery>(), {"unit_size"})};
  planning.flags.insert(planning.flags.end(), {{"--count", "N", "only the first N agents"}, jobs, coords_flag()});
  const FlagGroup output{"Output",
                         {{"--json", "", "the plan on one line, as it is in a pipe"},
                          {"--no-path", "", "leave the paths out"},
                          {"--format", "NAME", "json (default), or visualizer: a line of (x,y) for each time step",
                           names(kPlanFormatNames)},
                          {"--picture", "FILE", "play the plan as .html, or draw the routes as .png or .svg"}}};
  return {"agents",
          "MAP AGENTS",
          "move many agents to their goals without a collision",
          {"gridpath agents maps/warehouse.txt maps/warehouse.agents.jsonl --picture plan.html",
           "gridpath agents maps/warehouse.txt maps/warehouse.agents.jsonl --count 8 --algo cbs",
           "gridpath agents maps/warehouse.txt maps/warehouse.agents.jsonl --time-limit 0.5 | jq .sum_of_costs"},
          {planning, output, world_flags(), reading_flags()},
          plan_for_agents};
}

}  // namespace gridpath
