#pragma once

#include <vector>

#include "search/node_table.hpp"
#include "solvers/weighted_search.hpp"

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

  explicit TurningSearch(const WeightedSearch& search);

  void solve(const Query& query, Solution& solution, Trace* trace);

 private:
  std::vector<WayIn> search_leg(const Query& leg, std::span<const WayIn> earlier, bool last, Solution& solution,
                                Trace* trace);

  const WeightedSearch& search_;
  NodeTable<double> nodes_;
  HeapQueue open_;
};

}  // namespace gridpath
