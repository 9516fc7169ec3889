#include "protocol/judgement_json.hpp"

namespace gridpath {

Judgement judge_line(const Pathfinder& finder, const RouteToJudge& asked) {
  const auto& [path, cost, line, line_cost] = asked.claim;
  const auto held_to = [](Judgement judgement, std::optional<double> claimed) {
    if (judgement.fault || !judgement.cost || !claimed || is_about(*claimed, *judgement.cost)) return judgement;
    judgement.fault = {Code::kWrongAnswer,
                       fmt::format("the route costs {:.9g}, not the {} that the line says", *judgement.cost, *claimed)};
    return judgement;
  };
  if (!line) return held_to(finder.judge(asked.query, path), cost);
  if (path.empty()) return held_to(finder.judge_line(asked.query, *line), line_cost);

  Query of_steps = asked.query;
  of_steps.anchor.clear();
  Judgement steps = finder.judge(of_steps, path);
  if (!steps.legal) return steps;
  try {
    const Judgement whole = finder.judge_line(asked.query, *line);
    const bool is_of_steps = cost && steps.cost && is_about(*cost, *steps.cost);
    return held_to(held_to(whole, line_cost), is_of_steps ? std::nullopt : cost);
  } catch (const Error& error) {
    if (error.code() != Code::kUnsupported) throw;
    steps.warnings.push_back({Code::kIgnored,
                              "only the path was judged, and not the waypoints, as the shortest line is not known here",
                              {{"option", "waypoints"}}});
    return held_to(steps, cost);
  }
}

void write_judgement(JsonWriter& json, const StatsContext& context, const Judgement& judgement) {
  json.member("schema", kStatsSchema).member("status", "judged").member("legal", judgement.legal);
  json.member("illegal_step", judgement.illegal_step);
  json.member("fault", judgement.fault ? std::optional(judgement.fault->text(context.wording)) : std::nullopt);
  json.member("cost", judgement.cost).member("optimal_cost", judgement.optimal_cost).member("excess", judgement.excess);
  if (!judgement.warnings.empty()) write_warnings(json, context, judgement.warnings);
}

}  // namespace gridpath
