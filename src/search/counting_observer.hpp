#pragma once

#include "search/astar.hpp"
#include "search/observers.hpp"
#include "support/interruption.hpp"

namespace gridpath {

/// A graph whose nodes lie on a map, so that its search can be drawn.
template <class G>
concept PlacedGraph = Graph<G> && requires(const G graph, Node node) {
  { graph.cell(node) } -> std::same_as<Cell>;
};

/// The observer for `astar`: keeps its counts, and tells a `SearchObserver`.
template <PlacedGraph G>
class CountingObserver {
 public:
  using Cost = typename G::Cost;

  CountingObserver(const G& graph, const NodeTable<Cost>& nodes, SearchObserver& observer, Counts& counts)
      : graph_(graph), nodes_(nodes), observer_(observer), counts_(counts) {}

  /// The table still has the node as it was.
  void opening(Node node, Cost g, Cost h) {
    const bool reopened = nodes_.is_closed(node);
    counts_.reopened += reopened ? 1 : 0;
    counts_.generated += reopened || nodes_.g(node) == NodeTable<Cost>::kEndless ? 1 : 0;
    counts_.max_open = std::max(counts_.max_open, counts_.generated - counts_.expanded);
    if (observer_.is_active()) observer_.opened(introduce(node), g, h);
  }

  bool may_expand(Node node) {
    if (observer_.is_active() && !observer_.may_expand(node, introduce(node), nodes_.g(node), graph_.estimate(node)))
      return false;
    Interruption::poll_at(++counts_.expanded);
    return true;
  }

 private:
  Cell introduce(Node node) {
    if constexpr (requires { graph_.heading(node); }) observer_.set_facet(graph_.heading(node));
    return graph_.cell(node);
  }

  const G& graph_;
  const NodeTable<Cost>& nodes_;
  SearchObserver& observer_;
  Counts& counts_;
};

}  // namespace gridpath
