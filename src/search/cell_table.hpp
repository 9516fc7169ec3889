#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <limits>
#include <utility>

#include "grid/direction.hpp"
#include "search/node.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// Where the graph is the grid itself, a node is a cell's bits.
constexpr Node node_of(Cell cell) { return Node{bits_of(cell)}; }
constexpr Cell cell_of(Node node) { return cell_with_bits(number_of(node)); }

/// What came of offering a node another way to reach it.
enum class Offer : uint8_t { kDeclined, kCheaper, kFirst, kReopened };

/// Whether the node was not on the open list before.
constexpr bool is_generated(Offer offer) { return offer >= Offer::kFirst; }

/// The node table for a grid, by `Grid::index`. A cell's parent is a neighbour, so the direction of arrival says which.
/// Reset takes constant time.
template <SearchCost Cost, class Stamp = uint32_t>
class CellTable;

/// One word a cell: `ceiling - (g << 5)`, with the flag and the direction in the low bits. Each search raises the
/// ceiling above all that earlier ones wrote, so one comparison tells both "not seen yet" and "seen at a higher cost".
template <>
class CellTable<uint64_t> {
 public:
  explicit CellTable(size_t size)
      : words_(size + 1, ZeroedPages::kWholeCellTable), size_(size), ceiling_(words_[size]) {}

  void warm() { words_.warm(); }

  /// `cost_limit` is above any g of the coming search, and at most 2^56.
  void reset(uint64_t cost_limit, bool reopen) {
    assert(cost_limit <= uint64_t{1} << 56);
    const uint64_t span = (cost_limit + 2) << kFlagBits;
    if (ceiling_ > std::numeric_limits<uint64_t>::max() / 2) {
      words_.clear();
      ceiling_ = 0;
    }
    floor_ = ceiling_ + (1 << kFlagBits);
    words_[size_] = ceiling_ += span;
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

  /// Tells without a branch whether a step from one cost would be the cheapest way to a cell: 1 if so, else 0.
  struct Bar {
    [[nodiscard]] unsigned is_passed(size_t index, uint64_t step) const {
      return words[index] + (step << kFlagBits) < base ? 1 : 0;
    }
    const uint64_t* words;
    uint64_t base;
  };
  [[nodiscard]] Bar bar(uint64_t g) const { return {words_.data(), ceiling_ - (g << kFlagBits)}; }

  /// A step's cost and direction, as what it takes off a word.
  class Rise {
   public:
    Rise() = default;
    Rise(uint64_t cost, Direction arrival) : drop_(static_cast<int32_t>((cost << kFlagBits) - arrival)) {}
    [[nodiscard]] uint64_t after(uint64_t word) const { return word - drop_; }

   private:
    int32_t drop_ = 0;
  };

  /// Offers from one cost, without a branch, for a search that sets no closed flags. Between equal offers, the
  /// direction with the higher number becomes the arrival.
  struct Offers {
    [[nodiscard]] Offer make(size_t index, Rise rise) const {
      const uint64_t old = words[index];
      const uint64_t word = rise.after(base);
      words[index] = std::max(old, word);
      return static_cast<Offer>(static_cast<unsigned>((old | (kClosed - 1)) < word) +
                                static_cast<unsigned>(old < floor));
    }

    uint64_t* words;
    uint64_t base;
    uint64_t floor;
  };
  Offers offers_from(uint64_t g) { return {words_.data(), ceiling_ - (g << kFlagBits), floor_}; }

  void prefetch(size_t index) const { __builtin_prefetch(words_.data() + index); }

  /// False if it was closed already: the open list keeps the entries that a cheaper offer has outdated.
  bool close(size_t index) {
    const uint64_t old = words_[index];
    words_[index] = old | kClosed;
    return (old & kClosed) == 0;
  }

  /// Only for a cell that has been seen.
  [[nodiscard]] bool is_closed(size_t index) const { return (words_[index] & kClosed) != 0; }
  [[nodiscard]] bool seen(size_t index) const { return words_[index] >= floor_; }
  [[nodiscard]] uint64_t g(size_t index) const { return (ceiling_ >> kFlagBits) - (words_[index] >> kFlagBits); }
  [[nodiscard]] Direction arrival(size_t index) const { return static_cast<Direction>(words_[index] & (kClosed - 1)); }

 private:
  static constexpr int kFlagBits = 5;
  static constexpr uint64_t kClosed = 16;

  /// After the cells' comes the ceiling, for a table that inherits these.
  ZeroedArray<uint64_t> words_;
  size_t size_;
  uint64_t floor_ = 0;
  uint64_t ceiling_;
  bool reopen_ = false;
};

/// For costs that are not whole numbers. A stamp says which search wrote an entry.
template <class Stamp>
class CellTable<double, Stamp> {
  struct Entry {
    double g;
    Stamp stamp;
    Direction arrival;
    bool closed;
  };

 public:
  explicit CellTable(size_t size)
      : entries_(size + 1, ZeroedPages::kRealCellTable), size_(size), stamp_(entries_[size].stamp) {}

  void warm() { entries_.warm(); }

  void reset(uint64_t /*cost_limit*/, bool reopen) {
    if (++stamp_ == 0) {
      entries_.clear();
      stamp_ = 1;
    }
    entries_[size_].stamp = stamp_;
    reopen_ = reopen;
  }

  Offer offer(size_t index, double g, Direction arrival) {
    Entry& entry = entries_[index];
    const bool was_seen = seen(index);
    const bool was_closed = was_seen && entry.closed;

    if (was_seen && g >= entry.g) return Offer::kDeclined;
    if (was_closed && !(reopen_ && is_clearly_cheaper(g, entry.g))) return Offer::kDeclined;
    entry = {g, stamp_, arrival, false};
    return was_closed ? Offer::kReopened : was_seen ? Offer::kCheaper : Offer::kFirst;
  }

  struct Bar {
    [[nodiscard]] unsigned is_passed(size_t index, double step) const {
      return static_cast<unsigned>(entries[index].stamp != stamp) | static_cast<unsigned>(g + step < entries[index].g);
    }
    const Entry* entries;
    double g;
    Stamp stamp;
  };
  [[nodiscard]] Bar bar(double g) const { return {entries_.data(), g, stamp_}; }

  void prefetch(size_t index) const { __builtin_prefetch(entries_.data() + index); }

  bool close(size_t index) { return !std::exchange(entries_[index].closed, true); }

  [[nodiscard]] bool is_closed(size_t index) const { return entries_[index].closed; }
  [[nodiscard]] bool seen(size_t index) const { return entries_[index].stamp == stamp_; }
  [[nodiscard]] double g(size_t index) const { return entries_[index].g; }
  [[nodiscard]] Direction arrival(size_t index) const { return entries_[index].arrival; }

 private:
  /// After the cells' comes the stamp, for a table that inherits these.
  ZeroedArray<Entry> entries_;
  size_t size_;
  Stamp stamp_;
  bool reopen_ = false;
};

}  // namespace gridpath
