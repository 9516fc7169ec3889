#include "planning/route/explain.hpp"

#include "grid/clearance.hpp"
#include "grid/grid_builder.hpp"
#include "planning/route/breach.hpp"

namespace gridpath {
namespace {

class Explainer {
 public:
  Explainer(const RouteContext& context, const RouteSolution& solution, std::optional<double> timeout)
      : engine_(context.engine),
        promise_(context.promise),
        fitted_(context.map()),
        map_(fitted_.map()),
        world_(fitted_.world()),
        rules_(fitted_.rules()),
        solution_(solution),
        leg_(solution.leg),
        budget_{.timeout = timeout} {}

  std::optional<Explanation> explain() {
    const bool arrived = solution_.ending == Ending::kFound;
    if (arrived && solution_.excess_cause) return Explanation{.excess_cause = solution_.excess_cause};
    if (arrived && promise_.bound == 1)
      return Explanation{.optimal_cost = solution_.measured(world_).cost, .excess = 0};
    if (is_late()) return std::nullopt;
    const bool reachable = arrived || is_reachable(leg_, world_, fitted_.components().get());
    const Explanation why = reachable ? excess() : obstacle();
    return is_late() ? std::nullopt : std::optional(why);
  }

 private:
  [[nodiscard]] bool is_late() const { return budget_.is_late(clock_.microseconds()); }
  [[nodiscard]] Budget budget_left() const { return budget_.after(0, clock_.microseconds()); }

  [[nodiscard]] bool has_route(const World& world) const {
    return !is_late() && is_reachable(leg_, world, Components(world));
  }

  [[nodiscard]] Explanation excess() const {
    if (solution_.excess_cause) return {.excess_cause = solution_.excess_cause};
    Leg again = leg_;
    again.budget = budget_left();
    const RouteSolution cheapest = solve_legs(
        ExactSearch(engine_, engine_.choice().solver->course == Course::kLine).context({}), std::move(again));
    const double best = cheapest.status == Status::kFound ? cheapest.measured(world_).cost : kUnreachable;
    Explanation why{.optimal_cost = best};
    if (solution_.ending != Ending::kFound) return why;
    const double cost = solution_.measured(world_).cost;
    const bool dearer = cost > best + std::abs(best) * 1e-9;
    why.excess = dearer ? cost - best : 0;
    if (dearer) why.excess_cause = promise_.cause;
    return why;
  }

  [[nodiscard]] Explanation obstacle() const {
    Explanation why;
    if (!world_.geometry().is_hex()) {
      Rules loosest = rules_;
      loosest.moves = std::max(rules_.moves, 8);
      loosest.corners = Corners::kAlways;
      why.corners_always_would_do = has_route({world_.grid(), world_.topography(), world_.links(), loosest});
    }
    if (fitted_.footprint().keeps_clear() && has_route(world_.on(*fitted_.without_radius()))) {
      why.tightest_clearance = tightest_clearance();
      return why;
    }
    why.blocked_by = rules_in_the_way(true);
    if (std::ranges::count(why.blocked_by, "unit_size") > 0 || is_late()) return why;
    find_breach(why);
    if (!why.breach && why.blocked_by.empty()) why.blocked_by = rules_in_the_way(false);
    return why;
  }

