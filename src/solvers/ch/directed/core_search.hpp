#pragma once

#include "search/band_queue.hpp"
#include "search/leg.hpp"
#include "solvers/ch/directed/hierarchy.hpp"

namespace gridpath {

/// Called with the rank of each node that is expanded, and its distance from the end that reached it. It may be empty.
using ExpansionObserver = std::function<void(uint32_t rank, double g)>;

/// A* across the core of a `DirectedHierarchy`, whose nodes have their numbers in the core here. Bounds that are
/// rounded are not quite consistent, so a closed node that is reached more cheaply is opened again.
class CoreSearch {
 public:
  /// A node of the core, and its distance from the start or to the goal.
  struct Access {
    uint32_t node;
    double distance;
  };

  explicit CoreSearch(const DirectedHierarchy& hierarchy);

  /// The exit of the shortest way, if that is shorter than `to_beat`.
  std::optional<uint32_t> cross(std::span<const Access> entries, std::span<const Access> exits, double to_beat,
                                Counts& counts, const ExpansionObserver& observer);

  /// The node before on the way found; `kAbsent` for its entry.
  [[nodiscard]] uint32_t parent(uint32_t node) const { return states_[node].parent; }

  /// The place among the core's arcs of the one from its parent.
  [[nodiscard]] size_t arrival(uint32_t node) const;

 private:
  struct State {
    /// In the units of the bounds.
    int32_t h;
    uint32_t parent;
    bool closed;
    bool is_exit;
  };

  void aim_at(std::span<const Access> exits);
  [[nodiscard]] int32_t estimate(uint32_t node) const;
  void reach(uint32_t node, double g, uint32_t parent, Counts& counts);
  void expand(uint32_t node, Counts& counts);

  const DirectedHierarchy& hierarchy_;
  /// `kNoWay` but for the nodes in `reached_`.
  std::vector<double> g_;
  std::vector<State> states_;
  std::vector<uint32_t> reached_;
  std::vector<const DirectedHierarchy::CoreArc*> taken_;
  BandQueue open_;
  double band_width_;
  DirectedHierarchy::Bounds goal_{};
};

}  // namespace gridpath
