#include "search/world_workspace.hpp"

#include "search/successor_table.hpp"

namespace gridpath {

[[gnu::noinline]] void WorldExpander::note_link(Cell from, Cell to) { tree_.link_parents[bits_of(to)] = from; }

void WorldExpander::trace_route(Node last, Solution& solution) const {
  solution.route.clear();
  for (Cell at = cell(last);;) {
    const Direction arrival = tree_.nodes.arrival(grid_.index(solution.route.emplace_back(at)));
    if (arrival == kNoDirection) break;
    at = arrival == kByLink ? tree_.link_parents.at(bits_of(at))
                            : world_.neighbour(at, world_.site_of(at), opposite(arrival));
  }
  std::ranges::reverse(solution.route);
}

WorldExpander WorldWorkspace::expander(Order order, Rounding rounding, bool reopen) {
  // With bars, slopes or true lengths, a parent may not reach its other neighbours as cheaply.
  const std::pair setting(world_.has_bars() || world_.has_slopes() || !world_.has_unit_steps() ? Order::kAny : order,
                          world_.grid().uniform());
  if (std::exchange(onward_is_for_, setting) != setting) find_onward_moves(setting.first);
  tree_.nodes.reset(0, reopen);
  return {world_, onward_, rounding, tree_};
}

BandQueue& WorldWorkspace::bands(Ties ties, const Weights& weights) {
  if (!bands_) bands_ = std::make_unique<BandQueue>();
  bands_->reset(ties, world_.grid().usual_cost() * world_.pace() / BandQueue::kBandsPerStep, weights);
  return *bands_;
}

/// As on a grid alone, a neighbour that the parent reaches at no more cost is left out.
void WorldWorkspace::find_onward_moves(Order order) {
  onward_.fill(world_.legal_moves());
  if (order == Order::kAny) return;
  if (world_.geometry().is_hex()) {
    for (const Direction arrival : DirectionsIn(world_.geometry().directions())) {
      // Of two directions between hexagons, these are at most 60 degrees apart.
      unsigned ahead = 0;
      for (const Direction move : kDirections) {
        const int rows = kRowStep[arrival] * kRowStep[move];
        const int cols = kColStep[arrival] * kColStep[move];
        if (shifts_rows(world_.geometry().hex) ? rows > 0 || (rows == 0 && cols > 0)
                                               : cols > 0 || (cols == 0 && rows > 0))
          ahead |= bit(move);
      }
      for (auto& by_neighbours : onward_[arrival]) {
        for (uint8_t& moves : by_neighbours) moves &= ahead;
      }
    }
    return;
  }
  const auto table_for = [&](Flow way) {
    return SuccessorTable({world_.rules(), way, world_.grid().uniform(), order == Order::kAtLeastCost});
  };
  // A mean is half of the cell entered and half of the cell left.
  const SuccessorTable own = table_for(Flow::kForward);
  const SuccessorTable other = world_.has_mean_costs() ? table_for(Flow::kBackward) : own;
  for (const Direction arrival : kDirections) {
    for (unsigned open = 0; open < 256; ++open) onward_[arrival][0][open] = own(arrival, open) | other(arrival, open);
  }
}

}  // namespace gridpath
