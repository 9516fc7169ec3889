#include "grid/segment.hpp"
#include "planning/route/stages.hpp"
#include "search/sweep/sweep.hpp"
#include "support/sort.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// Those that are equally short, as in the middle of a doorway.
std::vector<Route> find_ways_out(const World& bare, const Grid& fitted, Cell start) {
  constexpr size_t kMostTried = 8;
  constexpr double kAsShort = 1 + 1e-9;
  Sweep sweep(bare, Flow::kForward);
  sweep.start({&start, 1});
  std::vector<PricedCell> exits;
  double shortest = std::numeric_limits<double>::max() / 2;
  while (sweep.least_f() <= shortest * kAsShort) {
    Interruption::poll();
    const auto [tile, window] = sweep.visit_next();
    sweep.tiles().for_each_reached(tile, window, [&](Cell cell, double cost) {
      if (!fitted.open(cell) || cost > shortest * kAsShort) return;
      shortest = std::min(shortest, cost);
      exits.push_back({cell, cost});
    });
  }
  sort_all(exits);
  std::vector<Route> ways;
  for (const auto& [cell, cost] : exits) {
    const bool is_new = ways.empty() || ways.back().back() != cell;
    if (is_new && cost <= shortest * kAsShort && ways.size() < kMostTried) sweep.trace_route(cell, ways.emplace_back());
  }
  return ways;
}

/// The least is the best: one that arrives, or else one that ends nearest to a goal; and then the cheapest.
auto rank_of(const RouteSolution& solution, const World& world) {
  const bool found = solution.status == Status::kFound;
  double left = found || solution.route.empty() ? 0 : HUGE_VAL;
  for (size_t goal = 0; left > 0 && goal < solution.leg.goals.size(); ++goal)
    left = std::min(left, world.geometry().squared_distance(solution.route.back(), solution.leg.goals[goal]));
  return std::tuple(!found, solution.route.empty(), left,
                    solution.way_out.measured.cost + solution.measured(world).cost);
}

/// `bare` is the world without the radius, which prices the steps of the way out.
RouteSolution solve_by_way(const RouteContext& context, Leg leg, const Route& way, const World& bare) {
  const RouteMeasure measured = measure(way, bare, {leg.headings.first});
  leg.start = way.back();
  leg.headings.first = bare.geometry().direction_to(way[way.size() - 2], way.back());
  if (bare.rules().turn_cost == 0) leg.headings.first = kNoDirection;
  RouteSolution solution = solve_in_order(context, std::move(leg));
  solution.way_out = {way, measured};
  if (context.query.smooth || context.solver.course != Course::kSteps)
    solution.way_out.waypoints_cost = waypoints_cost(bare, way);
  return solution;
}

}  // namespace

RouteSolution solve_with_escape(const RouteContext& context, Leg&& leg) {
  const FittedMap& map = context.map();
  if (!context.query.escape || map.grid().open(leg.start)) return solve_in_order(context, std::move(leg));
  const Stopwatch clock;
  const std::shared_ptr<const Grid> unguarded = map.without_radius();
  const World bare = map.world().on(*unguarded);
  const auto ways = unguarded->open(leg.start) ? find_ways_out(bare, map.grid(), leg.start) : std::vector<Route>();
  if (ways.empty()) return solve_in_order(context, std::move(leg));

  Counts counts;
  std::optional<RouteSolution> best;
  const Trace blank = context.trace != nullptr ? *context.trace : Trace();
  for (const Route& way : ways) {
    Leg onward = leg;
    onward.budget = leg.budget.after(counts.expanded, clock.microseconds());
    Trace trace = blank;
    RouteSolution tried =
        solve_by_way(context.with_trace(context.trace != nullptr ? &trace : nullptr), std::move(onward), way, bare);
    counts.add(tried.counts);
    if (best && rank_of(*best, map.world()) <= rank_of(tried, map.world())) continue;
    best = std::move(tried);
    if (context.trace != nullptr) *context.trace = std::move(trace);
  }
  const Route& taken = best->way_out.cells;
  if (Trace* const trace = context.trace; trace != nullptr && trace->detailed) {
    const RouteMeasure& out = best->way_out.measured;
    trace->add_to_g(trace->counts_steps ? static_cast<double>(out.steps) : out.cost, map.rules().turn_cost == 0);
  }
  best->counts = counts;
  best->bound.reset();
  best->excess_cause = {Code::kNotOptimal,
                        "the way out was chosen for being the shortest, so another may lead to a cheaper route",
                        {{"cause", "escape"}}};
  best->warnings.push_back(
      {Code::kEscaped,
       phrase("the start {} is within `radius` of a wall, so the route first takes the shortest way out: {} to {}",
              mention(leg.start), counted(taken.size() - 1, "step"), mention(taken.back())),
       {{"cell", fmt::format("{},{}", taken.back().row(), taken.back().col())}}});
  return std::move(*best);
}

}  // namespace gridpath
