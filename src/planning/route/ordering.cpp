#include "planning/route/stages.hpp"
#include "search/goal_set.hpp"
#include "search/tour/tour.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// A via point or a goal whose place in the route is to be chosen.
struct Stop {
  [[nodiscard]] std::string in_words() const {
    return fmt::format("the {} {}", is_goal ? "goal" : "via point", mention(cell));
  }

  Cell cell;
  bool is_goal;
  /// Among the query's.
  size_t index;
};

class Ordering {
 public:
  Ordering(const RouteContext& context, Leg leg)
      : context_(context), world_(context.world()), query_(context.query), leg_(std::move(leg)), routed_(leg_) {
    if (query_.any_order) routed_.via.clear();
    for (size_t at = 0; query_.any_order && at < leg_.via.size(); ++at) stops_.push_back({leg_.via[at], false, at});
    for (size_t at = 0; query_.all_goals && at < leg_.goals.size(); ++at) stops_.push_back({leg_.goals[at], true, at});
  }

  RouteSolution solve() {
    if (!world_.grid().open(leg_.start) || !can_reach_origin()) return solve_to(goals_for_solver());
    set_aside_the_unreachable();
    const std::vector<Cell> end = reachable_cells(leg_.goals, leg_.within, true);
    if (end.empty() && !query_.all_goals) lose_as_unreachable({leg_.goals.front(), true, 0});
    if (!lost_.empty() && !query_.nearest) return give_up(Status::kNoPath);
    if (end.empty() && stops_.empty()) return solve_to(goals_for_solver());
    while (const std::optional<TourCosts> costs = measure_stops(end)) {
      const Stopwatch choosing;
      const Tour tour = find_tour(*costs);
      choosing_us_ += choosing.microseconds();
      if (tour.lower_bound < kUnreachable || !set_aside_dead_ends(*costs, tour)) {
        RouteSolution solution = follow(tour);
        if (solution.status == Status::kFound) find_bound(tour, *costs, solution);
        return solution;
      }
      if (!query_.nearest) return give_up(Status::kNoPath);
    }
    return give_up(Status::kBudget);
  }

 private:
  /// Choosing the order cannot be cut short, and so is not counted.
  [[nodiscard]] Budget budget_left() const { return leg_.budget.after(0, clock_.microseconds() - choosing_us_); }

  [[nodiscard]] std::vector<Cell> reachable_cells(std::vector<Cell> centres, double within, bool must_be_joined) const {
    std::vector<Cell> cells;
    const Leg discs{.goals = std::move(centres), .within = within};
    GoalSet(discs, world_).for_each_open_cell([&](Cell cell) {
      if (!must_be_joined || reach_->has(*context_.map().components().get().of(cell))) cells.push_back(cell);
    });
    return cells;
  }

  [[nodiscard]] std::vector<Cell> cells_of(const Stop& stop, bool must_be_joined) const {
    return reachable_cells({stop.cell}, stop.is_goal ? leg_.within : 0, must_be_joined);
  }

  void lose(const Stop& stop, std::string why) {
    lost_.push_back(stop.cell);
    constexpr size_t kMostNamed = 8;
    if (notices_.size() == kMostNamed) return;
    notices_.push_back(
        {Code::kNoRoute, std::move(why), {{"cell", fmt::format("{},{}", stop.cell.row(), stop.cell.col())}}});
  }

  void lose_as_unreachable(const Stop& stop) {
    lose(stop, cells_of(stop, false).empty()
                   ? context_.map().blocked(stop.is_goal ? "goal" : "via point", stop.cell).pattern
                   : fmt::format("{} cannot be reached from {}", stop.in_words(), mention(origin_)));
  }

  /// Follows the via points that keep their order.
  bool can_reach_origin() {
    return std::ranges::all_of(routed_.via, [&](Cell via) {
      const bool joined = context_.map().components().get().joined(origin_, via);
      if (joined) origin_ = via;
      if (!joined) lose_as_unreachable({via, false, 0});
      return joined;
    });
  }

