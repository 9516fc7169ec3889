#include "search/goal_set.hpp"

namespace gridpath {

GoalSet::GoalSet(const Query& query, const Grid& grid)
    : grid_(grid),
      goals_(query.goals),
      within_(query.within < 1 ? 0 : std::min(query.within, 2.0 * kMaxSide)),
      single_(!has_goal_set(query)),
      first_(query.goals.front()),
      // Distances in metres reach here divided by a cell's size; the allowance keeps 0.15 / 0.05 from missing 3.
      squared_reach_(static_cast<uint64_t>(within_ * within_ * (1 + 1e-12))) {
  if (!single_) rows_ = Discs(goals_, squared_reach_, grid, Discs::kRows);
}

bool is_reachable(const Query& query, const Grid& grid, const Components& components) {
  const auto home = components.of(query.start);
  const auto joined = [&](Cell cell) { return components.of(cell) == home; };
  return home && std::ranges::all_of(query.via, joined) && GoalSet(query, grid).any_open_cell(joined);
}

}  // namespace gridpath
