#include "search/goal_set.hpp"

#include "support/sort.hpp"

namespace gridpath {
namespace {

/// Far enough for any floor, and short of the next.
double reach_of(const Leg& leg) { return std::min(leg.within, 1e6); }

/// Distances in metres reach here divided by a cell's size; the allowance keeps 0.15 / 0.05 from missing 3.
double squared_reach_of(const Leg& leg) { return reach_of(leg) * reach_of(leg) * (1 + 4e-12); }

}  // namespace

GoalSet::GoalSet(const Leg& leg, const Grid& grid, const Geometry& geometry)
    : grid_(grid),
      leg_(leg),
      least_cost_(least_goal_cost(leg)),
      goals_(leg.goals),
      within_(reach_of(leg)),
      single_(!leg.has_goal_set()),
      first_(leg.goals.front()),
      squared_reach_(squared_reach_of(leg)) {
  if (single_) return;
  rows_ = (geometry.is_flat() && !geometry.widths) || within_ == 0
              ? Discs(goals_, static_cast<uint64_t>(squared_reach_), grid, Discs::kRows)
              : Discs(goals_, squared_reach_, geometry);
}

double least_goal_cost(const Leg& leg) {
  return leg.goal_costs.empty() ? 0 : std::min(0.0, std::ranges::min(leg.goal_costs));
}

std::vector<PricedCell> priced_goal_set(const Leg& leg, const World& world) {
  std::vector<PricedCell> cells;
  const auto add = [&](const Leg& part, double cost) {
    std::ignore = GoalSet(part, world).any_cell([&](Cell cell) {
      cells.push_back({cell, cost});
      return false;
    });
  };
  if (leg.goal_costs.empty()) {
    add(leg, 0);
    return cells;
  }
  const double least = least_goal_cost(leg);
  for (size_t goal = 0; goal < leg.goals.size(); ++goal) {
    if (leg.within == 0) cells.push_back({leg.goals[goal], leg.goal_costs[goal] - least});
    if (leg.within > 0) add({.goals = {leg.goals[goal]}, .within = leg.within}, leg.goal_costs[goal] - least);
  }
  if (!std::ranges::is_sorted(cells)) sort_all(cells);
  cells.erase(std::ranges::unique(cells, {}, &PricedCell::cell).begin(), cells.end());
  return cells;
}

double cost_among(std::span<const PricedCell> in_order, Cell cell) {
  const auto found = std::ranges::lower_bound(in_order, cell, {}, &PricedCell::cell);
  return found != in_order.end() && found->cell == cell ? found->cost : HUGE_VAL;
}

size_t goal_at(Cell end, const Leg& leg, const Geometry& geometry) {
  const auto rank = [&, reach = squared_reach_of(leg)](const Cell& goal) {
    const double distance = geometry.squared_distance(goal, end);
    return std::pair(distance <= reach ? leg.cost_of_goal(&goal - leg.goals.data()) : HUGE_VAL, distance);
  };
  return std::ranges::min_element(leg.goals, {}, rank) - leg.goals.begin();
}

bool is_reachable(const Leg& leg, const World& world, const Components& components, size_t most) {
  std::optional at = components.of(leg.start);
  for (const Cell via : leg.via) {
    const std::optional next = components.of(via);
    if (!at || !next || !Components::Reach(components, *at, most).has(*next)) return false;
    at = next;
  }
  if (!at) return false;
  Components::Reach reach(components, *at, most);
  return GoalSet(leg, world).any_open_cell([&](Cell cell) { return reach.has(*components.of(cell)); });
}

}  // namespace gridpath
