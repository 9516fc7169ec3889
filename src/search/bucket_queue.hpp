#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/open_lists.hpp"

namespace gridpath {

/// The open list for whole-number keys f = g + h that seldom fall, as with a consistent heuristic.
///
/// Entries wait unsorted in a ring of narrow buckets, each a linked list. The bucket being served is a sorted stack.
/// Most buckets hold one value of f, and a child with its parent's f belongs on top, so both push and pop take
/// constant time in practice. Keys beyond the ring wait in a heap, which forgets which of two equals came first.
class BucketQueue {
 public:
  BucketQueue();

  /// The ring will span at least `usual_rise` above the current key.
  void reset(Ties ties, uint64_t usual_rise);

  void push(Node node, uint64_t g, uint64_t h) {
    const Entry entry{g + h, depth_rank(h) & depth_mask_, node};
    const uint64_t bucket = entry.f >> shift_;
    if (bucket <= current_) {
      insert_sorted(entry);
    } else if (bucket - current_ < kBuckets) [[likely]] {
      link(entry, bucket % kBuckets);
    } else {
      push_beyond(entry);
    }
  }

  bool pop(Node& node) {
    if (top_ == 0 && !advance()) return false;
    node = stack_[--top_].node;
    return true;
  }

 private:
  static constexpr uint64_t kBuckets = 4096;
  static constexpr uint32_t kEnd = ~uint32_t{0};

  struct Entry {
    uint64_t f;
    uint32_t tie;
    Node node;
  };
  struct Link {
    Entry entry;
    uint32_t next;
  };

  static constexpr auto kAfter = [](const Entry& one, const Entry& other) {
    return other.f < one.f + (other.tie < one.tie ? 1 : 0);
  };

  /// Goes below the entries that it ties with, as it came after them.
  void insert_sorted(const Entry& entry) {
    if (top_ == stack_.size()) [[unlikely]] {
      grow_stack(2 * top_);
    }
    Entry* const bottom = stack_.data();
    Entry* hole = bottom + top_++;
    for (; hole != bottom && !kAfter(hole[-1], entry); --hole) *hole = hole[-1];
    *hole = entry;
  }

  void link(const Entry& entry, size_t slot) {
    uint32_t index = free_link_;
    if (index != kEnd) {
      free_link_ = links_[index].next;
    } else {
      index = links_used_++;
      if (index == links_.size()) grow_links();
    }
    uint64_t& word = filled_[slot / 64];
    const uint64_t flag = uint64_t{1} << (slot % 64);
    links_[index] = {entry, heads_[slot] | ((word & flag) != 0 ? 0 : kEnd)};
    heads_[slot] = index;
    word |= flag;
    filled_words_ |= uint64_t{1} << (slot / 64);
  }

  // The rare paths are out of line, as the searches that use this queue are compiled in one piece.
  void push_beyond(const Entry& entry);
  void admit_from_beyond();
  void grow_stack(size_t size);
  void grow_links();
  void sort_long_stack();

  [[nodiscard]] size_t next_filled_slot() const {
    const size_t slot = current_ % kBuckets;
    if (const uint64_t rest = filled_[slot / 64] >> (slot % 64)) return slot + std::countr_zero(rest);
    const size_t following = slot / 64 + 1;
    const size_t word = (following + std::countr_zero(std::rotr(filled_words_, static_cast<int>(following)))) % 64;
    return word * 64 + std::countr_zero(filled_[word]);
  }

  /// Makes the next bucket with entries the stack.
  bool advance() {
    if (filled_words_ == 0) [[unlikely]] {
      if (beyond_.empty()) return false;
      current_ = beyond_.front().f >> shift_;
      admit_from_beyond();
    }
    const size_t slot = next_filled_slot();
    current_ += (slot - current_) % kBuckets;
    filled_[slot / 64] &= ~(uint64_t{1} << (slot % 64));
    filled_words_ &= ~(static_cast<uint64_t>(filled_[slot / 64] == 0) << (slot / 64));

    if (stack_.size() < links_.size()) grow_stack(links_.size());
    uint32_t last = heads_[slot];
    for (uint32_t index = last; index != kEnd; index = links_[index].next) {
      stack_[top_++] = links_[index].entry;
      last = index;
    }
    links_[last].next = std::exchange(free_link_, heads_[slot]);
    sort_stack();
    if (!beyond_.empty()) admit_from_beyond();
    return true;
  }

  /// Stable: a list holds its latest entry first, so the earliest of equals ends on top.
  void sort_stack() {
    constexpr size_t kShort = 48;
    Entry* const bottom = stack_.data();
    if (top_ > kShort) return sort_long_stack();
    for (Entry* next = bottom + 1; next < bottom + top_; ++next) {
      const Entry entry = *next;
      Entry* hole = next;
      for (; hole != bottom && kAfter(entry, hole[-1]); --hole) *hole = hole[-1];
      *hole = entry;
    }
  }

  std::vector<Entry> stack_;
  std::vector<Link> links_;
  std::vector<Entry> beyond_;
  size_t top_ = 0;
  uint32_t links_used_ = 0;
  uint32_t free_link_ = kEnd;
  uint64_t current_ = 0;
  unsigned shift_ = 0;
  uint32_t depth_mask_ = 0;
  uint64_t filled_words_ = 0;
  std::array<uint64_t, kBuckets / 64> filled_{};
  /// A head counts only while its bit in `filled_` is set, so a reset need not touch them.
  std::array<uint32_t, kBuckets> heads_{};
};

}  // namespace gridpath
