#include "planning/explain.hpp"

#include "grid/grid_builder.hpp"
#include "planning/breach.hpp"
#include "planning/routing.hpp"

namespace gridpath {
namespace {

/// Works within what the search has left of the query's timeout.
class Explainer {
 public:
  Explainer(const FittedMap& fitted, const Query& query, const Answer& answer)
      : fitted_(fitted), map_(fitted.map().grid), rules_(fitted.rules()), query_(query), answer_(answer) {}

  std::optional<Explanation> explain(const Promise& promise) {
    if (answer_.found() && promise.bound == 1) return Explanation{.optimal_cost = answer_.cost, .excess = 0};
    if (is_late()) return std::nullopt;
    const bool reachable = answer_.found() || is_reachable(query_, fitted_.grid(), fitted_.components().get());
    const Explanation why = reachable ? excess(promise) : obstacle();
    return is_late() ? std::nullopt : std::optional(why);
  }

 private:
  [[nodiscard]] double spent() const { return answer_.search_us + clock_.microseconds(); }
  [[nodiscard]] bool is_late() const { return query_.timeout && spent() >= *query_.timeout * 1e3; }

  /// With the time that is left, and no limit on expansions.
  [[nodiscard]] Query in_time(Query part) const {
    part.max_expanded.reset();
    part.timeout = with_budget_left({}, query_, 0, spent()).timeout;
    return part;
  }

  [[nodiscard]] bool has_route(const Grid& grid, const Rules& rules) const {
    return !is_late() && is_reachable(query_, grid, Components(grid, rules));
  }

  [[nodiscard]] Explanation excess(const Promise& promise) const {
    const SolverInfo& astar = find_solver("astar");
    const auto solver = astar.make({fitted_.grid(), rules_, {exact_heuristic(rules_)}, fitted_.components()}, {});
    Solution cheapest;
    find_route(fitted_, astar, *solver->searcher(), in_time({query_.start, query_.goals, query_.within, query_.via}),
               cheapest, nullptr);
    const double best = measure(cheapest.route, fitted_.grid(), rules_).cost;
    Explanation why{.optimal_cost = best};
    if (!answer_.found()) return why;
    const bool dearer = answer_.cost > best * (1 + 1e-9);
    why.excess = dearer ? answer_.cost - best : 0;
    if (dearer) why.excess_cause = promise.cause;
    return why;
  }

  [[nodiscard]] Explanation obstacle() const {
    Explanation why;
    why.corners_always_would_do = has_route(fitted_.grid(), {8, rules_.diagonal_cost, Corners::kAlways});
    if (fitted_.has_footprint() && has_route(map_, rules_)) {
      why.tightest_clearance = tightest_clearance();
      return why;
    }
    if (is_late()) return why;
    Grid opened = map_.copy();
    std::vector<Cell>& breach = why.breach.emplace();
    size_t legs_breached = 0;
    for (size_t leg = 0; leg <= query_.via.size() && !is_late(); ++leg) {
      const std::vector<Cell> walls = open_breach(opened, rules_, in_time(leg_of(query_, leg, 0, 0)));
      breach.insert(breach.end(), walls.begin(), walls.end());
      legs_breached += walls.empty() ? 0 : 1;
    }
    why.breach_is_fewest = legs_breached <= 1;
    why.breach_ignores_radius = fitted_.grid().open_cells() < map_.open_cells();
    return why;
  }

  /// The clearance of the tightest spot on the roomiest route, by bisection on its square.
  [[nodiscard]] double tightest_clearance() const {
    const std::vector<uint64_t> squares = squared_clearance(map_);
    uint64_t fits = 1;
    uint64_t too_wide = squares[map_.index(query_.start)] + 1;
    while (too_wide - fits > 1 && !is_late()) {
      const uint64_t tried = fits + (too_wide - fits) / 2;
      const Grid roomy = Grid::from_costs(map_.rows(), map_.cols(), [&](int row, int col) {
        return squares[map_.index(row, col)] >= tried ? 1 : kWall;
      });
      (has_route(roomy, rules_) ? fits : too_wide) = tried;
    }
    return std::sqrt(static_cast<double>(fits));
  }

  const FittedMap& fitted_;
  const Grid& map_;
  const Rules& rules_;
  const Query& query_;
  const Answer& answer_;
  Stopwatch clock_;
};

}  // namespace

std::optional<Explanation> explain(const FittedMap& fitted, const Query& query, const Answer& answer,
                                   const Promise& promise) {
  return Explainer(fitted, query, answer).explain(promise);
}

}  // namespace gridpath
