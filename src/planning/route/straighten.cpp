// On hexagons, a route that takes two directions costs the same in any order, and a search takes all of one first.

#include <bit>

#include "planning/route/stages.hpp"

namespace gridpath {
namespace {

/// Infinity where no move joins the two, or a link does too.
double move_cost(const World& world, Cell from, Cell to) {
  double cost = kUnreachable;
  world.for_each_step_between(from, to, [&](const World::Step& step) {
    cost = step.direction == kByLink ? -kUnreachable : std::min(cost, step.cost);
  });
  return std::abs(cost);
}

/// Deals the steps of a stretch out evenly, as Bresenham's line does, where that is legal and costs the same; or else
/// tries its halves. `ways` has the direction of each step, and at most two differ.
void deal_evenly(const World& world, std::span<Cell> cells, std::span<const Direction> ways, Route& line) {
  const auto second = std::ranges::find_if(ways, [&](Direction way) { return way != ways.front(); });
  if (ways.size() < 3 || second == ways.end()) return;
  const size_t seconds = std::ranges::count(ways, *second);
  line.assign(1, cells.front());
  double cost = 0;
  for (size_t step = 1, taken = 0; step <= ways.size() && cost < kUnreachable; ++step) {
    const bool is_due = (2 * step * seconds + ways.size() - 1) / (2 * ways.size()) > taken;
    taken += is_due ? 1 : 0;
    const std::optional<Cell> next = world.geometry().neighbour(line.back(), is_due ? *second : ways.front());
    cost += next ? move_cost(world, line.back(), *next) : kUnreachable;
    if (next) line.push_back(*next);
  }
  double before = 0;
  for (size_t step = 1; step < cells.size() && cost < kUnreachable; ++step)
    before += move_cost(world, cells[step - 1], cells[step]);
  if (cost < kUnreachable && before < kUnreachable && std::abs(cost - before) <= before * 1e-13) {
    assert(line.back() == cells.back());
    std::ranges::copy(line, cells.begin());
    return;
  }
  const size_t half = ways.size() / 2;
  deal_evenly(world, cells.first(half + 1), ways.first(half), line);
  deal_evenly(world, cells.subspan(half), ways.subspan(half), line);
}

}  // namespace

void straighten(const World& world, RouteSolution& solution) {
  Route& route = solution.route;
  if (!world.geometry().is_hex() || world.rules().turn_cost > 0 || route.size() < 4) return;
  std::vector<Direction> ways(route.size() - 1);
  for (size_t step = 0; step < ways.size(); ++step)
    ways[step] = world.geometry().direction_to(route[step], route[step + 1]);
  Route line;
  auto via = solution.leg.via.begin();
  for (size_t first = 0, end = 0; first < ways.size(); first = end) {
    while (via != solution.leg.via.end() && *via == route[first]) ++via;
    unsigned taken = 0;
    const auto goes_on = [&] {
      const bool is_via = via != solution.leg.via.end() && *via == route[end];
      return !is_via && ways[end] != kNoDirection && std::popcount(taken |= bit(ways[end])) <= 2;
    };
    while (end < ways.size() && goes_on()) ++end;
    deal_evenly(world, std::span(route).subspan(first, end - first + 1), std::span(ways).subspan(first, end - first),
                line);
    end = std::max(end, first + 1);
  }
}

}  // namespace gridpath