  void set_aside_the_unreachable() {
    const Components& components = context_.map().components().get();
    reach_.emplace(components, *components.of(origin_));
    std::erase_if(stops_, [&](const Stop& stop) {
      if (!cells_of(stop, true).empty()) return false;
      lose_as_unreachable(stop);
      return true;
    });
  }

  /// One-way steps can leave no order that passes every stop. False if no stop is to blame.
  bool set_aside_dead_ends(const TourCosts& costs, const Tour& tour) {
    std::vector<Stop> kept;
    for (size_t at = 0; const size_t place : tour.order) {
      const Stop& stop = stops_[place - 1];
      if (costs(place, 0) == kUnreachable) {
        lose(stop, fmt::format("no route leads on from {} to the goal", stop.in_words()));
      } else if (costs(at, place) == kUnreachable) {
        lose(stop, fmt::format("{} and {} cannot both be passed, as no route leads from either to the other",
                               stop.in_words(), kept.back().in_words()));
      } else {
        at = place;
        kept.push_back(stop);
      }
    }
    return std::exchange(stops_, kept).size() > kept.size();
  }

  /// Without an `end` to reach, the route may end anywhere.
  [[nodiscard]] std::optional<TourCosts> measure_stops(const std::vector<Cell>& end) const {
    CellGroups places{{origin_}};
    for (const Stop& stop : stops_) places.push_back(cells_of(stop, true));
    const size_t count = places.size();
    // With the same points on both sides, a cost may serve both ways. A goal is among them already if it is a stop.
    const bool ends_apart = !query_.all_goals && !end.empty();
    CellGroups targets = places;
    if (ends_apart) targets.push_back(end);
    if (ends_apart && end.size() == 1) places.push_back(end);
    const std::vector<double> table = context_.engine.find_costs(places, targets, budget_left().timeout).costs;
    if (table.empty()) return std::nullopt;
    std::vector<double> costs(count * count);
    for (size_t from = 0; from < count; ++from) {
      const std::span row = std::span(table).subspan(from * targets.size(), targets.size());
      std::copy_n(row.begin(), count, &costs[from * count]);
      double& to_end = costs[from * count] = ends_apart ? row.back() : end.empty() ? 0 : kUnreachable;
      for (size_t to = 1; to < count; ++to) to_end = stops_[to - 1].is_goal ? std::min(to_end, row[to]) : to_end;
    }
    return TourCosts(stops_.size(), std::move(costs));
  }

  /// A solver that has no goal sets is never given one.
  [[nodiscard]] std::vector<Cell> goals_for_solver() const {
    return query_.all_goals ? std::vector{leg_.goals.front()} : leg_.goals;
  }

  RouteSolution solve_to(std::vector<Cell> goals) {
    routed_.goals = std::move(goals);
    routed_.budget = budget_left();
    RouteSolution solution = solve_to_nearest(context_, Leg(routed_));
    if (!lost_.empty() && solution.status == Status::kFound) solution.status = Status::kPartial;
    solution.unreachable = lost_;
    solution.warnings = notices_;
    return solution;
  }

  RouteSolution give_up(Status status) {
    routed_.via = leg_.via;
    if (query_.all_goals) routed_.via.insert(routed_.via.end(), leg_.goals.begin(), leg_.goals.end());
    RouteSolution solution;
    if (status == Status::kNoPath && (!query_.all_goals || leg_.within == 0) &&
        std::ranges::all_of(routed_.via, [&](Cell stop) { return world_.grid().open(stop); })) {
      // Where no order has a route, the one as listed has none, and its search shows why.
      solution = solve_to(query_.all_goals ? std::vector{leg_.goals.back()} : leg_.goals);
    } else {
      solution.leg = {leg_.start, {leg_.goals.front()}};
      solution.was_searched = false;
      solution.bound = context_.promise.bound;
      solution.unreachable = lost_;
      solution.warnings = notices_;
    }
    solution.status = status;
    solution.route.assign(status == Status::kBudget ? 1 : 0, leg_.start);
    solution.waypoints.clear();
    return solution;
  }

