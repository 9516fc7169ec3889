#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "search/graph_nodes.hpp"
#include "solvers/ch/hierarchy.hpp"

namespace gridpath {

/// The climbs from the top of a hierarchy, done once and kept: hub labels (Abraham and others, 2012). A node's label
/// lists the nodes that a shortest climb from it can reach, with their distances. Nodes are labelled from the top down
/// for as long as a budget of memory lasts, which on most maps is to the bottom.
struct Labels {
  /// A label's and a hub's number is its node's place from the top.
  static constexpr unsigned kHubBits = 20;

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

  Table<uint32_t> first_entry;
  /// Each label is in the order of its hubs.
  Table<Entry> entries;
  Table<Onward> onward;

  void each(auto visit) { visit(first_entry), visit(entries), visit(onward); }
};

Labels make_labels(const Hierarchy& hierarchy, const Subgoals& subgoals, const Preparation& preparation);

/// Finds the best hub that two sets of labelled nodes share.
class HubFinder {
 public:
  /// A labelled node that one end of a query has reached.
  struct Access {
    std::span<const Labels::Entry> label;
    uint64_t g;
    Node node;
  };

  struct Meeting {
    uint64_t length;
    /// For each end.
    std::array<Node, 2> nodes;
    std::array<const Labels::Entry*, 2> entries;
  };

  explicit HubFinder(const Labels& labels) : nearness_(labels.count()) {}

  /// Nothing unless it is shorter than `to_beat`.
  std::optional<Meeting> meet(std::span<const Access> outward, std::span<const Access> inward, uint64_t to_beat) {
    if (ceiling_ > std::numeric_limits<int64_t>::max() / 2) {
      std::ranges::fill(nearness_, 0);
      ceiling_ = 0;
    }
    const int64_t ceiling = ceiling_ += kLongest;
    int64_t* const nearness = nearness_.data();
    for (const Access& access : outward) {
      const int64_t base = ceiling - static_cast<int64_t>(access.g);
      for (const Labels::Entry entry : access.label) {
        nearness[entry.hub()] = std::max(nearness[entry.hub()], base - static_cast<int64_t>(entry.distance()));
      }
    }
    int64_t best = ceiling - static_cast<int64_t>(std::min<uint64_t>(to_beat, kLongest));
    const Access* winner = nullptr;
    const auto through = [&](Labels::Entry entry) {
      return nearness[entry.hub()] - static_cast<int64_t>(entry.distance());
    };
    for (const Access& access : inward) {
      int64_t nearest = 0;
      for (const Labels::Entry entry : access.label) nearest = std::max(nearest, through(entry));
      nearest -= static_cast<int64_t>(access.g);
      winner = nearest > best ? &access : winner;
      best = std::max(best, nearest);
    }
    if (winner == nullptr) return std::nullopt;
    const Labels::Entry* last = &*std::ranges::find(winner->label, best + static_cast<int64_t>(winner->g), through);
    for (const Access& access : outward) {
      const Labels::Entry* first = find_hub(access.label, last->hub());
      if (first->hub() == last->hub() &&
          static_cast<int64_t>(access.g + first->distance()) == ceiling - nearness[last->hub()]) {
        return Meeting{static_cast<uint64_t>(ceiling - best), {access.node, winner->node}, {first, last}};
      }
    }
    return std::nullopt;
  }

 private:
  /// More than any two labelled distances together.
  static constexpr int64_t kLongest = int64_t{4} << (64 - Labels::kHubBits);

  /// The last entry whose hub is not past `hub`, or the first. A binary search with no branch to mispredict.
  static const Labels::Entry* find_hub(std::span<const Labels::Entry> label, uint32_t hub) {
    const Labels::Entry* first = label.data();
    for (size_t size = label.size(); size > 1; size -= size / 2) first += first[size / 2].hub() <= hub ? size / 2 : 0;
    return first;
  }

  /// By hub, the ceiling less its distance from the start. Each query raises the ceiling, so nothing is cleared.
  std::vector<int64_t> nearness_;
  int64_t ceiling_ = 0;
};

}  // namespace gridpath
