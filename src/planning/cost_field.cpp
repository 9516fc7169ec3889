#include "planning/cost_field.hpp"

#include "search/goal_set.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {
namespace {

FloodTree flood_from(const World& world, const Leg& ends, Flow flow, double max_cost, double& search_us) {
  const Stopwatch clock;
  std::vector<Cell> roots;
  GoalSet(ends, world).for_each_open_cell([&](Cell cell) { roots.push_back(cell); });
  FloodTree tree = Flooder(world, Pricing::of(world).get(), flow).spread(roots, max_cost);
  search_us = clock.microseconds();
  return tree;
}

}  // namespace

CostField::CostField(const World& world, const Leg& ends, Flow flow, double max_cost)
    : geometry_(world.geometry()),
      goals_(ends.goals),
      rows_(world.grid().rows()),
      cols_(world.grid().cols()),
      max_cost_(max_cost * (1 + 1e-9)),
      tree_(flood_from(world, ends, flow, max_cost_, search_us_)) {}

double CostField::cost(Cell cell) const {
  return with_nodes([&](const auto& nodes) {
    const double cost = static_cast<double>(nodes.g(index(cell))) * tree_.unit;
    return nodes.seen(index(cell)) && cost <= max_cost_ ? cost : kUnreachable;
  });
}

std::optional<Cell> CostField::next(Cell cell) const {
  if (const auto* const with_links = std::get_if<WorldTree>(&tree_.nodes)) return with_links->parent(cell);
  return way(cell) == kNoDirection ? std::nullopt : std::optional(moved(cell, way(cell)));
}

size_t CostField::goal(Cell cell) const {
  if (goals_.size() == 1) return 0;
  std::call_once(goals_found_, [&] { find_goals(); });
  return goal_at_[index(cell)] - 1;
}

void CostField::find_goals() const {
  goal_at_ = ZeroedArray<uint32_t>(index({rows_, cols_}));
  for (size_t goal = goals_.size(); goal-- > 0;) goal_at_[index(goals_[goal])] = static_cast<uint32_t>(goal + 1);
  const auto nearest_goal = [&](Cell root) {
    const auto distance = [&](Cell goal) { return geometry_.squared_distance(root, goal); };
    return static_cast<uint32_t>(std::ranges::min_element(goals_, {}, distance) - goals_.begin() + 1);
  };
  std::vector<size_t> trail;
  for (int row = 0; row < rows_; ++row) {
    for (int col = 0; col < cols_; ++col) {
      Cell at(row, col);
      if (cost(at) == kUnreachable) continue;
      for (; goal_at_[index(at)] == 0 && way(at) != kNoDirection; at = *next(at)) trail.push_back(index(at));
      if (goal_at_[index(at)] == 0) goal_at_[index(at)] = nearest_goal(at);
      for (const size_t passed : trail) goal_at_[passed] = goal_at_[index(at)];
      trail.clear();
    }
  }
}

Direction CostField::way(Cell cell) const {
  const Direction arrival = with_nodes([&](const auto& nodes) { return nodes.arrival(index(cell)); });
  return arrival >= kNoDirection ? arrival : opposite(arrival);
}

}  // namespace gridpath
