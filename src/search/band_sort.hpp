#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/node.hpp"

namespace gridpath {

struct BandEntry {
  uint64_t key;
  Node node;
  uint32_t tie;
};

inline constexpr auto comes_before = [](const BandEntry& one, const BandEntry& other) {
  return one.key < other.key + (one.tie < other.tie ? 1 : 0);
};

/// A stable sort for keys that lie close together. Counting sorts leave the entries all but in order without comparing
/// any, and an insertion sort does the rest.
class BandSort {
 public:
  /// Sorts into `sorted`, and leaves `entries` in disorder. `differing` has the bits in which the keys are not all
  /// alike.
  void operator()(std::span<BandEntry> entries, uint64_t differing, BandEntry* sorted);

 private:
  std::vector<uint32_t> places_;
};

}  // namespace gridpath
