#include "grid/segment.hpp"
#include "planning/asks/asks.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"
#include "planning/route/estimates.hpp"
#include "planning/route/explain.hpp"
#include "search/open_list_view.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

void require_avoiding(const SolverChoice& choice) {
  require_support(*choice.solver, kAvoiding);
  if (choice.tuning.heuristic != Heuristic::kLandmarks) return;
  throw Error(Code::kUnsupported, phrase("landmarks do not support `avoid`; use another `heuristic`"),
              {{"lacks", "avoid"}});
}

/// The route after any way out, as far as the query wants it.
void write_route(const Query& query, const RouteSolution& solution, const World& world, Answer& answer) {
  const Route& route = solution.route;
  const Route& way = solution.way_out.cells;
  RouteMeasure whole = solution.measured(world);
  answer.path.clear();
  answer.escape_steps = 0;
  if (!way.empty() && !route.empty()) {
    const RouteMeasure& out = solution.way_out.measured;
    answer.path.assign(way.begin(), way.end() - 1);
    answer.escape_steps = out.steps;
    // With turn costs, the leg has the heading of the way out, and so has counted this turn.
    if (route.size() > 1 && world.rules().turn_cost == 0) {
      const Direction before = world.geometry().direction_to(answer.path.back(), route[0]);
      const Direction after = world.geometry().direction_to(route[0], route[1]);
      if (before != after && before != kNoDirection && after != kNoDirection) ++whole.turns;
    }
    for (size_t& step : whole.link_steps) step += out.steps;
    whole.link_steps.insert(whole.link_steps.begin(), out.link_steps.begin(), out.link_steps.end());
    whole.cost += out.cost;
    whole.length += out.length;
    whole.steps += out.steps;
    whole.turns += out.turns;
  }
  answer.path.insert(answer.path.end(), route.begin(), route.end());
  answer.length_m.reset();
  if (const Topography& land = world.topography(); land.metres && !route.empty())
    answer.length_m =
        land.has_one_scale() ? whole.length * land.metres_at(0, 0) : metres_along(answer.path, whole.link_steps, land);
  if (query.path_limit && whole.steps > *query.path_limit) {
    answer.path.resize(*query.path_limit + 1);
    std::erase_if(whole.link_steps, [&](size_t step) { return step >= *query.path_limit; });
  }
  answer.cost = route.empty() ? kUnreachable : whole.cost;
  answer.length = whole.length;
  answer.steps = whole.steps;
  answer.turns = whole.turns;
  answer.link_steps = std::move(whole.link_steps);
}

void write_waypoints(const RouteSolution& solution, const World& world, bool are_wanted, Answer& answer) {
  answer.waypoints.clear();
  answer.line.clear();
  answer.waypoints_length_m.reset();
  answer.waypoints_cost = are_wanted ? std::optional(kUnreachable) : std::nullopt;
  if (!are_wanted || solution.route.empty()) return;
  const Route& way = solution.way_out.cells;
  std::vector<Cell>& cells = answer.waypoints;
  if (!way.empty()) cells.assign(way.begin(), way.end() - 1);
  cells.insert(cells.end(), solution.waypoints.begin(), solution.waypoints.end());
  // A search that was given up at once has no line either.
  if (solution.line.empty() && solution.waypoints.empty()) cells.push_back(solution.route.front());
  for (const Cell cell : cells) answer.line.push_back(Vertex::of(cell).waypoint());
  answer.line.insert(answer.line.end(), solution.line.begin(), solution.line.end());
  answer.waypoints_cost =
      solution.way_out.waypoints_cost + solution.cost_of_goal(world) + waypoints_cost(world, solution.waypoints);
  if (world.topography().metres) answer.waypoints_length_m = metres_along(cells, {}, world.topography());
  if (solution.line.empty()) return;
  cells.clear();
  answer.waypoints_cost = answer.cost;
  answer.waypoints_length_m = answer.length_m;
}

