#include "planning/smoothing.hpp"

#include "grid/segment.hpp"

namespace gridpath {
namespace {

/// From each point kept, skips as far ahead as a segment may go. Doubling and then halving the skip keeps a long
/// route from taking quadratic time.
std::vector<Cell> skip_ahead(std::span<const Cell> points, const Grid& grid, const Rules& rules) {
  std::vector<long double> cost_to(points.size());
  for (size_t at = 1; at < points.size(); ++at) {
    cost_to[at] = cost_to[at - 1] + waypoints_cost(grid, rules, points.subspan(at - 1, 2));
  }
  std::vector<Cell> kept{points.front()};
  const size_t last = points.size() - 1;
  for (size_t from = 0; from < last;) {
    const auto may_skip_to = [&](size_t to) {
      const auto cost = segment_cost(grid, rules, points[from], points[to]);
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

std::vector<Cell> smooth_leg(std::span<const Cell> leg, const Grid& grid, const Rules& rules) {
  std::vector<Cell> points = skip_ahead(leg, grid, rules);
  for (size_t before = leg.size(); points.size() < before;) {
    before = points.size();
    points = skip_ahead(points, grid, rules);
  }
  return points;
}

}  // namespace

std::vector<Cell> smooth(const Route& route, std::span<const Cell> via, const Grid& grid, const Rules& rules) {
  if (route.empty()) return {};
  std::vector<Cell> waypoints{route.front()};
  auto begin = route.begin();
  for (size_t leg = 0; leg <= via.size(); ++leg) {
    const auto end = leg < via.size() ? std::find(begin, route.end() - 1, via[leg]) : route.end() - 1;
    const std::vector<Cell> points = smooth_leg({begin, end + 1}, grid, rules);
    waypoints.insert(waypoints.end(), points.begin() + 1, points.end());
    begin = end;
  }
  return waypoints;
}

}  // namespace gridpath
