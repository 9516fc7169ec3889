#pragma once

#include <cstdint>
#include <limits>

#include "grid/cell.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// Whatever number an expander knows a search state by.
using Node = uint32_t;

/// What came of offering a node another way to reach it.
enum class Offer : uint8_t { kDeclined, kFirst, kCheaper, kReopened };

/// The cost so far, the direction of arrival and the closed flag of every state. Reset takes constant time.
template <class Cost>
class NodeTable;

/// One word a state: `ceiling - (g << 5)`, with the flag and the direction in the low bits. Each search raises the
/// ceiling above all that earlier ones wrote, so one comparison tells both "not seen yet" and "seen at a higher cost".
template <>
class NodeTable<uint64_t> {
 public:
  explicit NodeTable(size_t size) : words_(size) {}

  void warm() { words_.clear(); }

  /// `cost_limit` is above any g of the coming search, and at most 2^55.
  void reset(uint64_t cost_limit, bool reopen) {
    const uint64_t span = (cost_limit + 2) << kFlagBits;
    if (ceiling_ > std::numeric_limits<uint64_t>::max() / 2) {
      words_.clear();
      ceiling_ = 0;
    }
    floor_ = ceiling_ + (1 << kFlagBits);
    ceiling_ += span;
    reopen_ = reopen;
  }

  Offer offer(size_t index, uint64_t g, Direction arrival) {
    const uint64_t old = words_[index];
    const uint64_t word = ceiling_ - (g << kFlagBits);
    if (old >= word) return Offer::kDeclined;
    const bool seen = old >= floor_;
    const bool closed = (old & (seen ? kClosed : 0)) != 0;
    if (closed && !reopen_) [[unlikely]] {
      return Offer::kDeclined;
    }
    words_[index] = word | arrival;
    return closed ? Offer::kReopened : seen ? Offer::kCheaper : Offer::kFirst;
  }

  /// False if it was closed already: the open list keeps the entries that a cheaper offer has outdated.
  bool close(size_t index) {
    const uint64_t old = words_[index];
    words_[index] = old | kClosed;
    return (old & kClosed) == 0;
  }

  [[nodiscard]] bool seen(size_t index) const { return words_[index] >= floor_; }
  [[nodiscard]] bool closed(size_t index) const { return seen(index) && (words_[index] & kClosed) != 0; }
  [[nodiscard]] uint64_t g(size_t index) const { return (ceiling_ >> kFlagBits) - (words_[index] >> kFlagBits); }
  [[nodiscard]] Direction arrival(size_t index) const { return words_[index] & (kClosed - 1); }

 private:
  static constexpr int kFlagBits = 5;
  static constexpr uint64_t kClosed = 16;

  ZeroedArray<uint64_t> words_;
  uint64_t floor_ = 0;
  uint64_t ceiling_ = 0;
  bool reopen_ = false;
};

/// For costs that are not whole numbers. A stamp says which search wrote an entry.
template <>
class NodeTable<double> {
 public:
  explicit NodeTable(size_t size) : entries_(size) {}

  void warm() { entries_.clear(); }

  void reset(uint64_t /*cost_limit*/, bool reopen) {
    if (++stamp_ == 0) {
      entries_.clear();
      stamp_ = 1;
    }
    reopen_ = reopen;
  }

  Offer offer(size_t index, double g, Direction arrival) {
    Entry& entry = entries_[index];
    const bool was_seen = seen(index);
    const bool was_closed = was_seen && entry.closed;
    // Sums of equal steps in another order differ in their last digits, which is no reason to reopen a node.
    constexpr double kClearlyCheaper = 1 - 1e-14;
    if (was_seen && (g >= entry.g || (was_closed && !(reopen_ && g < entry.g * kClearlyCheaper)))) {
      return Offer::kDeclined;
    }
    entry = {g, stamp_, static_cast<uint8_t>(arrival), false};
    return was_closed ? Offer::kReopened : was_seen ? Offer::kCheaper : Offer::kFirst;
  }

  bool close(size_t index) { return !std::exchange(entries_[index].closed, true); }

  [[nodiscard]] bool seen(size_t index) const { return entries_[index].stamp == stamp_; }
  [[nodiscard]] bool closed(size_t index) const { return seen(index) && entries_[index].closed; }
  [[nodiscard]] double g(size_t index) const { return entries_[index].g; }
  [[nodiscard]] Direction arrival(size_t index) const { return entries_[index].arrival; }

 private:
  struct Entry {
    double g;
    uint32_t stamp;
    uint8_t arrival;
    bool closed;
  };

  ZeroedArray<Entry> entries_;
  uint32_t stamp_ = 0;
  bool reopen_ = false;
};

}  // namespace gridpath
