#include <limits>

#include "grid/cell_tree.hpp"
#include "planning/route/stages.hpp"
#include "search/goal_set.hpp"

namespace gridpath {
namespace {

/// For a few goals that can all be reached, and a solver without goal sets.
RouteSolution solve_for_each_goal(const RouteContext& context, const Leg& leg) {
  const Stopwatch clock;
  Counts counts;
  RouteSolution best;
  for (const Cell goal : leg.goals) {
    const Budget left = leg.budget.after(counts.expanded, clock.microseconds());
    RouteSolution tried = solve_legs(context, {leg.start, {goal}, 0, leg.via, leg.headings, left});
    counts.add(tried.counts);
    const bool out_of_budget = tried.status == Status::kBudget;
    const auto cost = [&](const RouteSolution& found) { return found.measured(context.world()).cost; };
    if (best.route.empty() || (!out_of_budget && cost(tried) < cost(best))) best = std::move(tried);
    if (out_of_budget) {
      best.status = Status::kBudget;
      break;
    }
  }
  best.counts = counts;
  return best;
}

}  // namespace

std::optional<Leg> nearest_reachable(const Leg& leg, const World& world, const Components& components) {
  if (is_reachable(leg, world, components)) return std::nullopt;
  Cell last = leg.start;
  auto lost = leg.via.begin();
  for (; lost != leg.via.end() && components.joined(last, *lost); ++lost) last = *lost;
  const std::vector<Cell> aims = lost == leg.via.end() ? leg.goals : std::vector{*lost};
  Leg instead{
      .start = leg.start, .via = {leg.via.begin(), lost}, .headings = {leg.headings.first}, .budget = leg.budget};
  uint64_t least = std::numeric_limits<uint64_t>::max();
  Components::Reach reach(components, *components.of(last));
  const CellTree tree(aims, world.geometry());
  const auto keep = [&](Cell cell, uint64_t distance) {
    if (distance < least) instead.goals.clear();
    least = distance;
    instead.goals.push_back(cell);
  };
  for (const Components::Run& run : components.runs()) {
    if (reach.has(run.component)) tree.for_each_near({run.row, run.first}, {run.row, run.last}, least, keep);
  }
  std::ranges::sort(instead.goals);
  instead.goals.erase(std::ranges::unique(instead.goals).begin(), instead.goals.end());
  return instead;
}

RouteSolution solve_to_nearest(const RouteContext& context, Leg&& leg) {
  std::optional<Leg> instead;
  if (context.query.nearest && context.map().grid().open(leg.start))
    instead = nearest_reachable(leg, context.world(), context.map().components().get());
  if (!instead) return solve_legs(context, std::move(leg));
  RouteSolution solution = (context.solver.supports & kGoalSets) != 0 ? solve_legs(context, std::move(*instead))
                                                                      : solve_for_each_goal(context, *instead);
  solution.leg = std::move(leg);
  solution.ending = Ending::kExhausted;
  if (solution.status != Status::kBudget) solution.status = Status::kPartial;
  return solution;
}

}  // namespace gridpath
