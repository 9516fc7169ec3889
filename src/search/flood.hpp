#pragma once

#include "search/best_first.hpp"
#include "search/grid_workspace.hpp"
#include "search/heuristics.hpp"

namespace gridpath {

/// Dijkstra's algorithm with no goal. Calls `settle(cell, cost, arrival)` for each cell, cheapest first, until that
/// returns false. Costs are true ones. `neighbours` are the masks of open neighbours to search with.
template <Flow kFlow, class Settle>
[[gnu::flatten]] Counts flood(const Pricing& pricing, GridWorkspace<kFlow>& workspace, std::span<const Cell> roots,
                              const uint8_t* neighbours, Settle settle) {
  const double unit = pricing.scale().unit;
  Counts counts;
  const auto run = [&]<Expander E>(E& expander, auto& open) {
    expander.use_neighbours(neighbours);
    NullObserver observer;
    BestFirst search(expander, open, ZeroEstimate<typename E::Cost>{}, observer);
    for (const Cell root : roots) search.seed(expander.plant(root));
    search.run([&](Node node) {
      return !settle(cell_of(node), static_cast<double>(expander.g(node)) * unit, expander.arrival(node));
    });
    counts = search.counts();
  };
  if (pricing.is_level()) {
    const Norm zero(Heuristic::kZero, pricing.rules(), pricing.scale());
    auto expander = workspace.template level_expander<Ties::kFifo>(zero, ZeroEstimate<uint64_t>{});
    run(expander, expander);
    return counts;
  }
  pricing.with_steps([&]<StepPrices Steps>(const Steps& steps) {
    auto expander = workspace.expander(steps);
    run(expander, workspace.bands(Ties::kDeep));
  });
  return counts;
}

}  // namespace gridpath
