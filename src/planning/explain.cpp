#include "planning/explain.hpp"

#include "planning/breach.hpp"
#include "planning/routing.hpp"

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

double optimal_cost(const Query& query, const FittedMap& map) {
  const SolverInfo& astar = find_solver("astar");
  const auto solver = astar.make({map.grid(), map.rules(), {exact_heuristic(map.rules())}, map.components()}, {});
  Solution best;
  find_route(map, astar, *solver->searcher(), {query.start, query.goals, query.within, query.via}, best, nullptr);
  return measure(best.route, map.grid(), map.rules()).cost;
}

}  // namespace

Explanation explain(const FittedMap& fitted, const Query& query, const Answer& answer, const Promise& promise) {
  const Grid& map = fitted.map().grid;
  const Rules& rules = fitted.rules();
  Explanation why;
  if (is_reachable(query, fitted.grid(), fitted.components().get())) {
    const double best = optimal_cost(query, fitted);
    why.optimal_cost = best;
    if (!answer.found()) return why;
    const bool dearer = answer.cost > best * (1 + 1e-9);
    why.excess = dearer ? answer.cost - best : 0;
    if (dearer) why.excess_cause = promise.cause;
    return why;
  }
  why.corners_always_would_do = has_route(query, fitted.grid(), {8, rules.diagonal_cost, Corners::kAlways});
  if (fitted.has_footprint() && has_route(query, map, rules)) {
    why.tightest_clearance = tightest_clearance(query, map, rules);
    return why;
  }
  Grid opened = map.copy();
  std::vector<Cell>& breach = why.breach.emplace();
  size_t legs_breached = 0;
  for (size_t leg = 0; leg <= query.via.size(); ++leg) {
    const std::vector<Cell> walls = open_breach(opened, rules, leg_of(query, leg, 0, 0));
    breach.insert(breach.end(), walls.begin(), walls.end());
    legs_breached += walls.empty() ? 0 : 1;
  }
  why.breach_is_fewest = legs_breached <= 1;
  why.breach_ignores_radius = fitted.grid().open_cells() < map.open_cells();
  return why;
}

}  // namespace gridpath
