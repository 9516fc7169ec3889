#include "search/goal_set.hpp"

namespace gridpath {

GoalSet::GoalSet(const Leg& leg, const Grid& grid, const Geometry& geometry)
    : grid_(grid),
      goals_(leg.goals),
      within_(leg.within < 1 ? 0 : std::min(leg.within, 2.0 * kMaxSide)),
      single_(!leg.has_goal_set()),
      first_(leg.goals.front()),
      // Distances in metres reach here divided by a cell's size; the allowance keeps 0.15 / 0.05 from missing 3.
      squared_reach_(static_cast<uint64_t>(within_ * within_ * (1 + 1e-12))) {
  if (single_) return;
  rows_ = geometry.is_flat() || within_ == 0 ? Discs(goals_, squared_reach_, grid, Discs::kRows)
                                             : Discs(goals_, squared_reach_, geometry);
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
