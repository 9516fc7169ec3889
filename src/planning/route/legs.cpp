#include "planning/route/stages.hpp"
#include "search/goal_set.hpp"

namespace gridpath {
namespace {

void append_leg(std::vector<Cell>& cells, const std::vector<Cell>& leg) {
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
  }
  if (solution.ending != Ending::kExhausted) return;
  solution.route.clear();
  solution.waypoints.clear();
}

bool has_open_goal(const Leg& leg, const World& world) {
  return world.grid().open(leg.goals.front()) || GoalSet(leg, world).any_open_cell([](Cell /*cell*/) { return true; });
}

Direction heading_named(std::string_view name) {
  if (name.empty()) return kNoDirection;
  return static_cast<Direction>(std::ranges::find(kDirectionNames, name) - kDirectionNames.begin());
}

}  // namespace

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

Leg leg_of(const Query& query) {
  return {query.start,
          query.goals,
          query.within,
          query.via,
          {heading_named(query.heading), heading_named(query.goal_heading)},
          {query.max_expanded, query.timeout}};
}

RouteSolution solve_legs(const RouteContext& context, Leg&& leg) {
  assert(!leg.goals.empty());
  const World& world = context.world();
  RouteSolution solution;
  solution.leg = std::move(leg);
  solution.bound = context.bound;
  solution.route = std::move(context.searcher.spare_route);
  solution.route.clear();
  if (!world.grid().open(solution.leg.start)) {
    solution.status = Status::kStartBlocked;
    return solution;
  }
  if (!has_open_goal(solution.leg, world)) {
    solution.status = Status::kGoalBlocked;
    return solution;
  }
  Searcher& searcher = *context.searcher.searcher;
  if (solution.leg.via.empty() || world.rules().turn_cost > 0) {
    searcher.solve(solution.leg, solution, context.trace);
  } else {
    search_each_leg(searcher, solution.leg, solution, context.trace);
  }
  assert(solution.route.empty() == (solution.ending == Ending::kExhausted));
  assert(solution.route.empty() || solution.route.front() == solution.leg.start);
  if (solution.ending == Ending::kFound) solution.status = Status::kFound;
  if (solution.ending == Ending::kOutOfBudget) solution.status = Status::kBudget;
  return solution;
}

ExactSearch::ExactSearch(Engine& engine)
    : engine_(engine),
      astar_(find_solver("astar")),
      solver_(
          astar_.make({engine.map().world(), {exact_heuristic(engine.map().rules())}, engine.map().components()}, {})),
      searcher_{solver_->searcher()} {}

}  // namespace gridpath
