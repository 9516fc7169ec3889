#include "protocol/judgement_json.hpp"

namespace gridpath {

Judgement judge_line(const Pathfinder& finder, const RouteToJudge& asked) {
  const Claim& claim = asked.claim;
  Judgement judgement = finder.judge(asked.query, claim.path);
  if (judgement.fault || !judgement.cost || !claim.cost || is_about(*claim.cost, *judgement.cost)) return judgement;
  judgement.fault = {Code::kWrongAnswer, fmt::format("the route costs {:.9g}, not the {} that the line says",
                                                     *judgement.cost, *claim.cost)};
  return judgement;
}

void write_judgement(JsonWriter& json, const StatsContext& context, const Judgement& judgement) {
  json.member("schema", kStatsSchema).member("status", "judged").member("legal", judgement.legal);
  json.member("illegal_step", judgement.illegal_step);
  json.member("fault", judgement.fault ? std::optional(judgement.fault->text(context.wording)) : std::nullopt);
  json.member("cost", judgement.cost).member("optimal_cost", judgement.optimal_cost).member("excess", judgement.excess);
  if (!judgement.warnings.empty()) write_warnings(json, context, judgement.warnings);
}

}  // namespace gridpath
