#pragma once

#include <algorithm>
#include <cassert>
#include <limits>
#include <vector>

#include "search/node.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// What a search knows of each node of any graph whose nodes are numbered from 0.
///
/// Each entry has the stamp of the search that wrote it, so that starting the next search clears nothing.
template <SearchCost Cost, unsigned kStampBits = 31>
class NodeTable {
 public:
  /// The g of a node that has not been reached.
  static constexpr Cost kEndless = std::numeric_limits<Cost>::max();

  struct Entry {
    Cost g;
    Node parent;
    uint32_t stamp : kStampBits;
    bool closed : 1;
  };

  explicit NodeTable(size_t nodes) : entries_(nodes), size_(nodes) {}

  void warm() { entries_.warm(); }

  /// Forgets every node. `reopens` lets a closed one take a cheaper way.
  void reset(bool reopens = false) {
    if (++stamp_ == uint32_t{1} << kStampBits) {
      entries_.clear();
      stamp_ = 1;
    }
    reopens_ = reopens;
  }

  [[nodiscard]] bool reopens() const { return reopens_; }
  [[nodiscard]] Cost g(Node node) const { return stored(node).stamp == stamp_ ? stored(node).g : kEndless; }
  [[nodiscard]] Node parent(Node node) const { return stored(node).stamp == stamp_ ? stored(node).parent : kNoNode; }
  [[nodiscard]] bool is_closed(Node node) const { return stored(node).stamp == stamp_ && stored(node).closed; }

  /// Notes the cheapest way known to a node, which is then open.
  void reach(Node node, Cost g, Node parent) { entries_[number_of(node)] = {g, parent, stamp_, false}; }
  void close(Node node) { entries_[number_of(node)].closed = true; }

  /// The nodes from a root to `last`, which has been reached.
  [[nodiscard]] std::vector<Node> way_to(Node last) const {
    assert(g(last) != kEndless);
    std::vector<Node> way;
    for (Node node = last; node != kNoNode; node = stored(node).parent) way.push_back(node);
    std::ranges::reverse(way);
    return way;
  }

 private:
  [[nodiscard]] const Entry& stored(Node node) const {
    assert(number_of(node) < size_);
    return entries_[number_of(node)];
  }

  ZeroedArray<Entry> entries_;
  /// Only for asserts.
  size_t size_;
  uint32_t stamp_ = 1;
  bool reopens_ = false;
};

}  // namespace gridpath
