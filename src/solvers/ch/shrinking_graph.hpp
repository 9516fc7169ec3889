#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <span>
#include <vector>

#include "support/zeroed_array.hpp"

namespace gridpath {

/// In place of the number of a node or an edge.
inline constexpr uint32_t kAbsent = ~uint32_t{0};
inline constexpr double kNoWay = std::numeric_limits<double>::infinity();

/// What a node knows of a neighbour: the lengths `out()` to it and `in()` from it, either of which may be `kNoWay`.
/// The neighbour has the same arc `reversed`. Where `kSymmetric`, the two lengths are one.
template <class A>
concept ContractibleArc = requires(A arc, const A other, uint32_t node) {
  { A::kSymmetric } -> std::convertible_to<bool>;
  { other.to } -> std::convertible_to<uint32_t>;
  { other.out() } -> std::same_as<double>;
  { other.in() } -> std::same_as<double>;
  { other.reversed(node) } -> std::same_as<A>;
  // The shortcut from the far end of one of a node's arcs to that of another.
  { A::over(node, other, other) } -> std::same_as<A>;
  arc.take_if_shorter(other);
};

template <class Arc>
struct ArcFrom {
  uint32_t from;
  Arc arc;
};

/// The arcs of the nodes that are not contracted yet. They lie side by side in blocks of nodes, and a block is
/// rewritten whole, so that memory goes back to the system as the graph shrinks.
template <ContractibleArc Arc>
class ShrinkingGraph {
 public:
  static constexpr uint32_t kBlock = 1024;

  explicit ShrinkingGraph(size_t nodes) : lists_(nodes), blocks_((nodes + kBlock - 1) / kBlock) {}

  [[nodiscard]] size_t size() const { return lists_.size(); }
  [[nodiscard]] size_t blocks() const { return blocks_.size(); }
  [[nodiscard]] std::span<Arc> arcs(uint32_t node) {
    return {&blocks_[node / kBlock].arcs[lists_[node].first], lists_[node].size};
  }
  [[nodiscard]] std::span<const Arc> arcs(uint32_t node) const {
    return {&blocks_[node / kBlock].arcs[lists_[node].first], lists_[node].size};
  }

  template <class Test>
  void erase_if(uint32_t node, Test test) {
    lists_[node].size -= std::ranges::remove_if(arcs(node), test).size();
  }

  /// `write(node, arcs)` appends the new arcs of each node of the block. Threads may rewrite different blocks.
  template <class Write>
  void rewrite(size_t number, std::vector<Arc>& scratch, Write write) {
    scratch.clear();
    for (uint32_t node = number * kBlock; node < std::min<size_t>((number + 1) * kBlock, size()); ++node) {
      const auto first = static_cast<uint32_t>(scratch.size());
      write(node, scratch);
      lists_[node] = {first, static_cast<uint32_t>(scratch.size() - first)};
    }
    Block& block = blocks_[number];
    constexpr size_t kNotWorthFreeing = 128;
    if (block.arcs.empty() || scratch.size() > block.room ||
        scratch.size() + kNotWorthFreeing < block.most_used * 3 / 4) {
      block = {ZeroedArray<Arc>(2 * scratch.size()), 2 * scratch.size(), 0};
    }
    block.most_used = std::max(block.most_used, scratch.size());
    std::ranges::copy(scratch, block.arcs.data());
  }

 private:
  struct List {
    uint32_t first = 0;
    uint32_t size = 0;
  };
  struct Block {
    ZeroedArray<Arc> arcs;
    size_t room = 0;
    size_t most_used = 0;
  };

  std::vector<List> lists_;
  std::vector<Block> blocks_;
};

}  // namespace gridpath
