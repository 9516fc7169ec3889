#include "agents/agents.hpp"

#include <fmt/ranges.h>

#include "agents/best_plan.hpp"
#include "agents/check.hpp"
#include "agents/lacam/lacam.hpp"
#include "agents/lns/lns.hpp"
#include "agents/tables.hpp"
#include "support/error.hpp"

namespace gridpath::agents {
namespace {

constexpr size_t kMostNamed = 8;

std::vector<Notice> out_of_reach(const AgentsQuery& query, const Team& team) {
  std::vector<Notice> notices;
  size_t count = 0;
  for (size_t agent = 0; agent < team.size(); ++agent) {
    if (team[agent].alone() != kNoWay || ++count > kMostNamed) continue;
    notices.push_back(
        {Code::kNoRoute,
         fmt::format("agent {} has no route from {} to {}, even alone; move one of the two, or leave it out", agent,
                     mention(query.starts[agent]), mention(query.goals[agent])),
         {{"agent", std::to_string(agent)}}});
  }
  if (count > kMostNamed) notices.push_back({Code::kNoRoute, fmt::format("{} agents have no route in all", count)});
  return notices;
}

std::string why_it_stopped(Referee::Cause cause, bool is_cbs) {
  const std::string other = is_cbs ? phrase(", or use `algo=lacam`") : "";
  switch (cause) {
    case Referee::Cause::kTime: return phrase("no plan was found within the `time_limit`; give a longer one{}", other);
    case Referee::Cause::kWork:
      return phrase("no plan was found within the limit on work; give a `time_limit` to search for longer{}", other);
    case Referee::Cause::kMemory:
      return phrase("no plan was found within the limit of 1 GB for the search; plan for fewer agents{}",
                    is_cbs ? other : phrase(", or try another `seed`"));
    default: return "the search was stopped before it had a plan";
  }
}

Notice why_no_plan(const Outcome& outcome, Referee::Cause cause, bool is_cbs) {
  std::string text = outcome.is_impossible
                         ? "there is no plan: each agent has a route, but they have no room to pass one another"
                         : why_it_stopped(cause, is_cbs);
  const std::span late(outcome.stragglers);
  if (!late.empty()) {
    text += fmt::format(" ({} agent{} {}{})",
                        outcome.is_impossible || is_cbs ? "the trouble is with" : "at best, all arrived but",
                        late.size() > 1 ? "s" : "", fmt::join(late.first(std::min(late.size(), kMostNamed)), ", "),
                        late.size() > kMostNamed ? fmt::format(" and {} more", late.size() - kMostNamed) : "");
  }
  return {Code::kNoRoute, text};
}

void take_paths(const Roads& roads, std::vector<Path> paths, AgentsPlan& plan) {
  plan.status = Status::kFound;
  plan.sum_of_costs = sum_of_costs(paths);
  plan.makespan = 0;
  for (Path& path : paths) {
    plan.makespan = std::max<int64_t>(*plan.makespan, cost_of(path));
    std::ranges::transform(path, plan.paths.emplace_back(path.size()).begin(),
                           [&](Vertex vertex) { return roads.cell(vertex); });
    path = Path();
  }
  const bool is_optimal = plan.sum_of_costs == plan.lower_bound;
  plan.guarantee = is_optimal ? Guarantee::kOptimal : Guarantee::kBounded;
  plan.bound = is_optimal ? 1 : static_cast<double>(*plan.sum_of_costs) / static_cast<double>(*plan.lower_bound);
}

/// A first plan, and then a better one. For a tiny team it is the best, if that takes only a small part of the time.
Outcome find_good_plan(const Team& team, const AgentsQuery& query, unsigned threads, Referee& referee,
                       AgentsPlan& plan) {
  constexpr double kWorkASecond = 4e6;
  Outcome outcome;
  const auto find_first = [&] {
    outcome = plan_by_lacam(team, query.seed, referee);
    if (outcome.paths.empty()) return;
    plan.first_plan_us = referee.microseconds();
    referee.report_cost(sum_of_costs(outcome.paths));
  };
  if (team.size() <= kMostInJointSearch) {
    const auto work = static_cast<uint64_t>(std::clamp(kWorkASecond * query.time_limit, 1e6, 1e8));
    referee.allow(work);
    find_first();
    if (outcome.is_impossible || (outcome.is_settled() && sum_of_costs(outcome.paths) == team.cost_alone()))
      return outcome;
    // With no plan in hand, it is worth more to learn whether there is one.
    if (Outcome best = find_best_plan(team, outcome.is_settled() ? work : 16 * work, referee); best.is_settled())
      return best;
    referee.allow_all();
  }
  if (!outcome.is_settled() && !referee.is_over()) find_first();
  if (query.time_limit > 0 && !outcome.paths.empty()) improve(team, outcome.paths, query.seed, threads, referee);
  return outcome;
}

void search(const World& world, const AgentsQuery& query, unsigned threads, Referee& referee, AgentsPlan& plan) {
  const Roads roads(world);
  Team team{roads, {}};
  for (size_t agent = 0; agent < query.starts.size(); ++agent)
    team.errands.push_back({roads.vertex(query.starts[agent]), roads.vertex(query.goals[agent])});
  const Tables tables(team, threads, referee);
  plan.warnings = out_of_reach(query, team);
  if (!plan.warnings.empty()) return;
  if (const auto far = std::ranges::find(team.errands, kLastTime, &Errand::alone); far != team.errands.end()) {
    throw Error(
        Code::kOverLimit,
        fmt::format("agent {} is over the limit of 65,000 steps from its goal; plan a part of the way at a time",
                    far - team.errands.begin()),
        {{"agent", std::to_string(far - team.errands.begin())}});
  }

  const bool is_cbs = plan.algo == "cbs";
  Outcome outcome;
  referee.report_bound(team.cost_alone());
  if (referee.cause() == Referee::Cause::kNone)
    outcome =
        is_cbs ? find_best_plan(team, UINT64_MAX / 4, referee) : find_good_plan(team, query, threads, referee, plan);
  if (!outcome.is_impossible) {
    plan.status = Status::kBudget;
    plan.lower_bound = referee.lower_bound();
  }
  if (outcome.paths.size() < team.size()) return plan.warnings.push_back(why_no_plan(outcome, referee.cause(), is_cbs));
  if (!plan.first_plan_us) plan.first_plan_us = referee.microseconds();
  take_paths(roads, std::move(outcome.paths), plan);
}

}  // namespace

AgentsPlan plan(const World& world, const AgentsQuery& query, unsigned threads, const AgentsProgress& progress) {
  Referee referee(query.time_limit, progress);
  AgentsPlan plan{.algo = kPlannerNames[query.algo == "cbs" ? 1 : 0]};
  search(world, query, threads, referee, plan);
  if (const auto fault = plan.found() ? find_fault(world, query, plan) : std::nullopt) {
    throw Error(
        Code::kWrongAnswer,
        fmt::format("the plan failed its check, and was withheld: {}; please report this as a bug, and try another {}",
                    *fault, phrase("`seed`")));
  }
  plan.search_us = referee.microseconds();
  return plan;
}

}  // namespace gridpath::agents
