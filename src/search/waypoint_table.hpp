#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "search/cell_table.hpp"

namespace gridpath {

/// A waypoint that keeps nothing for its expansion.
struct NoNote {};

/// The node table for graphs of cells whose edges span many, where a node needs its parent and not just a direction.
/// Nodes are numbered as they are met and stored side by side, so that a search touches little memory. Each has a
/// key, such as its cell's index. One bit a key says whether its slot counts: the bits stay in cache where the slots
/// would not, and a reset clears only those of the nodes that were met.
template <SearchCost Cost, class Note = NoNote>
class WaypointTable {
 public:
  struct State {
    /// Field by field: a wide copy of what was just written in narrow pieces would stall the processor.
    void take(const State& way) {
      g = way.g;
      cell = way.cell;
      parent = way.parent;
      key = way.key;
      note = way.note;
      closed = false;
    }

    Cost g;
    Cell cell;
    Node parent;
    uint32_t key;
    /// What the way here says about how to go on.
    Note note;
    bool closed;
  };

  explicit WaypointTable(size_t keys) : seen_(keys / 64 + 1), slots_(keys), states_(keys) {}

  void warm() {
    seen_.warm();
    slots_.warm();
  }

  void reset(bool reopen) {
    for (uint32_t slot = 0; slot < size_; ++slot) seen_[states_[slot].key / 64] = 0;
    size_ = 0;
    reopen_ = reopen;
  }

  /// Offers `way` to the node with its key, and sets `node` to that node.
  Offer offer(const State& way, Node& node) {
    if (!seen(way.key)) {
      seen_[way.key / 64] |= uint64_t{1} << (way.key % 64);
      node = slots_[way.key] = Node{size_};
      states_[size_++].take(way);
      return Offer::kFirst;
    }
    node = slots_[way.key];
    State& known = states_[number_of(node)];
    const bool closed = known.closed;
    if (way.g >= known.g || (closed && !reopen_)) return Offer::kDeclined;
    known.take(way);
    return closed ? Offer::kReopened : Offer::kCheaper;
  }

  bool close(Node node) { return !std::exchange(states_[number_of(node)].closed, true); }

  /// `kNoNode` for a key that has not been met.
  [[nodiscard]] Node find(uint32_t key) const { return seen(key) ? slots_[key] : kNoNode; }
  [[nodiscard]] uint32_t size() const { return size_; }
  const State& operator[](Node node) const {
    assert(number_of(node) < size_);
    return states_[number_of(node)];
  }

  /// The nodes from the root to `last`, valid until the next call.
  [[gnu::noinline]] const std::vector<Node>& chain_to(Node last) {
    chain_.clear();
    for (Node node = last; node != kNoNode; node = states_[number_of(node)].parent) chain_.push_back(node);
    std::ranges::reverse(chain_);
    return chain_;
  }

 private:
  [[nodiscard]] bool seen(uint32_t key) const { return (seen_[key / 64] >> (key % 64) & 1) != 0; }

  ZeroedArray<uint64_t> seen_;
  ZeroedArray<Node> slots_;
  ZeroedArray<State> states_;
  std::vector<Node> chain_;
  uint32_t size_ = 0;
  bool reopen_ = false;
};

/// The part of an expander that is the same for every graph kept in `WaypointTable`.
template <SearchCost CostType, class Note = NoNote>
class WaypointExpander {
 public:
  using Cost = CostType;
  using State = typename WaypointTable<Cost, Note>::State;

  explicit WaypointExpander(WaypointTable<Cost, Note>& nodes) : nodes_(&nodes) {}

  bool close(Node node) { return nodes_->close(node); }
  [[nodiscard]] Cell cell(Node node) const { return (*nodes_)[node].cell; }
  [[nodiscard]] Cost g(Node node) const { return (*nodes_)[node].g; }

  /// Makes a root of the search.
  Node plant(uint32_t key, Cell cell, Cost g = 0, Note note = {}) {
    Node node{};
    nodes_->offer({g, cell, kNoNode, key, note, false}, node);
    return node;
  }

 protected:
  [[nodiscard]] WaypointTable<Cost, Note>& nodes() const { return *nodes_; }

  template <class Visit>
  void offer(const State& way, Visit& visit) {
    Node node{};
    const Offer outcome = nodes_->offer(way, node);
    if (outcome != Offer::kDeclined) visit(node, way.cell, way.g, outcome);
  }

 private:
  WaypointTable<Cost, Note>* nodes_;
};

}  // namespace gridpath
