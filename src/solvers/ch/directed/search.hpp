#pragma once

#include "search/node_table.hpp"
#include "solvers/ch/directed/core_search.hpp"

namespace gridpath {

/// One thread's queries of a `DirectedHierarchy`. Each climbs from both ends as far as the core, crosses that, and
/// unpacks the shortcuts on the best way. Nodes are numbered by rank inside.
class DirectedSearch {
 public:
  explicit DirectedSearch(const DirectedHierarchy& hierarchy);

  /// Takes the memory that searches will need.
  void warm() {
    for (Side& side : sides_) side.nodes.warm();
  }

  /// The nodes of a shortest way, valid until the next call; none if there is no way.
  std::span<const uint32_t> find(uint32_t from, uint32_t to, Counts& counts, const ExpansionWatch& watch);

 private:
  struct Side {
    explicit Side(size_t size) : nodes(size) {}
    NodeTable<double> nodes;
    HeapQueue open;
    std::vector<CoreSearch::Access> accesses;
  };

  /// A step of the way found, to a node, over another if it is still a shortcut.
  struct Hop {
    uint32_t to;
    uint32_t middle;
  };

  void reach(Side& side, uint32_t rank, double g, Node parent, Counts& counts) const;
  template <Way kWay>
  bool climb_one(Counts& counts, const ExpansionWatch& watch);
  [[nodiscard]] uint32_t middle_of(uint32_t lower, uint32_t upper, Way way) const;
  void list_hops(std::optional<uint32_t> exit);
  void unpack(uint32_t start);

  CoreSearch core_;
  const DirectedHierarchy& hierarchy_;
  uint32_t first_of_core_;
  /// By `Way`.
  std::array<Side, 2> sides_;

  /// The shortest way that stays below the core, and its highest node.
  double best_ = kNoWay;
  Node summit_{};
  std::vector<Hop> hops_;
  std::vector<Hop> finer_hops_;
  std::vector<uint32_t> way_;
};

}  // namespace gridpath