  RouteSolution follow(const Tour& tour) {
    std::array<std::vector<size_t>, 2> orders;
    std::optional<Cell> last_goal;
    for (const size_t place : tour.order) {
      const Stop& stop = stops_[place - 1];
      orders[stop.is_goal ? 1 : 0].push_back(stop.index);
      routed_.via.push_back(stop.is_goal && leg_.within > 0 ? first_cell_near(stop) : stop.cell);
      if (stop.is_goal) last_goal = stop.cell;
    }
    const bool ends_on_stop = last_goal && stops_[tour.order.back() - 1].is_goal;
    if (ends_on_stop) routed_.via.pop_back();
    RouteSolution solution = solve_to(ends_on_stop       ? std::vector{*last_goal}
                                      : query_.all_goals ? std::vector{nearest_goal()}
                                                         : leg_.goals);
    solution.via_order = std::move(orders[0]);
    solution.goal_order = std::move(orders[1]);
    return solution;
  }

  [[nodiscard]] Cell latest() const { return routed_.via.empty() ? leg_.start : routed_.via.back(); }

  [[nodiscard]] Cell first_cell_near(const Stop& goal) const {
    const RouteSolution near =
        solve_legs(context_.with_trace(nullptr), {latest(), {goal.cell}, leg_.within, {}, {}, budget_left()});
    return near.status == Status::kFound ? near.route.back() : latest();
  }

  /// To go back to, from a last stop that is no goal.
  [[nodiscard]] Cell nearest_goal() const {
    CellGroups goals;
    for (const Cell goal : leg_.goals) goals.push_back(reachable_cells({goal}, leg_.within, true));
    const std::vector<double> costs = context_.engine.find_costs({{latest()}}, goals).costs;
    return leg_.goals[std::ranges::min_element(costs) - costs.begin()];
  }

  /// The table leaves out the turns at the stops, and where in its reach a goal is met. So it never overestimates, and
  /// its bound is one on the true optimum.
  void find_bound(const Tour& tour, const TourCosts& costs, RouteSolution& solution) const {
    const bool has_turns = world_.rules().turn_cost > 0;
    const bool has_discs = query_.all_goals && leg_.within > 0;
    if (stops_.size() <= 1) return;
    if (!has_turns && !has_discs && tour.lower_bound >= costs.of(tour.order)) return;
    double least = tour.lower_bound;
    for (size_t at = 0; !query_.any_order && at < leg_.via.size(); ++at)
      least += context_.engine.find_costs({{at == 0 ? leg_.start : leg_.via[at - 1]}}, {{leg_.via[at]}}).costs.front();
    const double cost = solution.measured(world_).cost;
    if (cost <= least * (1 + 1e-9)) {
      solution.bound = 1;
      return;
    }
    solution.bound = least > 0 ? std::optional(cost / least * (1 + 1e-9)) : std::nullopt;
    const std::string cause =
        has_turns   ? phrase("the order was chosen without the `turn_cost` at each stop")
        : has_discs ? phrase("the order was chosen as if each goal could be left from anywhere `within` reach of it")
                    : fmt::format("past {} points, the order is found by local search", kMostStopsOrderedExactly);
    solution.excess_cause = {Code::kNotOptimal, cause + ", so another may be cheaper", {{"cause", "order"}}};
    if (has_turns || has_discs) solution.warnings.push_back(*solution.excess_cause);
  }

  const RouteContext& context_;
  const World& world_;
  const Query& query_;
  const Leg leg_;
  Stopwatch clock_;
  double choosing_us_ = 0;
  /// With the stops as via points, once they are in order.
  Leg routed_;
  /// Where the ordering begins: the start, or the last of via points that keep their order.
  Cell origin_ = leg_.start;
  mutable std::optional<Components::Reach> reach_;
  std::vector<Stop> stops_;
  std::vector<Cell> lost_;
  std::vector<Notice> notices_;
};

}  // namespace

RouteSolution solve_in_order(const RouteContext& context, Leg&& leg) {
  if (!context.query.any_order && !context.query.all_goals) return solve_to_nearest(context, std::move(leg));
  return Ordering(context, std::move(leg)).solve();
}

}  // namespace gridpath