/// A turn at a stop counts for the leg that follows it.
void trace_legs(const RouteSolution& solution, const World& world, Trace& trace) {
  const Route& route = solution.route;
  const std::vector<size_t> stops = solution.stops();
  Headings headings{solution.leg.headings.first};
  std::span<const Waypoint> rest = solution.line;
  for (size_t at = 1; at < stops.size(); ++at) {
    const auto leg = std::span(route).subspan(stops[at - 1], stops[at] - stops[at - 1] + 1);
    if (at + 1 == stops.size() && solution.ending == Ending::kFound) headings.last = solution.leg.headings.last;
    double cost = measure(leg, world, headings).cost;
    if (!rest.empty()) {
      const auto end = at + 1 == stops.size()
                           ? rest.end() - 1
                           : std::ranges::find(rest, Vertex::of(leg.back(), solution.leg.anchor).waypoint());
      const size_t segments = std::min<size_t>(end - rest.begin(), rest.size() - 1);
      cost = length_of(rest.first(segments + 1)) * world.grid().cheapest();
      rest = rest.subspan(segments);
    }
    trace.stops.emplace_back(leg.back(), cost + (at == 1 ? solution.way_out.measured.cost : 0));
    if (leg.size() > 1) headings.first = world.geometry().direction_to(leg[leg.size() - 2], leg.back());
  }
}

Cell goal_reached(const Query& query, const RouteSolution& solution, const Geometry& geometry) {
  if (solution.route.empty()) return query.goals.front();
  if (solution.leg.goals.size() == 1) return solution.leg.goals.front();
  if (!solution.leg.goal_costs.empty())
    return solution.leg.goals[goal_at(solution.route.back(), solution.leg, geometry)];
  return std::ranges::min(solution.leg.goals, {}, [&](Cell goal) {
    return std::pair(geometry.squared_distance(goal, solution.route.back()), goal);
  });
}

void write_outcome(const Query& query, RouteSolution& solution, const Geometry& geometry, Answer& answer) {
  answer.status = solution.status;
  answer.start = query.start;
  answer.goal = goal_reached(query, solution, geometry);
  answer.bound = solution.bound;
  if (answer.status == Status::kPartial || answer.status == Status::kBudget) answer.bound.reset();
  // A ratio says nothing of costs that may be negative.
  if (answer.bound > 1 && least_goal_cost(solution.leg) < 0) answer.bound.reset();
  answer.guarantee = !answer.bound ? Guarantee::kNone : answer.bound == 1 ? Guarantee::kOptimal : Guarantee::kBounded;
  answer.via_order = std::move(solution.via_order);
  answer.goal_order = std::move(solution.goal_order);
  answer.unreachable = std::move(solution.unreachable);
}

void write_search(const SolverChoice& ran, const Counts& counts, Answer& answer) {
  const Tuning& tuning = ran.tuning;
  answer.algo = ran.solver->name;
  answer.heuristic = tuning.heuristic ? name_of(*tuning.heuristic) : std::string_view();
  answer.ties = tuning.ties ? name_in(kTieNames, *tuning.ties) : std::string_view();
  answer.order = tuning.order ? name_of(*tuning.order) : std::string_view();
  answer.weight = tuning.weight;
  answer.expanded = counts.expanded;
  answer.generated = counts.generated;
  answer.max_open = counts.max_open;
  answer.reopened = tuning.reopen == true ? std::optional(counts.reopened) : std::nullopt;
}

void write_warnings(const LockedEngine& engine, const RouteSolution& solution, const SolverInfo& ran,
                    const std::vector<Notice>& of_query, Answer& answer) {
  std::vector<Notice>& warnings = answer.warnings;
  const auto add = [&](const std::vector<Notice>& more) {
    if (!more.empty()) warnings.insert(warnings.end(), more.begin(), more.end());
  };
  warnings.clear();
  engine.add_warnings(warnings);
  add(of_query);
  if (answer.status == Status::kStartBlocked) warnings.push_back(engine->map().blocked("start", answer.start));
  if (answer.status == Status::kGoalBlocked) warnings.push_back(engine->map().blocked("goal", answer.goal));
  if (answer.status == Status::kBudget && solution.was_searched && !solution.leg.budget.is_limited()) {
    assert(ran.why_it_gave_up != nullptr);
    warnings.push_back(ran.why_it_gave_up());
  }
  add(solution.warnings);
}

