#pragma once

#include "search/open_lists.hpp"
#include "solvers/ch/directed/core_search.hpp"

namespace gridpath {

/// Dijkstra's algorithm up a `DirectedHierarchy` from one end of a query, as far as the core. Nodes are ranks.
class DirectedClimb {
 public:
  DirectedClimb(const DirectedHierarchy& hierarchy, Way way);

  void warm();
  void start_at(uint32_t rank, Counts& counts);

  /// Takes the nearest open node, unless it is at least `limit` away.
  std::optional<uint32_t> take_next(double limit);
  void expand(uint32_t rank, Counts& counts);

  /// `kNoWay` for a node that has not been reached.
  [[nodiscard]] double distance(uint32_t rank) const { return std::bit_cast<double>(distances_[rank] ^ kNoWayBits); }

  /// Calls `step(upper, lower, middle)` for each arc of the way to a node, from there down.
  template <class Step>
  void descend_from(uint32_t rank, Step step) const {
    for (auto visit = visits_.rbegin(); visit->parent != kAbsent; ++visit) {
      if (visit->rank != rank) continue;
      step(rank, visit->parent, visit->middle);
      rank = visit->parent;
    }
  }

  /// The nodes of the core that it has reached.
  std::span<const CoreSearch::Access> accesses();

 private:
  static constexpr auto kNoWayBits = std::bit_cast<uint64_t>(kNoWay);

  /// Each time that a node is reached more cheaply.
  struct Visit {
    uint32_t rank;
    uint32_t parent;
    uint32_t middle;
    double distance;
  };

  void reach(const Visit& visit, Counts& counts);

  const DirectedHierarchy& hierarchy_;
  Way way_;
  /// Kept so that zero is `kNoWay`, as are all but those of the visits.
  ZeroedArray<uint64_t> distances_;
  std::vector<Visit> visits_;
  /// Of places among the visits.
  HeapQueue open_;
  std::vector<const DirectedHierarchy::UpwardArc*> taken_;
  std::vector<CoreSearch::Access> accesses_;
};

}  // namespace gridpath
