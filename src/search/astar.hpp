#pragma once

// A* (Hart, Nilsson and Raphael, 1968), on any graph. Start reading here: docs/architecture.md leads on to the faster
// variations for square grids.
//
//   g  the cost of the cheapest way known from a root to a node
//   h  an estimate of the cost from that node to a goal
//   f  g + h, by which the open list hands nodes out
//
// If h never overestimates, the first goal to leave the list has been reached by a cheapest way. With h = 0 this is
// Dijkstra's algorithm.

#include <span>

#include "search/node_table.hpp"

namespace gridpath {

/// All that A* needs to know of a world.
template <class G>
concept Graph = SearchCost<typename G::Cost> && requires(G graph, Node node, void visit(Node, typename G::Cost)) {
  graph.for_each_successor(node, visit);  // Calls `visit(successor, the step's cost)`; no step costs less than 0.
  { graph.estimate(node) } -> std::same_as<typename G::Cost>;
  { graph.is_goal(node) } -> std::same_as<bool>;
};

/// Where a search sets out, and what getting there has cost already.
template <SearchCost Cost>
struct Root {
  Node node{};
  Cost g = 0;
};

/// `nodes` and `open` start empty. Afterwards `nodes.way_to(goal)` is the route.
template <Graph G, OpenList<typename G::Cost> Open, class O = NullObserver, class Cost = typename G::Cost>
Ending astar(G& graph, std::span<const Root<typename G::Cost>> roots, NodeTable<Cost>& nodes, Open& open,
             O observer = {}) {
  // Relaxation: a way to a node replaces the one known if it is cheaper.
  const auto relax = [&](Node node, Cost g, Node parent) {
    if (g >= nodes.g(node)) return;
    // If no step lowers h by more than it costs (h is consistent), a closed node has its least g already.
    if (nodes.is_closed(node) && !(nodes.reopens() && is_clearly_cheaper(g, nodes.g(node)))) return;
    const Cost h = graph.estimate(node);
    observer.opening(node, g, h);
    nodes.reach(node, g, parent);
    open.push(node, g, h);
  };

  for (const Root<Cost>& root : roots) relax(root.node, root.g, kNoNode);
  for (Node current{}; open.pop(current);) {  // The least f; the open list breaks ties.
    if (nodes.is_closed(current)) continue;   // An entry that a cheaper way has outdated.
    nodes.close(current);
    // The goal is tested as it leaves the list, not as it enters: until now, a cheaper way to it could turn up.
    if (graph.is_goal(current)) return Ending::kFound;
    if (!observer.may_expand(current)) return Ending::kOutOfBudget;
    const Cost g = nodes.g(current);
    graph.for_each_successor(current, [&](Node next, Cost step) { relax(next, g + step, current); });
  }
  return Ending::kExhausted;
}

}  // namespace gridpath
