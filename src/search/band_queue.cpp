#include "search/band_queue.hpp"

#include <cmath>
#include <utility>

namespace gridpath {

BandQueue::BandQueue() : stack_(kDeepestInsertion + 1, {kNoKey, kNoNode, 0}), top_(bottom()) {}

void BandQueue::reset(Ties ties, double width, const Weights& weights) {
  for (uint64_t slot = 0; (slot = next_filled(slot, kBands)) < kBands;) empty(slot);
  bands_per_unit_ = std::ldexp(1, -std::clamp(std::ilogb(width), -1000, 1000));
  weights_ = weights;
  ties_ = ties;
  pushes_ = 0;
  top_ = bottom();
  unfiled_ = 0;
  heap_.clear();
  heap_least_ = kNoKey;
  serve(0);
}

void BandQueue::serve(uint64_t band) {
  const auto first_key = [&](uint64_t number) {
    const auto bands = static_cast<double>(static_cast<int64_t>(number));
    return bands > kLastBand ? kNoKey : std::bit_cast<uint64_t>(bands / bands_per_unit_);
  };
  band_ = band;
  band_end_ = first_key(band + 1);
  ring_end_ = first_key(band + kBands);
}

/// `end` or more if there is none.
uint64_t BandQueue::next_filled(uint64_t from, uint64_t end) const {
  for (; from < end; from = (from | 63) + 1) {
    if (const uint64_t rest = filled_[from % kBands / 64] >> (from % 64)) return from + std::countr_zero(rest);
  }
  return end;
}

void BandQueue::file_tray() {
  for (const BandEntry& entry : std::span(tray_).first(std::exchange(unfiled_, 0))) file(entry);
}

/// Where the least entry is. If the stack is empty, that entry's band becomes the one being served.
BandQueue::Source BandQueue::find_source() {
  if (top_->key != kNoKey) return comes_before(heap_.front(), *top_) ? Source::kHeap : Source::kStack;
  if (heap_least_ < band_end_) return Source::kHeap;
  file_tray();
  const uint64_t end = heap_.empty() ? band_ + kBands : std::min(band_ + kBands, band_of(heap_least_) + 1);
  if (const uint64_t band = next_filled(band_ + 1, end); band < end) {
    serve(band);
    return Source::kRing;
  }
  if (heap_.empty()) return Source::kNone;
  serve(band_of(heap_least_));
  return Source::kHeap;
}

void BandQueue::stack_up(std::span<BandEntry> entries, uint64_t differing) {
  if (top_ - stack_.data() < std::ssize(entries)) grow_stack(2 * entries.size());
  top_ -= entries.size();
  sort_(entries, differing, top_);
  empty(band_);
}

void BandQueue::grow_stack(size_t room) {
  const ptrdiff_t top = top_ - stack_.data();
  stack_.insert(stack_.begin(), room, {});
  top_ = stack_.data() + top + room;
}

void BandQueue::insert_slowly(uint64_t key, Node node, uint32_t tie) {
  const BandEntry entry{key, node, tie};
  if (top_ == stack_.data()) {
    grow_stack(stack_.size());
    return insert(entry);
  }
  if (key == heap_least_ || band_of(top_->key) == band_) return push_heap(entry);
  rewind(band_of(top_->key));
  key < band_end_ ? insert(entry) : file(entry);
}

/// Keys that fall, as with a weight, pile many bands onto the stack. This takes all but the least off again.
void BandQueue::rewind(uint64_t band) {
  const uint64_t old_end = band_ + kBands;
  for (uint64_t lost = std::max(band_, band + kBands); (lost = next_filled(lost, old_end)) < old_end; empty(lost)) {
    std::for_each(ring_[lost % kBands].first, ring_[lost % kBands].next,
                  [&](const BandEntry& entry) { push_heap(entry); });
  }
  serve(band);
  BandEntry* const later = std::find_if(top_, bottom(), [&](const BandEntry& entry) { return entry.key >= band_end_; });
  std::for_each(later, bottom(), [&](const BandEntry& entry) { file(entry); });
  top_ = later == bottom() ? top_ : std::copy_backward(top_, later, bottom());
}

void BandQueue::file_slowly(uint64_t key, Node node, uint32_t tie) {
  constexpr size_t kFirstRoom = 32;
  if (key >= ring_end_) return push_heap({key, node, tie});
  const uint64_t slot = band_of(key) % kBands;
  Band& band = ring_[slot];
  const ptrdiff_t size = band.next - band.first;
  if (size == 0) {
    if (idle_buffers_.empty()) {
      idle_buffers_.push_back(buffers_.size());
      buffers_.emplace_back(kFirstRoom);
    }
    band.buffer = idle_buffers_.back();
    idle_buffers_.pop_back();
    filled_[slot / 64] |= uint64_t{1} << (slot % 64);
  } else {
    buffers_[band.buffer].resize(2 * size);
  }
  std::vector<BandEntry>& buffer = buffers_[band.buffer];
  buffer[size] = {key, node, tie};
  band = {buffer.data() + size + 1, buffer.data() + buffer.size(), buffer.data(), band.buffer};
}

void BandQueue::empty(uint64_t band) {
  idle_buffers_.push_back(std::exchange(ring_[band % kBands], {}).buffer);
  filled_[band % kBands / 64] &= ~(uint64_t{1} << (band % 64));
}

void BandQueue::push_heap(const BandEntry& entry) {
  heap_.push_back({entry, heaped_++});
  std::ranges::push_heap(heap_, kLeavesLater);
  heap_least_ = heap_.front().key;
}

Node BandQueue::pop_heap() {
  const Node node = heap_.front().node;
  std::ranges::pop_heap(heap_, kLeavesLater);
  heap_.pop_back();
  heap_least_ = heap_.empty() ? kNoKey : heap_.front().key;
  return node;
}

}  // namespace gridpath
