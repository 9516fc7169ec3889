#include "grid/segment.hpp"
#include "planning/route/stages.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

/// From each point kept, skips as far ahead as a segment may go. Doubling and then halving the skip keeps a long
/// route from taking quadratic time.
std::vector<Cell> skip_ahead(std::span<const Cell> points, const World& world) {
  std::vector<long double> cost_to(points.size());
  for (size_t at = 1; at < points.size(); ++at) {
    cost_to[at] = cost_to[at - 1] + waypoints_cost(world, points.subspan(at - 1, 2));
  }
  std::vector<Cell> kept{points.front()};
  const size_t last = points.size() - 1;
  for (size_t from = 0; from < last;) {
    const auto may_skip_to = [&](size_t to) {
      const auto cost = segment_cost(world, points[from], points[to]);
      return cost && *cost <= (cost_to[to] - cost_to[from]) * (1 + 1e-13);
    };
    size_t reached = may_skip_to(last) ? last : from + 1;
    size_t skip = 1;
    for (; reached + skip < last && may_skip_to(reached + skip); skip *= 2) reached += skip;
    for (skip /= 2; skip > 0; skip /= 2) reached += reached + skip < last && may_skip_to(reached + skip) ? skip : 0;
    kept.push_back(points[from = reached]);
  }
  return kept;
}

std::vector<Cell> smooth_leg(std::span<const Cell> leg, const World& world) {
  std::vector<Cell> points = skip_ahead(leg, world);
  for (size_t before = leg.size(); points.size() < before;) {
    before = points.size();
    points = skip_ahead(points, world);
  }
  return points;
}

/// The places on the route that must be waypoints, in order.
std::vector<size_t> fixed_places(const World& world, const RouteSolution& solution) {
  const Route& route = solution.route;
  const size_t last = route.size() - 1;
  std::vector<size_t> places = solution.stops();
  if (world.rules().turn_cost == 0) return places;

  const Headings headings = solution.leg.headings;
  const auto heading = [&](size_t step) { return world.geometry().direction_to(route[step], route[step + 1]); };
  size_t first_turn = 0;
  while (first_turn < last && heading(first_turn) == headings.first) ++first_turn;
  size_t last_turn = last;
  while (solution.ending == Ending::kFound && last_turn > 0 && heading(last_turn - 1) == headings.last) --last_turn;
  places.insert(places.end(), {first_turn, last_turn});
  sort_all(places);
  return places;
}

}  // namespace

void smooth(const World& world, RouteSolution& solution) {
  if (solution.route.empty() || !solution.waypoints.empty() || !solution.line.empty()) return;
  solution.waypoints = {solution.route.front()};
  const std::vector<size_t> places = fixed_places(world, solution);
  for (size_t at = 1; at < places.size(); ++at) {
    const auto stretch = std::span(solution.route).subspan(places[at - 1], places[at] - places[at - 1] + 1);
    const std::vector<Cell> points = smooth_leg(stretch, world);
    solution.waypoints.insert(solution.waypoints.end(), points.begin() + 1, points.end());
  }
}

}  // namespace gridpath
