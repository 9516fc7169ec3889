#pragma once

#include "solvers/ch/directed/climb.hpp"

namespace gridpath {

/// One thread's queries of a `DirectedHierarchy`. Each climbs from both ends as far as the core, crosses that, and
/// unpacks the shortcuts on the best way. Nodes are numbered by rank inside.
class DirectedSearch {
 public:
  explicit DirectedSearch(const DirectedHierarchy& hierarchy);

  /// Takes the memory that searches will need.
  void warm() {
    for (DirectedClimb& climb : climbs_) climb.warm();
  }

  /// The nodes of a shortest way, valid until the next call; none if there is no way.
  std::span<const uint32_t> find(uint32_t from, uint32_t to, Counts& counts, const ExpansionObserver& observer);

 private:
  /// A step of the way found, to a node, over another if it is still a shortcut.
  struct Hop {
    uint32_t to;
    uint32_t middle;
  };

  bool climb_one(Way way, Counts& counts, const ExpansionObserver& observer);
  void list_hops(std::optional<uint32_t> exit);
  void unpack(uint32_t start);

  CoreSearch core_;
  const DirectedHierarchy& hierarchy_;
  /// By `Way`.
  std::array<DirectedClimb, 2> climbs_;

  /// The shortest way that stays below the core, and its highest node.
  double best_ = kNoWay;
  uint32_t summit_ = 0;
  std::vector<Hop> hops_;
  std::vector<Hop> finer_hops_;
  std::vector<uint32_t> way_;
};

}  // namespace gridpath
