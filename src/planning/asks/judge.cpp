#include "planning/asks/asks.hpp"
#include "planning/audit.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"
#include "planning/query_options.hpp"
#include "planning/route/stages.hpp"

namespace gridpath {
namespace {

/// Nothing where there is no route.
std::optional<double> find_optimum(const LockedEngine& engine, const Query& task, bool by_own_solver, bool is_line) {
  RouteSolution best;
  Leg leg = leg_of(task, engine->map().map().geometry());
  if (by_own_solver) {
    engine.prepare();
    auto searcher = engine->take_searcher();
    best = solve_in_order({*engine, task, *engine->choice().solver, engine->promise(), *searcher}, std::move(leg));
    engine->give_back(std::move(searcher));
  } else {
    best = solve_in_order(ExactSearch(*engine, is_line).context(task), std::move(leg));
  }
  if (best.status != Status::kFound) return std::nullopt;
  if (best.bound == 1) return best.measured(engine->map().world()).cost;
  throw Error(Code::kUnsupported,
              phrase("the route cannot be held against the optimum: {}; give its points in order, with `via`",
                     best.excess_cause.value().pattern),
              {{"option", task.any_order ? "any_order" : "all_goals"}});
}

/// Where the goal is out of reach, a right route ends on one of the cells nearest to it.
void aim_at_nearest(const FittedMap& map, Query& task) {
  if (!task.nearest || !map.grid().open(task.start)) return;
  std::optional<Leg> instead =
      nearest_reachable(leg_of(task, map.map().geometry()), map.world(), map.components().get());
  if (!instead) return;
  task.goals = std::move(instead->goals);
  task.via = std::move(instead->via);
  task.within = 0;
  task.goal_costs.clear();
  task.goal_heading.clear();
}

/// For a path of cells, or a line of waypoints.
template <class Place>
Judgement judge(Engines& engines, const Query& query, std::span<const Place> path) {
  constexpr bool kIsLine = std::is_same_v<Place, Waypoint>;
  const SolverInfo& own = *engines.choice().solver;
  const bool by_own_solver = kIsLine ? own.course == Course::kLine && query.avoid.empty() : !own.when_tuned.empty();
  const LockedEngine engine(engines, query, by_own_solver ? Need::kBestSolver : Need::kMap);
  const FittedMap& map = engine->map();
  std::vector<Notice> warnings;
  engine.add_warnings(warnings);
  Query task = judged_part(query, warnings);
  check_query(task, map);
  check_conflicts(kForJudge, {engine.options(), map, &task}, warnings);
  check_conflicts(kIsLine ? kForLine : kForSteps, {engine.options(), map, &task}, warnings);
  if (const unsigned unfit = kIsLine ? features_of(map.world()) & ~find_solver("taut").supports : 0)
    throw Error(
        Code::kUnsupported,
        fmt::format("waypoints cannot be judged with {}, where the shortest line is not known; give the path of cells",
                    features_in_words(unfit)));
  if (task.in_sight && task.within > 0) task = GoalsInSight(engine, task, warnings).query;
  const bool may_skip_stops = task.nearest && (task.any_order || task.all_goals);
  if (!may_skip_stops) aim_at_nearest(map, task);
  task.nearest = false;

  const std::optional<double> optimum = find_optimum(engine, task, by_own_solver, kIsLine);
  if (may_skip_stops && !optimum) {
    throw Error(Code::kUnsupported,
                phrase("the route cannot be held against an optimum, as `nearest` leaves out some of its points; name "
                       "only those that it can pass"),
                {{"option", "nearest"}});
  }
  Judgement judgement{.legal = true};
  if (!path.empty()) {
    judgement = walk(map.world(), task, path, true);
  } else if (optimum) {
    judgement = {.fault = Notice{Code::kWrongAnswer, "the path is empty, but there is a route"}};
  }
  judgement.optimal_cost = optimum;
  if (judgement.cost && optimum)
    judgement.excess = *judgement.cost > *optimum + std::abs(*optimum) * 1e-9 ? *judgement.cost - *optimum : 0;
  judgement.warnings = std::move(warnings);
  return judgement;
}

}  // namespace

Judgement ask_judge(Engines& engines, const Query& query, std::span<const Cell> path) {
  return judge(engines, query, path);
}
Judgement ask_judge(Engines& engines, const Query& query, std::span<const Waypoint> line) {
  return judge(engines, query, line);
}

}  // namespace gridpath
