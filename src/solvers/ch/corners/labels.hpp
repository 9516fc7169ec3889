#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "search/waypoint_table.hpp"
#include "solvers/ch/corners/hierarchy.hpp"

namespace gridpath {

/// The climbs from the top of a hierarchy, done once and kept: hub labels (Abraham and others, 2012). A node's label
/// lists the nodes that a shortest climb from it can reach, with their distances. Nodes are labelled from the top down
/// for as long as a budget of memory lasts and the distances fit, which on most maps is to the bottom.
struct Labels {
  /// A label's and a hub's number is its node's place from the top.
  static constexpr unsigned kHubBits = 20;
  static constexpr double kTooLong = uint64_t{1} << (64 - kHubBits);

  class Entry {
   public:
    Entry() = default;
    Entry(uint32_t hub, uint64_t distance) : bits_(distance << kHubBits | hub) {}
    [[nodiscard]] uint32_t hub() const { return bits_ & ((1U << kHubBits) - 1); }
    [[nodiscard]] uint64_t distance() const { return bits_ >> kHubBits; }

   private:
    uint64_t bits_;
  };

  /// How the climb to an entry's hub begins, and the same hub's entry at the far end of that edge. A node's entry for
  /// itself has `kAbsent`.
  struct Onward {
    uint32_t edge;
    uint32_t entry;
  };

  [[nodiscard]] size_t count() const { return first_entry.size() - 1; }
  [[nodiscard]] std::span<const Entry> of(uint32_t number) const {
    return entries.subspan(first_entry[number], first_entry[number + 1] - first_entry[number]);
  }

  [[nodiscard]] bool fits(const Hierarchy& hierarchy) const;

  /// Adds the corners after the entry's own, as far as its hub.
  void unpack(const Entry* entry, const Hierarchy& hierarchy, std::vector<Cell>& corners) const {
    for (Onward next = onward[entry - entries.data()]; next.edge != kAbsent; next = onward[next.entry]) {
      hierarchy.unpack(next.edge, true, corners);
      corners.push_back(hierarchy.cell_of_rank[hierarchy.edges[next.edge].upper]);
    }
  }

  Table<uint32_t> first_entry;
  /// Each label is in the order of its hubs.
  Table<Entry> entries;
  Table<Onward> onward;

  void each(auto visit) { visit(first_entry), visit(entries), visit(onward); }
};

Labels make_labels(const Hierarchy& hierarchy, const Preparation& preparation);

}  // namespace gridpath
