#include "grid/sight.hpp"

#include "planning/asks/asks.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"

namespace gridpath {

Sight ask_sight(const LockedEngine& engine, Cell from, double range) {
  const MapData& map = engine.own_map();
  require_on_map(from, map.grid.rows(), map.grid.cols(), "viewpoint");
  require_amount("range", range);
  Sight sight{.warnings = map.warnings};
  check_conflicts(kForSight, {engine.options(), engine->map()}, sight.warnings);
  if (map.grid.open(from)) {
    sight.cells = cells_in_sight(map.grid, map.geometry(), from, range);
  } else {
    sight.warnings.push_back(engine->map().blocked("viewpoint", from));
  }
  return sight;
}

GoalsInSight::GoalsInSight(const LockedEngine& engine, const Query& asked, std::vector<Notice>& warnings)
    : query(asked) {
  constexpr size_t kMostCells = 20'000'000;
  const MapData& map = engine.own_map();
  check_conflicts(kForSight, {engine.options(), engine->map()}, warnings);
  query.goals.clear();
  query.goal_costs.clear();
  query.within = 0;
  query.in_sight = false;
  for (size_t goal = 0; goal < asked.goals.size(); ++goal) {
    Interruption::poll();
    // The goal itself comes first, so that it is the one that a warning names.
    const Cell own = query.goals.emplace_back(asked.goals[goal]);
    if (map.grid.open(own))
      std::ranges::copy(cells_in_sight(map.grid, map.geometry(), own, asked.within), std::back_inserter(query.goals));
    seen.resize(query.goals.size(), own);
    if (!asked.goal_costs.empty()) query.goal_costs.resize(query.goals.size(), asked.goal_costs[goal]);
    if (query.goals.size() > kMostCells)
      throw Error(Code::kOverLimit,
                  phrase("`in_sight` is over the limit of 20,000,000 cells that see a goal; lower `within`"),
                  {{"option", "in_sight"}});
  }
}

Cell GoalsInSight::goal_seen_from(Cell cell) const {
  const auto rank = [&](const Cell& one) {
    const size_t at = &one - query.goals.data();
    return std::tuple(one != cell, query.goal_costs.empty() ? 0 : query.goal_costs[at], Gap(cell, seen[at]).squared());
  };
  return seen[std::ranges::min_element(query.goals, {}, rank) - query.goals.begin()];
}

}  // namespace gridpath
