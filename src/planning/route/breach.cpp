#include "planning/route/breach.hpp"

#include <deque>
#include <unordered_map>

#include "support/interruption.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {
namespace {

/// The walls beside a step that would have to go for it to be legal.
std::vector<Cell> walls_beside(const World& world, Cell from, Direction direction) {
  std::vector<Cell> walls;
  const Rules& rules = world.rules();
  if (direction == kByLink || !rules.diagonals() || !is_diagonal(direction) || rules.slips_between_walls())
    return walls;
  for (const Direction side : {left_side(direction), right_side(direction)}) {
    const Cell beside = *world.geometry().neighbour(from, side);
    if (!world.grid().open(beside)) walls.push_back(beside);
  }
  if (rules.corners == Corners::kOne && !walls.empty()) walls.pop_back();
  return walls;
}

/// A diagonal that needs an open side is no better than two straight steps through it, unless those may be forbidden.
unsigned directions_worth_trying(const World& world) {
  const bool straight = !world.geometry().is_hex() && !world.rules().slips_between_walls() && finds_fewest_walls(world);
  return straight ? bit(kNorthEast) - 1 : world.geometry().directions();
}

}  // namespace

// A breadth-first search in which only walls count.
std::optional<std::vector<Cell>> open_breach(Grid& grid, const World& world, const Leg& leg) {
  const Geometry& geometry = world.geometry();
  const GoalSet goals(leg, world);
  constexpr Direction kUnseen{255};
  std::vector<Direction> arrivals(grid.index_count(), kUnseen);
  std::unordered_map<uint32_t, Cell> link_parents;
  arrivals[grid.index(leg.start)] = kNoDirection;
  std::deque<Cell> queue{leg.start};
  const Stopwatch clock;
  for (uint32_t steps = 0; !queue.empty() && !goals.contains(queue.front()); ++steps) {
    if (steps % 1024 == 0 && leg.budget.is_late(clock.microseconds())) return std::nullopt;
    Interruption::poll_at(steps);
    const Cell cell = queue.front();
    queue.pop_front();
    const auto reach = [&](Cell next, Direction direction) {
      if (arrivals[grid.index(next)] != kUnseen) return;
      arrivals[grid.index(next)] = direction;
      if (direction == kByLink) link_parents[bits_of(next)] = cell;
      grid.open(next) && walls_beside(world, cell, direction).empty() ? queue.push_front(next) : queue.push_back(next);
    };
    for (const Direction direction : DirectionsIn(directions_worth_trying(world))) {
      const auto next = geometry.neighbour(cell, direction);
      if (next && world.allows(grid.index(cell), grid.index(*next), direction)) reach(*next, direction);
    }
    for (const Links::Arc& arc : world.links().at(cell, Flow::kForward)) {
      if (world.links().cost(arc) < kUnreachable) reach(arc.there, kByLink);
    }
  }
  if (queue.empty()) return std::nullopt;
  std::vector<Cell> breach;
  for (Cell cell = queue.front();;) {
    if (!grid.open(cell)) grid.set(breach.emplace_back(cell), 1);
    if (cell == leg.start) break;
    const Direction arrival = arrivals[grid.index(cell)];
    cell = arrival == kByLink ? link_parents.at(bits_of(cell)) : *geometry.neighbour(cell, opposite(arrival));
    for (const Cell wall : walls_beside(world, cell, arrival)) grid.set(breach.emplace_back(wall), 1);
  }
  std::ranges::reverse(breach);
  return breach;
}

}  // namespace gridpath
