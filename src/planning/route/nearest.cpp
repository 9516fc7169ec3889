#include <limits>

#include "grid/cell_tree.hpp"
#include "planning/route/stages.hpp"
#include "search/goal_set.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

/// For a solver without goal sets.
std::vector<Leg> legs_for_each_goal(const Leg& leg) {
  std::vector<Leg> legs;
  legs.reserve(leg.goals.size());
  for (const Cell goal : leg.goals) legs.push_back({leg.start, {goal}, 0, leg.via, leg.headings, leg.budget});
  return legs;
}

/// Finding the components after an edit takes longer than most searches, and most searches succeed. One that fails is
/// not counted, so it must not be one that is watched, or that fails slowly.
bool searches_first(const RouteContext& context, const Leg& leg) {
  return !context.map().components().is_found() && context.trace == nullptr && !leg.budget.max_expanded &&
         context.solver.why_it_gave_up == nullptr;
}

}  // namespace

std::optional<Leg> nearest_reachable(const Leg& leg, const World& world, const Components& components) {
  if (is_reachable(leg, world, components)) return std::nullopt;
  Cell last = leg.start;
  auto lost = leg.via.begin();
  for (; lost != leg.via.end() && components.joined(last, *lost); ++lost) last = *lost;
  const std::vector<Cell> aims = lost == leg.via.end() ? leg.goals : std::vector{*lost};
  Leg instead{.start = leg.start,
              .via = {leg.via.begin(), lost},
              .headings = {leg.headings.first},
              .budget = leg.budget,
              .anchor = leg.anchor};
  double least = HUGE_VAL;
  Components::Reach reach(components, *components.of(last));
  const CellTree tree(aims, world.geometry());
  const auto keep = [&](Cell cell, double distance) {
    if (distance < least) instead.goals.clear();
    least = distance;
    instead.goals.push_back(cell);
  };
  for (const Components::Run& run : components.runs()) {
    if (reach.has(run.component)) tree.for_each_near({run.row, run.first}, {run.row, run.last}, least, keep);
  }
  sort_all(instead.goals);
  instead.goals.erase(std::ranges::unique(instead.goals).begin(), instead.goals.end());
  return instead;
}

RouteSolution solve_to_nearest(const RouteContext& context, Leg&& leg) {
  if (!context.query.nearest || !context.map().grid().open(leg.start)) return solve_legs(context, std::move(leg));
  const Stopwatch clock;
  const auto time_left = [&] { return leg.budget.after(0, clock.microseconds()); };
  if (searches_first(context, leg)) {
    RouteSolution direct = solve_legs(context, Leg(leg));
    if (!direct.route.empty()) return direct;
  }
  std::optional<Leg> instead;
  const bool is_in_time = finishes_within(time_left().timeout, [&] {
    instead = nearest_reachable(leg, context.world(), context.map().components().get());
  });
  if (!is_in_time) instead = Leg{.start = leg.start, .goals = {leg.start}, .anchor = leg.anchor};
  (instead ? *instead : leg).budget = time_left();
  if (!instead) return solve_legs(context, std::move(leg));
  RouteSolution solution = (context.solver.supports & kGoalSets) != 0
                               ? solve_legs(context, std::move(*instead))
                               : solve_cheapest_of(context, legs_for_each_goal(*instead));
  if (!is_in_time) solution.status = Status::kBudget;
  solution.leg = std::move(leg);
  solution.ending = Ending::kExhausted;
  if (solution.status != Status::kBudget) solution.status = Status::kPartial;
  return solution;
}

}  // namespace gridpath
