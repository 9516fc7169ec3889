#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "search/node_table.hpp"

namespace gridpath {

/// Search state for graphs whose edges span many cells, where a node needs its parent and not just a direction.
/// Nodes are numbered as they are met and stored side by side, so that a search touches little memory. Each has a
/// key, such as its cell's index. One bit a key says whether its slot counts: the bits stay in cache where the slots
/// would not, and a reset clears only those of the nodes that were met.
template <class Cost>
class GraphNodes {
 public:
  static constexpr Node kNoParent = std::numeric_limits<Node>::max();

  struct State {
    /// Field by field: a wide copy of what was just written in narrow pieces would stall the processor.
    void take(const State& way) {
      g = way.g;
      cell = way.cell;
      parent = way.parent;
      key = way.key;
      arrival = way.arrival;
      closed = false;
    }

    Cost g;
    Cell cell;
    Node parent;
    uint32_t key;
    uint8_t arrival;
    bool closed;
  };

  explicit GraphNodes(size_t keys) : seen_(keys / 64 + 1), slots_(keys), states_(keys) {}

  void warm() {
    seen_.clear();
    slots_.clear();
  }

  void reset(bool reopen) {
    for (Node node = 0; node < size_; ++node) seen_[states_[node].key / 64] = 0;
    size_ = 0;
    reopen_ = reopen;
  }

  /// Offers `way` to the node with its key, and sets `node` to that node.
  Offer offer(const State& way, Node& node) {
    if (!seen(way.key)) {
      seen_[way.key / 64] |= uint64_t{1} << (way.key % 64);
      node = slots_[way.key] = size_++;
      states_[node].take(way);
      return Offer::kFirst;
    }
    node = slots_[way.key];
    State& known = states_[node];
    const bool closed = known.closed;
    if (way.g >= known.g || (closed && !reopen_)) return Offer::kDeclined;
    known.take(way);
    return closed ? Offer::kReopened : Offer::kCheaper;
  }

  bool close(Node node) { return !std::exchange(states_[node].closed, true); }

  [[nodiscard]] const State* find(uint32_t key) const { return seen(key) ? &states_[slots_[key]] : nullptr; }
  [[nodiscard]] Node size() const { return size_; }
  const State& operator[](Node node) const { return states_[node]; }

  /// The nodes from the root to `last`, valid until the next call.
  const std::vector<Node>& chain_to(Node last) {
    chain_.clear();
    for (Node node = last; node != kNoParent; node = states_[node].parent) chain_.push_back(node);
    std::ranges::reverse(chain_);
    return chain_;
  }

 private:
  [[nodiscard]] bool seen(uint32_t key) const { return (seen_[key / 64] >> (key % 64) & 1) != 0; }

  ZeroedArray<uint64_t> seen_;
  ZeroedArray<Node> slots_;
  ZeroedArray<State> states_;
  std::vector<Node> chain_;
  Node size_ = 0;
  bool reopen_ = false;
};

/// The part of an expander that is the same for every graph kept in `GraphNodes`.
template <class CostType>
class GraphExpander {
 public:
  using Cost = CostType;
  using State = typename GraphNodes<Cost>::State;

  explicit GraphExpander(GraphNodes<Cost>& nodes) : nodes_(&nodes) {}

  bool close(Node node) { return nodes_->close(node); }
  [[nodiscard]] Cell cell(Node node) const { return (*nodes_)[node].cell; }
  [[nodiscard]] Cost g(Node node) const { return (*nodes_)[node].g; }

  /// Makes a root of the search.
  Node plant(uint32_t key, Cell cell, Cost g = 0, uint8_t arrival = kNoDirection) {
    Node node = 0;
    nodes_->offer({g, cell, GraphNodes<Cost>::kNoParent, key, arrival, false}, node);
    return node;
  }

 protected:
  [[nodiscard]] GraphNodes<Cost>& nodes() const { return *nodes_; }

  template <class Visit>
  void offer(const State& way, Visit& visit) {
    Node node = 0;
    const Offer outcome = nodes_->offer(way, node);
    if (outcome != Offer::kDeclined) visit(node, way.cell, way.g, outcome);
  }

 private:
  GraphNodes<Cost>* nodes_;
};

}  // namespace gridpath
