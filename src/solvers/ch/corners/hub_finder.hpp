#pragma once

#include <limits>
#include <optional>

#include "solvers/ch/corners/labels.hpp"

namespace gridpath {

/// Finds the best hub that two sets of labelled nodes share.
class HubFinder {
 public:
  /// A labelled node that one end of a query has reached.
  struct Access {
    std::span<const Labels::Entry> label;
    uint64_t g;
    uint64_t f;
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
