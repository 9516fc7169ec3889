#pragma once

#include <algorithm>
#include <bit>

#include "search/cell_table.hpp"
#include "search/leg.hpp"
#include "search/metric.hpp"
#include "search/successor_table.hpp"

namespace gridpath {

/// The grid itself as a graph: a node is a cell's bits, and its successors are its neighbours.
template <StepPrices Steps, Flow kFlow = Flow::kForward>
class GridExpander {
 public:
  using Cost = typename Steps::Cost;

  GridExpander(const Grid& grid, const SuccessorTable& successors, const Steps& steps, CellTable<Cost>& nodes)
      : grid_(grid),
        row_(grid.offset(kSouth)),
        diagonals_(successors.setting().rules.diagonals()),
        neighbours_(grid.neighbours()),
        successors_(successors),
        steps_(steps),
        nodes_(nodes) {}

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
  void prefetch(Node node) const { nodes_.prefetch(index(node)); }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const size_t here = index(node);
    const Cost g_here = nodes_.g(here);
    const unsigned moves = successors_(nodes_.arrival(here), neighbours_[here]);
    for (const Direction direction : DirectionsIn(moves & takers(here, g_here))) {
      const size_t next = here + grid_.offset(direction);
      const Cost g_next = g_here + steps_(kFlow == Flow::kForward ? next : here, direction);
      const Offer offer = nodes_.offer(next, g_next, direction);
      if (offer == Offer::kDeclined) continue;
      const Cell successor = moved(cell(node), direction);
      visit(node_of(successor), successor, g_next, offer);
    }
  }

  /// For an open list that sifts the nodes which it will soon serve. What their expansions need is fetched meanwhile.
  [[nodiscard]] auto sieve() const {
    return [&grid = grid_, &nodes = nodes_, steps = steps_, masks = neighbours_, row = row_](Node node) {
      const size_t here = grid.index(cell(node));
      nodes.prefetch(here - row);
      nodes.prefetch(here + row);
      steps.prefetch(here - row);
      steps.prefetch(here);
      steps.prefetch(here + row);
      __builtin_prefetch(masks + here);
      return !nodes.is_closed(here);
    };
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
  /// The neighbours that a step from here reaches more cheaply, walls among them. Which they are is as good as random,
  /// so all are asked without a branch.
  [[nodiscard]] unsigned takers(size_t here, Cost g_here) const {
    const auto bar = nodes_.bar(g_here);
    unsigned mask = 0;
    const auto ask = [&]<bool kDiagonal>(std::bool_constant<kDiagonal>, size_t next) {
      mask += mask + bar.is_passed(next, steps_.template roughly<kDiagonal>(kFlow == Flow::kForward ? next : here));
    };
    const size_t above = here - row_;
    const size_t below = here + row_;
    // In the order of `Direction`, from the last.
    if (diagonals_) {
      ask(std::true_type{}, above - 1);
      ask(std::true_type{}, below - 1);
      ask(std::true_type{}, below + 1);
      ask(std::true_type{}, above + 1);
    }
    ask(std::false_type{}, here - 1);
    ask(std::false_type{}, below);
    ask(std::false_type{}, here + 1);
    ask(std::false_type{}, above);
    return mask;
  }

  const Grid& grid_;
  ptrdiff_t row_;
  bool diagonals_;
  const uint8_t* neighbours_;
  const SuccessorTable& successors_;
  Steps steps_;
  CellTable<Cost>& nodes_;
};

}  // namespace gridpath
