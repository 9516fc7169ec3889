#pragma once

// The stages of a route, from the outermost in. Each has the next solve the legs that it makes of its own, and passes
// the leg on untouched where the query does not ask for it.

#include "planning/engine/engine.hpp"

namespace gridpath {

inline constexpr size_t kMostStops = 2000;

/// What the stages of one query share.
struct RouteContext {
  [[nodiscard]] const FittedMap& map() const { return engine.map(); }
  [[nodiscard]] const World& world() const { return engine.map().world(); }
  [[nodiscard]] RouteContext with_trace(Trace* other) const {
    return {engine, query, solver, promise, searcher, other};
  }

  Engine& engine;
  /// It has been checked. Its points, headings and budget come to a stage as its leg.
  const Query& query;
  const SolverInfo& solver;
  /// What the solver promises of a leg.
  const Promise& promise;
  SearcherPool::Entry& searcher;
  Trace* trace = nullptr;
};

/// All that the stages find out, and that an `Answer` is made of.
struct RouteSolution : Solution {
  /// With the cost of its goal, and without the way out.
  [[nodiscard]] RouteMeasure measured(const World& world) const;
  [[nodiscard]] double cost_of_goal(const World& world) const;

  /// The places on a route that is not empty where it begins, passes each via point, and ends.
  [[nodiscard]] std::vector<size_t> stops() const;

  /// What `route` is for: from the end of any way out, with the stops in order as via points. The ending is
  /// `Ending::kFound` only if the route gets to the end of this leg.
  Leg leg;
  Status status = Status::kNoPath;
  std::optional<double> bound;
  /// Why the route may not be the cheapest, though it be so for its leg.
  std::optional<Notice> excess_cause;
  /// False where the leg only stands in for a query that was given up.
  bool was_searched = true;
  std::vector<Notice> warnings;

  /// From the query's start to the leg's; empty without an escape.
  struct WayOut {
    Route cells;
    RouteMeasure measured;
    double waypoints_cost = 0;
  } way_out;
  std::vector<size_t> via_order;
  std::vector<size_t> goal_order;
  std::vector<Cell> unreachable;
};

Direction anchor_of(const Query& query);
/// The points, headings and budget of a query that has been checked.
Leg leg_of(const Query& query, const Geometry& geometry);

/// From a start that is too near a wall, first takes the shortest way out.
RouteSolution solve_with_escape(const RouteContext& context, Leg&& leg);
/// Puts the stops in their cheapest order.
RouteSolution solve_in_order(const RouteContext& context, Leg&& leg);
/// Goes to the nearest cell in place of a goal that is out of reach.
RouteSolution solve_to_nearest(const RouteContext& context, Leg&& leg);
/// Asks the searcher, from one via point to the next.
RouteSolution solve_legs(const RouteContext& context, Leg&& leg);
/// The cheapest of several legs, each with one cost for all its goals, for a solver that cannot take them as one.
RouteSolution solve_cheapest_of(const RouteContext& context, std::vector<Leg> legs);
/// On hexagons, takes of the routes that cost the same one that keeps to the straight line.
void straighten(const World& world, RouteSolution& solution);
/// Adds waypoints that are joined by clear segments, none of which costs more than the stretch that it replaces. The
/// via points are among them, and so are the ends of a first or last run that keeps a heading.
void smooth(const World& world, RouteSolution& solution);

/// Nothing if the leg has a route. Otherwise the leg to take instead: its goals are the reachable cells that lie
/// closest, in a straight line, to the first point that cannot be reached. The start must be open.
std::optional<Leg> nearest_reachable(const Leg& leg, const World& world, const Components& components);

/// A fresh `astar` or `taut`, for the optimum where the engine's own solver may miss it.
class ExactSearch {
 public:
  ExactSearch(Engine& engine, bool is_line);

  [[nodiscard]] RouteContext context(const Query& query) { return {engine_, query, exact_, promise_, searcher_}; }

 private:
  Engine& engine_;
  const SolverInfo& exact_;
  const Promise promise_{1};
  std::unique_ptr<PathSolver> solver_;
  SearcherPool::Entry searcher_;
};

}  // namespace gridpath
