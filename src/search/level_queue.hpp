#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/depth_sort.hpp"
#include "search/open_lists.hpp"
#include "search/rises.hpp"

namespace gridpath {

/// An open list for searches in which f rises by one of a few amounts in a step (see `Rises`).
///
/// Positions are expanded level by level, a level being those of one f. Since f only grows, the nodes that are pushed
/// with the same rise arrive already in order. So each rise has a plain first-in, first-out lane, a push is one store,
/// and the next level is at the heads of the lanes. Lane 0 holds the current level.
class LevelQueue {
 public:
  /// A queue in an array that is only checked for room now and then.
  template <class T>
  struct Fifo {
    void clear() { head = tail = storage.data(); }
    [[nodiscard]] size_t size() const { return tail - head; }

    void make_room(size_t wanted) {
      if (static_cast<size_t>(storage.data() + storage.size() - tail) >= wanted) return;
      const size_t kept = size();
      if (head != storage.data()) std::copy(head, tail, storage.data());
      storage.resize(std::max(storage.size(), 2 * (kept + wanted)));
      clear();
      tail += kept;
    }

    T* head = nullptr;
    T* tail = nullptr;
    std::vector<T> storage;
  };

  [[gnu::noinline]] void reset(const Rises& rises) {
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      lanes_[lane].clear();
      runs_[lane].clear();
      key_rises_[lane] = (rises.of_lane(lane) << kLaneBits) - lane;
      filed_[lane] = lanes_[lane].tail;
    }
    level_key_ = kFirstKey;
    make_room();
    for (Fifo<Run>& runs : runs_) runs.tail->key = 0;
  }

  /// How far the current f is above the first.
  [[nodiscard]] uint64_t level() const { return (kFirstKey - level_key_) >> kLaneBits; }

  /// Call it before each root is pushed, and before each expansion.
  void expect_pushes() {
    if (--expansions_of_room_ == 0) [[unlikely]] {
      make_room();
    }
  }

  /// Storing the node either way is quicker than a branch that cannot be predicted.
  void push(Position node, unsigned lane, bool wanted) {
    Position* const tail = lanes_[lane].tail;
    assert(tail < lanes_[lane].storage.data() + lanes_[lane].storage.size());
    *tail = node;
    lanes_[lane].tail = tail + static_cast<size_t>(wanted);
  }

  /// `is_current(node, level)` is false for an entry that a cheaper one has outdated. Only the first `kLanesUsed`
  /// lanes are looked at.
  template <Ties kTies, unsigned kLanesUsed, class IsCurrent>
  bool pop(Position& node, IsCurrent is_current, const DepthSort& sort) {
    Fifo<Position>& current = lanes_[0];
    while (current.head == current.tail) {
      if (!gather_level<kLanesUsed>(is_current)) return false;
      if (kTies == Ties::kDeep && current.size() > 1) sort({current.head, current.tail});
    }
    // A child with its parent's f is further along than any other node of the level.
    node = kTies == Ties::kDeep ? *--current.tail : *current.head++;
    return true;
  }

 private:
  static constexpr unsigned kLanes = Rises::kMostLanes;
  static constexpr unsigned kLaneBits = 3;
  static constexpr uint64_t kFirstKey = uint64_t{1} << 63;

  /// The nodes that one level pushed into one lane. Keys fall as f grows and end in the lane's number, so the largest
  /// is the next run and, of equals, the oldest. A key of 0 follows the last run.
  struct Run {
    uint64_t key;
    size_t size;
  };

  [[gnu::noinline]] void make_room() {
    constexpr size_t kExpansions = 128;
    size_t waiting = 0;
    for (unsigned lane = kLanes; lane-- > 0;) {
      const ptrdiff_t unfiled = lane == 0 ? 0 : lanes_[lane].tail - filed_[lane];
      waiting += lanes_[lane].size();
      lanes_[lane].make_room(8 * (kExpansions + 2) + (lane == 0 ? waiting : 0));
      filed_[lane] = lanes_[lane].tail - unfiled;
      runs_[lane].make_room(kExpansions + 4);
      runs_[lane].tail->key = 0;
    }
    expansions_of_room_ = kExpansions;
  }

  template <unsigned kLanesUsed>
  [[nodiscard]] uint64_t next_key() const {
    uint64_t key = 0;
    for (unsigned lane = 1; lane < kLanesUsed; ++lane) key = std::max(key, runs_[lane].head->key);
    return key;
  }

  template <unsigned kLanesUsed, class IsCurrent>
  bool gather_level(IsCurrent is_current) {
    const uint64_t ended = level_key_;
    for (unsigned lane = 1; lane < kLanesUsed; ++lane) {
      const size_t pushed = lanes_[lane].tail - std::exchange(filed_[lane], lanes_[lane].tail);
      const auto any = static_cast<uint64_t>(pushed != 0);
      Run* const run = runs_[lane].tail;
      run[1].key = 0;
      run[0] = {(ended - key_rises_[lane]) & (0 - any), pushed};
      runs_[lane].tail = run + any;
    }
    uint64_t key = next_key<kLanesUsed>();
    if (key == 0) return false;
    const uint64_t begun = level_key_ = key >> kLaneBits << kLaneBits;
    const uint64_t f = level();
    Position* gathered = lanes_[0].head = lanes_[0].storage.data();
    do {
      const size_t lane = key - begun;
      const Position* node = lanes_[lane].head;
      const Position* const end = lanes_[lane].head += runs_[lane].head++->size;
      key = next_key<kLanesUsed>();
      do {
        *gathered = *node;
        gathered += static_cast<size_t>(is_current(*node, f));
      } while (++node != end);
    } while (key >= begun);
    lanes_[0].tail = gathered;
    return true;
  }

  std::array<Fifo<Position>, kLanes> lanes_;
  std::array<Fifo<Run>, kLanes> runs_;
  /// Where the nodes begin that are in no run yet.
  std::array<Position*, kLanes> filed_{};
  std::array<uint64_t, kLanes> key_rises_{};
  uint64_t level_key_ = 0;
  size_t expansions_of_room_ = 0;
};

}  // namespace gridpath