/// It has what the search has left of the timeout.
void write_explanation(const RouteContext& context, const RouteSolution& solution, Answer& answer) {
  const Query& query = context.query;
  answer.explanation.reset();
  if (!query.explain) return;
  if (solution.was_searched)
    answer.explanation =
        explain(context, solution, Budget{.timeout = query.timeout}.after(0, answer.search_us).timeout);
  if (!answer.explanation) {
    answer.warnings.push_back({Code::kIgnored,
                               solution.was_searched
                                   ? phrase("`explain` was given up, as the `timeout` ran out; give a longer one")
                                   : phrase("`explain` has nothing to add here, as no route was searched"),
                               {{"option", "explain"}}});
  } else if (answer.explanation->breach && (query.any_order || query.all_goals)) {
    // Another order might need fewer walls removed.
    answer.explanation->breach_is_fewest = answer.explanation->breach->size() <= 1;
  }
}

void search_for(const LockedEngine& engine, const Query& query, std::vector<Notice> warnings, Answer& answer,
                Trace* trace) {
  engine.prepare();
  warnings.insert(warnings.begin(), engine->solver_warnings().begin(), engine->solver_warnings().end());
  std::optional<Trace> own_trace;
  if (trace == nullptr && (query.keep_expanded || query.trace)) trace = &own_trace.emplace();
  if (query.trace) trace->detailed = trace->is_step_by_step = true;
  if (!query.estimates.empty()) {
    EstimatedSearch search(*engine, query, ask_field(engine, {.goals = query.goals, .within = query.within}));
    answer_route(engine, search.context(trace), search.choice(), warnings, answer);
    return search.report(answer);
  }
  auto searcher = engine->take_searcher();
  answer_route(engine, {*engine, query, *engine->choice().solver, engine->promise(), *searcher, trace},
               engine->usual_solver(), warnings, answer);
  engine->give_back(std::move(searcher));
}

}  // namespace

void check_route(const LockedEngine& engine, const Query& query, std::vector<Notice>& warnings) {
  // Such a solver would have to prepare again for each query.
  if (!query.avoid.empty()) require_avoiding(engine->choice());
  check_query(query, engine->map());
  require_support(*engine->choice().solver,
                  features_of(engine->map().world()) | features_of(query, engine->map().map().geometry()));
  check_conflicts(kForRoute, {engine.options(), engine->map(), &query}, warnings);
  check_conflicts(engine->choice().solver->course == Course::kLine ? kForLine : kForSteps,
                  {engine.options(), engine->map(), &query}, warnings);
  if (std::vector<Notice> later; query.in_sight) check_conflicts(kForSight, {engine.options(), engine->map()}, later);
}

void ask_route(const LockedEngine& engine, const Query& query, Answer& answer, Trace* trace) {
  std::vector<Notice> warnings;
  check_route(engine, query, warnings);
  if (!query.in_sight || query.within == 0) return search_for(engine, query, std::move(warnings), answer, trace);
  const GoalsInSight in_sight(engine, query, warnings);
  search_for(engine, in_sight.query, std::move(warnings), answer, trace);
  answer.goal = in_sight.goal_seen_from(answer.goal);
}

void answer_route(const LockedEngine& engine, const RouteContext& context, const SolverChoice& usual,
                  const std::vector<Notice>& warnings, Answer& answer) {
  const World& world = context.world();
  const Query& query = context.query;
  Trace* const trace = context.trace;
  Leg leg = leg_of(query, world.geometry());
  const Stopwatch clock;
  RouteSolution solution = solve_with_escape(context, std::move(leg));
  // A route that is found by the book stays as it was found.
  if (!usual.tuning.order) straighten(world, solution);
  if (query.smooth) smooth(world, solution);
  answer.search_us = clock.microseconds();
  answer.prepare_us = engine->take_unreported_us();

  const SolverChoice& ran = solution.solver != nullptr ? *solution.solver : usual;
  write_outcome(query, solution, world.geometry(), answer);
  write_route(query, solution, world, answer);
  write_waypoints(solution, world, query.smooth || context.solver.course != Course::kSteps, answer);
  write_search(ran, solution.counts, answer);
  write_warnings(engine, solution, *ran.solver, warnings, answer);
  write_explanation(context, solution, answer);
  if (trace != nullptr && !solution.route.empty() && !solution.leg.via.empty()) trace_legs(solution, world, *trace);
  answer.expanded_cells.clear();
  if (query.keep_expanded) answer.expanded_cells = trace->expanded;
  answer.trace = query.trace ? std::optional(steps_of(*trace, answer)) : std::nullopt;
  if (trace != nullptr) trace->doubt = context.promise.cause;
  answer.overestimated.reset();
  answer.consistent.reset();
  context.searcher.spare_route = std::move(solution.route);
}

}  // namespace gridpath
