#include "planning/route/stages.hpp"
#include "search/goal_set.hpp"

namespace gridpath {
namespace {

template <class Place>
void append_leg(std::vector<Place>& cells, const std::vector<Place>& leg) {
  assert(cells.empty() || leg.empty() || cells.back() == leg.front());
  cells.insert(cells.end(), leg.begin() + (cells.empty() || leg.empty() ? 0 : 1), leg.end());
}

/// Without turn costs, the cheapest route through via points is the cheapest legs end to end.
void search_each_leg(Searcher& searcher, const Leg& whole, Solution& solution, Trace* trace) {
  const Stopwatch clock;
  Solution part;
  solution.ending = Ending::kFound;
  for (size_t at = 0; at <= whole.via.size() && solution.ending == Ending::kFound; ++at) {
    Interruption::poll();
    part.clear();
    if (trace != nullptr) trace->begin_leg(at, whole.via.size() + 1, true);
    searcher.solve(whole.part(at, whole.budget.after(solution.counts.expanded, clock.microseconds())), part, trace);
    solution.ending = part.ending;
    solution.solver = part.solver;
    solution.counts.add(part.counts);
    append_leg(solution.route, part.route);
    append_leg(solution.waypoints, part.waypoints);
    append_leg(solution.line, part.line);
  }
  if (solution.ending != Ending::kExhausted) return;
  solution.route.clear();
  solution.waypoints.clear();
  solution.line.clear();
}

/// A line's cells cut no corner, so both sides of each diagonal are open.
Route as_stairs(const Route& route) {
  Route stairs{route.front()};
  for (const Cell next : std::span(route).subspan(1)) {
    if (next.row() != stairs.back().row() && next.col() != stairs.back().col())
      stairs.emplace_back(stairs.back().row(), next.col());
    stairs.push_back(next);
  }
  return stairs;
}

bool has_open_goal(const Leg& leg, const World& world) {
  return world.grid().open(leg.goals.front()) || GoalSet(leg, world).any_open_cell([](Cell /*cell*/) { return true; });
}

/// A leg for the goals of each cost, the cheapest first.
std::vector<Leg> legs_by_goal_cost(const Leg& leg) {
  std::map<double, std::vector<Cell>> by_cost;
  for (size_t goal = 0; goal < leg.goals.size(); ++goal) by_cost[leg.goal_costs[goal]].push_back(leg.goals[goal]);
  std::vector<Leg> legs;
  legs.reserve(by_cost.size());
  for (const auto& [cost, goals] : by_cost)
    legs.push_back(
        {leg.start, goals, leg.within, leg.via, leg.headings, leg.budget, std::vector(goals.size(), cost), leg.anchor});
  return legs;
}

/// Whether the solver has to be spared the costs of a leg's goals.
bool must_split_by_goal_cost(const RouteContext& context, const Leg& leg) {
  if (std::ranges::adjacent_find(leg.goal_costs, std::not_equal_to()) == leg.goal_costs.end()) return false;
  const bool is_step_by_step = context.trace != nullptr && context.trace->is_step_by_step;
  return (context.solver.supports & kGoalCosts) == 0 || context.world().rules().turn_cost > 0 || is_step_by_step ||
         leg.budget.max_expanded;
}

Direction heading_named(std::string_view name) {
  if (name.empty()) return kNoDirection;
  return static_cast<Direction>(std::ranges::find(kDirectionNames, name) - kDirectionNames.begin());
}

}  // namespace

RouteMeasure RouteSolution::measured(const World& world) const {
  const double length = length_of(line);
  RouteMeasure whole =
      line.empty()
          ? measure(route, world, {leg.headings.first, ending == Ending::kFound ? leg.headings.last : kNoDirection})
          : RouteMeasure{length * world.grid().cheapest(), length, route.size() - 1,
                         std::max<size_t>(line.size(), 2) - 2};
  whole.cost += cost_of_goal(world);
  return whole;
}

double RouteSolution::cost_of_goal(const World& world) const {
  if (leg.goal_costs.empty() || ending != Ending::kFound) return 0;
  return leg.goal_costs[goal_at(route.back(), leg, world.geometry())];
}

std::vector<size_t> RouteSolution::stops() const {
  assert(!route.empty());
  std::vector<size_t> places{0};
  for (const Cell via : leg.via) {
    const auto rest = std::span(route).subspan(places.back());
    const auto place = std::ranges::find(rest, via);
    if (place == rest.end()) break;
    places.push_back(places.back() + (place - rest.begin()));
  }
  places.push_back(route.size() - 1);
  return places;
}

Direction anchor_of(const Query& query) { return query.anchor == "corner" ? kNorthWest : kNoDirection; }

Leg leg_of(const Query& query, const Geometry& geometry) {
  return {query.start,
          query.goals,
          geometry.reach(query.within),
          query.via,
          {heading_named(query.heading), heading_named(query.goal_heading)},
          {query.max_expanded, query.timeout},
          query.goal_costs,
          anchor_of(query)};
}

RouteSolution solve_cheapest_of(const RouteContext& context, std::vector<Leg> legs) {
  const Stopwatch clock;
  Counts counts;
  RouteSolution best;
  double least = kUnreachable;
  for (size_t at = 0; at < legs.size() && legs[at].cost_of_goal(0) < least; ++at) {
    legs[at].budget = legs[at].budget.after(counts.expanded, clock.microseconds());
    if (context.trace != nullptr && legs[at].via.empty()) context.trace->begin_leg(at, legs.size(), true);
    RouteSolution tried = solve_legs(context, std::move(legs[at]));
    counts.add(tried.counts);
    const bool is_spent = tried.status == Status::kBudget;
    const double cost = tried.status == Status::kFound ? tried.measured(context.world()).cost : kUnreachable;
    if (at == 0 || cost < least || (least == kUnreachable && tried.status != Status::kGoalBlocked))
      best = std::move(tried);
    least = std::min(least, cost);
    if (!is_spent) continue;
    best.status = Status::kBudget;
    break;
  }
  best.counts = counts;
  return best;
}

RouteSolution solve_legs(const RouteContext& context, Leg&& leg) {
  assert(!leg.goals.empty());
  if (must_split_by_goal_cost(context, leg)) {
    RouteSolution cheapest = solve_cheapest_of(context, legs_by_goal_cost(leg));
    cheapest.leg = std::move(leg);
    return cheapest;
  }
  // Where all goals cost alike, the search has no use for that.
  const bool are_alike = std::ranges::adjacent_find(leg.goal_costs, std::not_equal_to()) == leg.goal_costs.end();
  std::vector<double> goal_costs = are_alike ? std::move(leg.goal_costs) : std::vector<double>();
  const World& world = context.world();
  RouteSolution solution;
  solution.leg = std::move(leg);
  solution.bound = context.promise.bound;
  solution.route = std::move(context.searcher.spare_route);
  solution.route.clear();
  if (!world.grid().open(solution.leg.start)) {
    solution.status = Status::kStartBlocked;
    return solution;
  }
  Searcher& searcher = *context.searcher.searcher;
  // A search reads the clock itself, but not while it lays out many goals.
  const bool is_in_time =
      finishes_within(solution.leg.has_goal_set() ? solution.leg.budget.timeout : std::nullopt, [&] {
        if (!has_open_goal(solution.leg, world)) {
          solution.status = Status::kGoalBlocked;
        } else if (solution.leg.via.empty() || world.rules().turn_cost > 0) {
          searcher.solve(solution.leg, solution, context.trace);
        } else {
          search_each_leg(searcher, solution.leg, solution, context.trace);
        }
      });
  if (!is_in_time) {
    solution.ending = Ending::kOutOfBudget;
    solution.route.assign(1, solution.leg.start);
    solution.line.clear();
  }
  if (!solution.line.empty() && !world.rules().diagonals()) solution.route = as_stairs(solution.route);
  if (are_alike) solution.leg.goal_costs = std::move(goal_costs);
  assert(solution.route.empty() == (solution.ending == Ending::kExhausted));
  assert(solution.route.empty() || solution.route.front() == solution.leg.start);
  if (solution.ending == Ending::kFound) solution.status = Status::kFound;
  if (solution.ending == Ending::kOutOfBudget) solution.status = Status::kBudget;
  return solution;
}

ExactSearch::ExactSearch(Engine& engine, bool is_line)
    : engine_(engine),
      exact_(find_solver(is_line ? "taut" : "astar")),
      solver_(
          exact_.make({engine.map().world(), {exact_heuristic(engine.map().rules())}, engine.map().components()}, {})),
      searcher_{solver_->searcher()} {}

}  // namespace gridpath