  /// Those whose lifting would open a route `alone`, or else all that are in force.
  [[nodiscard]] std::vector<std::string_view> rules_in_the_way(bool alone) const {
    std::vector<std::string_view> names;
    const auto try_without = [&](std::string_view name, bool in_force, auto lift) {
      if (!in_force) return;
      Topography topography = world_.topography();
      std::vector<Link> links(world_.links().all().begin(), world_.links().all().end());
      Rules rules = rules_;
      lift(topography, links, rules);
      Links indexed;
      indexed.add(links, world_.geometry());
      if (!alone || has_route({world_.grid(), topography, indexed, rules})) names.push_back(name);
    };
    const auto any_link = [&](auto test) { return std::ranges::any_of(world_.links().all(), test); };
    try_without("one_way", world_.has_arrows() || any_link([](const Link& link) {
                             return !link.both && link.cost < kUnreachable;
                           }),
                [](Topography& topography, std::vector<Link>& links, Rules& /*rules*/) {
                  topography.barred.reset();
                  for (Link& link : links) link.both = link.both || link.cost < kUnreachable;
                });
    for (const auto& limit : {std::pair("max_climb", &Rules::max_climb), std::pair("max_drop", &Rules::max_drop),
                              std::pair("max_slope", &Rules::max_slope)}) {
      try_without(limit.first, world_.has_slopes() && rules_.*limit.second < kUnreachable,
                  [&](Topography& /*topography*/, std::vector<Link>& /*links*/, Rules& rules) {
                    rules.*limit.second = kUnreachable;
                  });
    }
    try_without("shut_link", any_link([](const Link& link) { return link.cost == kUnreachable; }),
                [](Topography& /*topography*/, std::vector<Link>& links, Rules& /*rules*/) {
                  for (Link& link : links) link.cost = 1;
                });
    if (alone && fitted_.footprint().unit_size > 1 && has_route(map_.world(rules_))) names.emplace_back("unit_size");
    if (!alone && world_.geometry().floors > 1) names.emplace_back("floors");
    return names;
  }

  void find_breach(Explanation& why) const {
    Grid opened = map_.grid.copy();
    const World world = map_.world(rules_).on(opened);
    std::vector<Cell> breach;
    size_t legs_breached = 0;
    for (size_t leg = 0; leg <= leg_.via.size(); ++leg) {
      const auto walls = open_breach(opened, world, leg_.part(leg, budget_left()));
      if (!walls) return;
      breach.insert(breach.end(), walls->begin(), walls->end());
      legs_breached += walls->empty() ? 0 : 1;
    }
    why.breach_is_fewest = breach.size() <= 1 || (legs_breached == 1 && finds_fewest_walls(world));
    why.breach_ignores_radius = world_.grid().open_cells() < map_.grid.open_cells();
    why.breach = std::move(breach);
  }

  /// The clearance of the tightest spot on the roomiest route, by bisection on its square.
  [[nodiscard]] double tightest_clearance() const {
    const Geometry& geometry = world_.geometry();
    std::vector<Clearance> floors;
    floors.reserve(geometry.floors);
    const int reach = std::max(geometry.rows, geometry.cols) / 2 + 1;
    for (int floor = 0; floor < geometry.floors; ++floor)
      floors.emplace_back(map_.grid, geometry, Area::whole(geometry, floor), reach);
    // Between squares or hexagons, the squares of distances are whole numbers.
    const double grain = geometry.widths ? 1e-6 * geometry.least_gap() * geometry.least_gap() : 1;
    const auto squared = [&](Cell cell) {
      const double square = floors[geometry.floor_of(cell)].squared(geometry.row_of(cell), cell.col());
      return static_cast<uint64_t>(std::min(square / grain, 0x1p62));
    };
    uint64_t fits = 1;
    uint64_t too_wide = squared(leg_.start) + 1;
    while (too_wide - fits > 1 && !is_late()) {
      const uint64_t tried = fits + (too_wide - fits) / 2;
      Grid roomy = Grid::from_costs(map_.grid.rows(), map_.grid.cols(), [&](int row, int col) {
        return squared({row, col}) >= tried ? 1 : kWall;
      });
      if (const int size = fitted_.footprint().unit_size; size > 1)
        roomy = apply_footprint(roomy, geometry, {.unit_size = size});
      (has_route(world_.on(roomy)) ? fits : too_wide) = tried;
    }
    return std::sqrt(static_cast<double>(fits) * grain);
  }

  Engine& engine_;
  const Promise& promise_;
  const FittedMap& fitted_;
  const MapData& map_;
  const World& world_;
  const Rules& rules_;
  const RouteSolution& solution_;
  const Leg& leg_;
  Budget budget_;
  Stopwatch clock_;
};

}  // namespace

std::optional<Explanation> explain(const RouteContext& context, const RouteSolution& solution,
                                   std::optional<double> timeout) {
  return Explainer(context, solution, timeout).explain();
}

}  // namespace gridpath
