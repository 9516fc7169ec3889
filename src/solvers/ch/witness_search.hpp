#pragma once

#include "search/astar.hpp"
#include "search/open_lists.hpp"
#include "solvers/ch/shrinking_graph.hpp"

namespace gridpath {

/// A graph to contract. `list_arcs(node, arcs)` appends a node's arcs. `onward(node, way_back)` gives a test of the
/// node's arcs, which may fail those that no shortest route takes after arriving that way.
template <class G>
concept ContractibleGraph =
    ContractibleArc<typename G::Arc> &&
    requires(const G& graph, uint32_t node, const typename G::Arc arc, std::vector<typename G::Arc>& arcs) {
      { graph.size() } -> std::same_as<size_t>;
      graph.list_arcs(node, arcs);
      { graph.onward(node, arc)(arc) } -> std::same_as<bool>;
    };

/// Looks for ways between a node's neighbours that avoid it and are no longer. Missing one costs only a needless
/// shortcut, so the search gives up early. It is a graph for `astar`, whose goal is to have no target left.
template <ContractibleGraph G>
class WitnessSearch {
 public:
  using Arc = typename G::Arc;
  using Cost = double;

  /// Each node's arcs are in the order of their lengths out.
  WitnessSearch(const G& whole, const ShrinkingGraph<Arc>& graph, std::span<const uint32_t> ranks)
      : whole_(whole), graph_(graph), ranks_(ranks), nodes_(graph.size()) {}

  /// Adds the shortcuts needed from the neighbour at `source`. In a symmetric graph, only those to the neighbours
  /// before it.
  [[gnu::flatten]] void find_shortcuts(uint32_t node, size_t source, std::vector<ArcFrom<Arc>>& shortcuts) {
    const std::span around = graph_.arcs(node);
    const Arc& first = around[source];
    const auto is_onward = whole_.onward(node, first);
    unwitnessed_.clear();
    for (const Arc& target : around.first(Arc::kSymmetric ? source : around.size())) {
      if (target.to != first.to && first.in() + target.out() < kNoWay && is_onward(target))
        unwitnessed_.push_back(target);
    }
    if (unwitnessed_.empty()) return;
    least_rank_ = ranks_[node];
    first_length_ = first.in();
    limit_ = first_length_ + unwitnessed_.back().out();
    settled_ = 0;
    nodes_.reset();
    open_.reset(Ties::kFifo);
    astar(*this, std::array{Root<Cost>{Node{first.to}}}, nodes_, open_);
    strike_by_last_hop();
    for (const Arc& target : unwitnessed_) shortcuts.push_back({first.to, Arc::over(node, first, target)});
  }

  /// Notes a node's arcs, for `for_each_triangle` with the same span. Between searches the node table is free, so
  /// each neighbour's place among the arcs stands in it as its parent.
  void surround(std::span<const Arc> around) {
    nodes_.reset();
    for (uint32_t at = 0; at < around.size(); ++at) nodes_.reach(Node{around[at].to}, 0, Node{at});
  }

  /// Calls `visit(between, far)` for each arc from one neighbour to another, with the surrounded node's arc to that.
  template <class Visit>
  void for_each_triangle(std::span<const Arc> around, const Arc& near, Visit visit) const {
    for (const Arc& between : graph_.arcs(near.to)) {
      const Node at = nodes_.parent(Node{between.to});
      if (at != kNoNode) visit(between, around[number_of(at)]);
    }
  }

  template <class Visit>
  void for_each_successor(Node node, Visit visit) const {
    const Cost here = nodes_.g(node);
    for (const Arc& arc : graph_.arcs(number_of(node))) {
      if (here + arc.out() > limit_) break;
      // Nodes that leave the graph earlier in this round may be counting on the node being contracted.
      if (!within(arc.to, here + arc.out()) && ranks_[arc.to] > least_rank_) visit(Node{arc.to}, arc.out());
    }
  }

  static Cost estimate(Node /*node*/) { return 0; }

  bool is_goal(Node node) {
    // The first to settle is the root.
    if (++settled_ == 1) return false;
    if (settled_ == 2) strike_by_last_hop();
    std::erase_if(unwitnessed_, [&](const Arc& target) { return within(target.to, first_length_ + target.out()); });
    if (unwitnessed_.empty()) return true;
    limit_ = first_length_ + unwitnessed_.back().out();
    return settled_ > G::kMostSettled || nodes_.g(node) >= limit_;
  }

 private:
  [[nodiscard]] bool within(uint32_t node, double distance) const { return nodes_.g(Node{node}) <= distance; }

  /// Looks one arc back from each target, which finds witnesses a hop longer than the search has gone.
  void strike_by_last_hop() {
    std::erase_if(unwitnessed_, [&](const Arc& target) {
      const double through = first_length_ + target.out();
      if (within(target.to, through)) return true;
      for (const Arc& arc : graph_.arcs(target.to)) {
        if (Arc::kSymmetric && arc.in() > through) break;
        if (nodes_.g(Node{arc.to}) + arc.in() <= through) return true;
      }
      return false;
    });
  }

  const G& whole_;
  const ShrinkingGraph<Arc>& graph_;
  std::span<const uint32_t> ranks_;
  NodeTable<Cost> nodes_;
  std::vector<Arc> unwitnessed_;
  HeapQueue open_;
  int settled_ = 0;
  double first_length_ = 0;
  uint32_t least_rank_ = 0;
  double limit_ = 0;
};

}  // namespace gridpath
