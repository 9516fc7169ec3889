#pragma once

#include <algorithm>
#include <bit>

#include "search/cell_table.hpp"
#include "search/metric.hpp"
#include "search/query.hpp"
#include "search/successor_table.hpp"

namespace gridpath {

/// The grid itself as a graph: a node is a cell's bits, and its successors are its neighbours.
template <StepPrices Steps, Flow kFlow = Flow::kForward>
class GridExpander {
 public:
  using Cost = typename Steps::Cost;

  GridExpander(const Grid& grid, const SuccessorTable& successors, const Steps& steps, CellTable<Cost>& nodes)
      : grid_(grid), neighbours_(grid.neighbours()), successors_(successors), steps_(steps), nodes_(nodes) {}

  /// Searches with other masks of open neighbours, which can fence a search in.
  void use_neighbours(const uint8_t* neighbours) { neighbours_ = neighbours; }

  /// Makes a root of the search.
  Node plant(Cell cell) {
    assert(grid_.open(cell));
    nodes_.offer(grid_.index(cell), 0, kNoDirection);
    return node_of(cell);
  }

  static Cell cell(Node node) { return cell_of(node); }
  bool close(Node node) { return nodes_.close(index(node)); }
  [[nodiscard]] bool seen(Node node) const { return nodes_.seen(index(node)); }
  [[nodiscard]] Cost g(Node node) const { return nodes_.g(index(node)); }
  [[nodiscard]] Direction arrival(Node node) const { return nodes_.arrival(index(node)); }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const size_t here = index(node);
    const Cost g_here = nodes_.g(here);
    for (const Direction direction : DirectionsIn(successors_(nodes_.arrival(here), neighbours_[here]))) {
      const size_t next = here + grid_.offset(direction);
      const Cost g_next = g_here + steps_(kFlow == Flow::kForward ? next : here, direction);
      const Offer offer = nodes_.offer(next, g_next, direction);
      if (offer == Offer::kDeclined) continue;
      const Cell successor = moved(cell(node), direction);
      visit(node_of(successor), successor, g_next, offer);
      // What expanding the successor will need is fetched while it waits on the open list.
      nodes_.prefetch(next + grid_.offset(direction));
    }
  }

  /// Appends the cells that lead from `node`, which is left out, back to its root.
  [[gnu::noinline]] void append_way_back(Node node, Route& route) const {
    Cell at = cell(node);
    for (Direction came = arrival(node); came != kNoDirection; came = arrival(node_of(at))) {
      at = moved(at, opposite(came));
      route.push_back(at);
    }
  }

  [[gnu::noinline]] void trace_route(Node last, Solution& solution) const {
    solution.route.assign(1, cell(last));
    append_way_back(last, solution.route);
    std::ranges::reverse(solution.route);
  }

 protected:
  [[nodiscard]] size_t index(Node node) const { return grid_.index(cell(node)); }
  [[nodiscard]] CellTable<Cost>& nodes() const { return nodes_; }
  [[nodiscard]] const uint8_t* neighbours() const { return neighbours_; }

 private:
  const Grid& grid_;
  const uint8_t* neighbours_;
  const SuccessorTable& successors_;
  Steps steps_;
  CellTable<Cost>& nodes_;
};

}  // namespace gridpath
