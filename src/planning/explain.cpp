#include "planning/explain.hpp"

#include "planning/breach.hpp"
#include "planning/planner.hpp"

namespace gridpath {
namespace {

bool has_route(const Query& query, const Grid& grid, const Rules& rules) {
  return is_reachable(query, grid, Components(grid, rules));
}

/// The clearance of the tightest spot on the roomiest route, by bisection on its square.
double tightest_clearance(const Query& query, const Grid& map, const Rules& rules) {
  const std::vector<uint64_t> squares = squared_clearance(map);
  uint64_t fits = 1;
  uint64_t too_wide = squares[map.index(query.start)] + 1;
  while (too_wide - fits > 1) {
    const uint64_t tried = fits + (too_wide - fits) / 2;
    const Grid roomy = Grid::from_costs(
        map.rows(), map.cols(), [&](int row, int col) { return squares[map.index(row, col)] >= tried ? 1 : kWall; });
    (has_route(query, roomy, rules) ? fits : too_wide) = tried;
  }
  return std::sqrt(static_cast<double>(fits));
}

double optimal_cost(const Query& query, const Grid& grid, const Rules& rules) {
  Grid copy = grid.copy();
  Planner planner(copy, {{&find_solver("astar"), {}}, rules}, {});
  planner.prepare();
  Answer best;
  planner.answer({{query.start, query.goals, query.within, query.via, {}}}, best);
  return best.measure.cost;
}

}  // namespace

Explanation explain(const Query& query, const Answer& answer, const Grid& map, const Grid& fitted, const Rules& rules) {
  Explanation why;
  if (has_route(query, fitted, rules)) {
    const double best = optimal_cost(query, fitted, rules);
    why.optimal_cost = best;
    if (answer.status != Status::kFound) return why;
    const bool dearer = answer.measure.cost > best * (1 + 1e-9);
    why.excess = dearer ? answer.measure.cost - best : 0;
    if (dearer) why.excess_cause = answer.guarantee.cause;
    return why;
  }
  why.corners_always_would_do = has_route(query, fitted, {8, rules.diagonal_cost, Corners::kAlways});
  if (&fitted != &map && has_route(query, map, rules)) {
    why.tightest_clearance = tightest_clearance(query, map, rules);
    return why;
  }
  Grid opened = map.copy();
  std::vector<Cell>& breach = why.breach.emplace();
  size_t legs_breached = 0;
  for (size_t leg = 0; leg <= query.via.size(); ++leg) {
    const std::vector<Cell> walls = open_breach(opened, rules, query.leg(leg, 0, 0));
    breach.insert(breach.end(), walls.begin(), walls.end());
    legs_breached += walls.empty() ? 0 : 1;
  }
  why.breach_is_fewest = legs_breached <= 1;
  why.breach_ignores_radius = fitted.open_cells() < map.open_cells();
  return why;
}

}  // namespace gridpath
