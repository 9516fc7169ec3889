#include "search/bucket_queue.hpp"

namespace gridpath {

BucketQueue::BucketQueue() : stack_(1024), links_(1024) {}

void BucketQueue::reset(Ties ties, uint64_t usual_rise) {
  for (uint64_t words = filled_words_; words != 0; words &= words - 1) filled_[std::countr_zero(words)] = 0;
  filled_words_ = 0;
  shift_ = std::bit_width(usual_rise / (kBuckets - 2));
  depth_mask_ = ties == Ties::kDeep ? ~uint32_t{0} : 0;
  current_ = 0;
  top_ = 0;
  links_used_ = 0;
  free_link_ = kEnd;
  beyond_.clear();
}

void BucketQueue::push_beyond(const Entry& entry) {
  beyond_.push_back(entry);
  std::push_heap(beyond_.begin(), beyond_.end(), kAfter);
}

void BucketQueue::admit_from_beyond() {
  while (!beyond_.empty() && (beyond_.front().f >> shift_) - current_ < kBuckets) {
    link(beyond_.front(), (beyond_.front().f >> shift_) % kBuckets);
    std::pop_heap(beyond_.begin(), beyond_.end(), kAfter);
    beyond_.pop_back();
  }
}

void BucketQueue::grow_stack(size_t size) { stack_.resize(size); }
void BucketQueue::grow_links() { links_.resize(2 * links_.size()); }

void BucketQueue::sort_long_stack() {
  Entry* const bottom = stack_.data();
  if (!std::is_sorted(bottom, bottom + top_, kAfter)) std::stable_sort(bottom, bottom + top_, kAfter);
}

}  // namespace gridpath
