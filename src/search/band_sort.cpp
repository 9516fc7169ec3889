#include "search/band_sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridpath {
namespace {

/// `to` may be where `from` is. Entries that prove to be far from their places get a general sort.
void finish_sorting(std::span<const BandEntry> from, BandEntry* to) {
  ptrdiff_t moves_left = 8 * std::ssize(from);
  to[0] = from[0];
  for (size_t at = 1; at < from.size(); ++at) {
    const BandEntry entry = from[at];
    BandEntry* hole = to + at;
    for (; hole != to && comes_before(entry, hole[-1]) && --moves_left > 0; --hole) *hole = hole[-1];
    *hole = entry;
  }
  if (moves_left <= 0) std::stable_sort(to, to + from.size(), comes_before);
}

/// A counting sort by `slot(entry)`, which is an index of `places`.
template <class Slot>
class CountingSort {
 public:
  CountingSort(std::span<const BandEntry> entries, std::span<uint32_t> places, Slot slot)
      : slot_(slot), places_(places) {
    std::ranges::fill(places, 0);
    size_t pairs = 0;
    for (const BandEntry& entry : entries) pairs += places[slot(entry)]++;
    is_crowded_ = pairs > entries.size();
  }

  /// Whether many entries share their slots.
  [[nodiscard]] bool is_crowded() const { return is_crowded_; }

  void deal(std::span<const BandEntry> from, BandEntry* to) const {
    uint32_t* const places = places_.data();
    const Slot slot = slot_;
    uint32_t sum = 0;
#pragma GCC unroll 4
    for (uint32_t& place : places_) sum += std::exchange(place, sum);
    for (const BandEntry& entry : from) to[places[slot(entry)]++] = entry;
  }

 private:
  Slot slot_;
  std::span<uint32_t> places_;
  bool is_crowded_;
};

/// False, and nothing done, if all the ties are equal.
bool deal_by_tie(std::span<const BandEntry> from, std::span<uint32_t> places, BandEntry* to) {
  uint32_t least = UINT32_MAX;
  uint32_t most = 0;
  for (const BandEntry& entry : from) {
    least = std::min(least, entry.tie);
    most = std::max(most, entry.tie);
  }
  if (least == most) return false;
  const auto shift = std::bit_width((most - least) >> std::countr_zero(places.size()));
  const auto slot = [least, shift](const BandEntry& entry) { return (entry.tie - least) >> shift; };
  CountingSort(from, places.first(((most - least) >> shift) + 1), slot).deal(from, to);
  return true;
}

}  // namespace

void BandSort::operator()(std::span<BandEntry> entries, uint64_t differing, BandEntry* sorted) {
  constexpr size_t kShort = 6;
  if (entries.empty()) return;
  if (entries.size() <= kShort) return finish_sorting(entries, sorted);
  const size_t slots = std::bit_ceil(2 * entries.size());
  if (places_.size() < 2 * slots) places_.resize(2 * slots);
  const std::span for_keys = std::span(places_).first(slots);
  const std::span for_ties = std::span(places_).subspan(slots, slots);
  const std::span dealt(sorted, entries.size());
  if (differing == 0) return finish_sorting(deal_by_tie(entries, for_ties, sorted) ? dealt : entries, sorted);

  const auto shift = std::bit_width(differing >> std::countr_zero(slots));
  const CountingSort by_key(entries, for_keys,
                            [shift, mask = slots - 1](const BandEntry& entry) { return entry.key >> shift & mask; });
  if (by_key.is_crowded() && deal_by_tie(entries, for_ties, sorted)) {
    by_key.deal(dealt, entries.data());
    return finish_sorting(entries, sorted);
  }
  by_key.deal(entries, sorted);
  finish_sorting(dealt, sorted);
}

}  // namespace gridpath
