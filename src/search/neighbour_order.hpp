#pragma once

#include "grid/world.hpp"

namespace gridpath {

/// The order in which a search tries a cell's neighbours. Knight's moves and links come after them.
using NeighbourOrder = std::array<Direction, 8>;

/// As `World::for_each_step`, forward, but in this order.
template <class Visit>
void for_each_step_in(const NeighbourOrder& order, const World& world, Cell cell, Visit visit) {
  if (order == kDirections) return world.for_each_step(cell, Flow::kForward, visit);
  std::array<std::optional<World::Step>, kDirectionLimit> steps;
  world.for_each_step(cell, Flow::kForward, [&](const World::Step& step) {
    if (step.direction != kByLink) steps[step.direction] = step;
  });
  for (const Direction direction : order) {
    if (steps[direction]) visit(*steps[direction]);
  }
  for (const Direction knight : DirectionsIn(kKnightMoves)) {
    if (steps[knight]) visit(*steps[knight]);
  }
  world.for_each_link(cell, Flow::kForward, visit);
}

}  // namespace gridpath
