#pragma once

#include <vector>

#include "search/node_table.hpp"
#include "solvers/world/world_heuristic.hpp"

namespace gridpath {

/// `astar` over cells with headings, where a change of heading has a cost.
///
/// The cheapest way to a via point need not be part of the cheapest whole route, as another may arrive facing better.
/// So each leg finds the way in with every heading that could still win, and the next leg starts from all of them.
class TurningSearch {
 public:
  /// One way to the end of a leg.
  struct WayIn {
    double cost;
    Direction heading;
    Direction set_out_with;
    Route route;
  };

  TurningSearch(const World& world, const Weighting& weighting);

  void solve(const Leg& whole, Solution& solution, Trace* trace);

 private:
  /// `last_heading` is nothing unless the leg is the last.
  std::vector<WayIn> search_leg(const Leg& leg, std::span<const WayIn> earlier, std::optional<Direction> last_heading,
                                Solution& solution, Trace* trace);

  WorldHeuristic heuristic_;
  const World& world_;
  const Weighting& weighting_;
  NodeTable<double> nodes_;
  HeapQueue open_;
};

}  // namespace gridpath
