#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <vector>

#include "search/leg.hpp"

namespace gridpath {

/// What one kind of query has cost under the solver that has it now. Threads may `note` at once; the rest is for when
/// none does.
class Ledger {
 public:
  struct Sample {
    Leg leg;
    double microseconds;
  };

  void note(const Leg& leg, double microseconds, size_t steps) {
    constexpr size_t kSamples = 8;
    nanoseconds_.fetch_add(static_cast<uint64_t>(microseconds * 1e3), std::memory_order_relaxed);
    steps_.fetch_add(steps, std::memory_order_relaxed);
    const size_t number = count_.fetch_add(1, std::memory_order_relaxed);
    // Samples thin out as the queries mount up, so that they cost little and do not all come from one moment.
    if (number % std::bit_ceil(number / (4 * kSamples) + 1) != 0) return;
    const std::lock_guard lock(mutex_);
    if (samples_.size() == kSamples) samples_.erase(samples_.begin());
    samples_.push_back({leg, microseconds});
  }

  [[nodiscard]] bool is_due() const { return spent() > due_at_; }
  [[nodiscard]] double spent() const { return static_cast<double>(nanoseconds_.load(std::memory_order_relaxed)) / 1e3; }
  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

  /// The share of the time that a solver would save which took this long for each step of a route.
  [[nodiscard]] double saving(double microseconds_a_step) const {
    return 1 - microseconds_a_step * static_cast<double>(steps_) / spent();
  }

  /// The median time of the samples, of which there is at least one.
  [[nodiscard]] double typical() const {
    std::vector<double> times(samples_.size());
    std::ranges::transform(samples_, times.begin(), &Sample::microseconds);
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  }

  /// What the queries still to come may be expected to cost: as much again as those so far, or more where it is known
  /// that many are `left`. A few queries say nothing.
  [[nodiscard]] double at_stake(size_t left) const {
    constexpr size_t kFewest = 4;
    constexpr size_t kEnoughByThemselves = 16;
    const size_t count = count_;
    if (count < kFewest || std::max(count, left) < kEnoughByThemselves) return 0;
    return spent() * std::max(1.0, static_cast<double>(left) / static_cast<double>(count));
  }

  void put_off() { due_at_ = 1.25 * spent(); }
  void start_afresh() {
    constexpr double kTooLittleToMind = 50;
    samples_.clear();
    nanoseconds_ = 0;
    count_ = 0;
    steps_ = 0;
    due_at_ = kTooLittleToMind;
  }

 private:
  std::atomic<uint64_t> nanoseconds_ = 0;
  std::atomic<size_t> count_ = 0;
  std::atomic<size_t> steps_ = 0;
  double due_at_ = 0;
  std::mutex mutex_;
  std::vector<Sample> samples_;
};

}  // namespace gridpath
