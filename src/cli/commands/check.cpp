#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "experiment/verdict.hpp"
#include "formats/input_file.hpp"
#include "planning/inside.hpp"
#include "protocol/judgement_json.hpp"
#include "support/numbers.hpp"

namespace gridpath {
namespace {

std::string judgement_in_words(const Judgement& judgement, const Wording& wording) {
  const std::string optimum =
      judgement.optimal_cost ? "the optimum is " + short_number(*judgement.optimal_cost) : "there is no route";
  if (!judgement.legal)
    return fmt::format("ILLEGAL: {}{}", judgement.fault->text(wording), judgement.optimal_cost ? "; " + optimum : "");
  if (!judgement.cost) return "right: there is no route";
  std::string words = "legal, cost " + short_number(*judgement.cost);
  if (judgement.excess == 0) {
    words += ", optimal";
  } else {
    words += fmt::format(", {} over the optimum of {}", short_number(*judgement.excess),
                         short_number(*judgement.optimal_cost));
    if (judgement.optimal_cost > 0)
      words += fmt::format(" ({})", excess_in_words(*judgement.cost / *judgement.optimal_cost));
  }
  return judgement.fault ? fmt::format("{}; WRONG COST: {}", words, judgement.fault->text(wording)) : words;
}

ExitStatus check_routes(const Arguments& arguments) {
  if (std::ranges::count(arguments.operands(), "-") > 1)
    throw Error(Code::kBadValue, "the map and the routes cannot both be standard input; put one in a file");
  LineReader reader(arguments.operands()[1]);
  const Workbench bench = Workbench::open(arguments.with("--algo", "auto"), reader.estimate_lines().value_or(1));
  const Map map = bench.finder.map();
  const QueryDefaults defaults{bench.typed.on(Inside::of(map)), bench.typed.has_start(Inside::of(map)),
                               bench.typed.names_an_end()};
  const StatsContext& context = bench.context;
  const bool as_json = arguments.has("--json");
  size_t routes = 0;
  size_t faults = 0;
  size_t errors = 0;
  SaidOnce said;
  for (const Notice& warning : map.warnings()) said.say(warning.text(context.wording));
  while (const auto text = reader.next()) {
    if (trim(*text).empty()) continue;
    QueryLine line;
    std::string out;
    JsonWriter json(out);
    json.begin_object();
    try {
      parse_route_line(*text, reader.place(), context.coordinates, defaults, line);
      Judgement judgement = judge_line(bench.finder, std::get<RouteToJudge>(line.asked));
      judgement.warnings.insert(judgement.warnings.begin(), line.warnings.begin(), line.warnings.end());
      for (const Notice& warning : judgement.warnings) said.say(warning.text(context.wording));
      ++routes;
      faults += judgement.fault ? 1 : 0;
      write_judgement(json, context, judgement);
      if (!as_json)
        print(fmt::format("line {}{}: {}\n", reader.place().line, line.id.empty() ? "" : ", id " + line.id,
                          judgement_in_words(judgement, context.wording)));
    } catch (const Error& error) {
      ++errors;
      const std::string message = placed(error.notice(), reader.place()).text(context.wording);
      said.say(message, report_error);
      json.member("schema", kStatsSchema)
          .member("status", "error")
          .member("error", message)
          .member("code", name_of(error.code()));
    }
    json.member("line", reader.place().line);
    if (!line.id.empty()) json.key("id").raw(line.id);
    json.end_object();
    if (as_json) print(out + '\n');
  }
  if (routes + errors == 0)
    throw error_at({reader.file().name()}, Code::kBadLine,
                   R"(the file has no routes; give each a line, such as {"path": [[0, 0], [0, 1]]})");
  if (!as_json && routes + errors > 1)
    print(fmt::format("{} of {} passed{}\n", routes - faults, counted(routes + errors, "route"),
                      errors > 0 ? fmt::format("; {} could not be read", errors) : ""));
  return errors > 0 ? kBadInput : faults > 0 ? kNotReached : kDone;
}

}  // namespace

Command check_command() {
  const FlagGroup output{R"(ROUTES has lines such as {"start": [0, 0], "goal": [0, 1], "path": [[0, 0], [0, 1]]})",
                         {{"--json", "", "a JSON line for each route"}}};
  std::vector<const Option*> rows = rows_of<Query>();
  std::erase_if(rows, [](const Option* row) { return !row->is(Option::kJudged); });
  FlagGroup routing{"Routing", flags_for(rows, {"start", "goal", "escape"}), true};
  routing.flags.insert(routing.flags.end(), {option_flag("wall_margin"), option_flag("turn_cost")});
  return {"check",
          "MAP ROUTES",
          "judge your own routes: each step, the true cost and the excess",
          {"gridpath maps/pocket.txt --algo greedy --json | gridpath check maps/pocket.txt -",
           R"(echo '{"goal": [0, 2], "path": [[0, 0], [0, 1], [0, 2]]}' | gridpath check maps/warehouse.txt -)"},
          {output, point_flags(), movement_flags(), routing, world_flags(), reading_flags()},
          check_routes};
}

}  // namespace gridpath
