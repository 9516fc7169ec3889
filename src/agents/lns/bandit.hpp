#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "support/random.hpp"

namespace gridpath::agents {

/// Chooses among a few values, and gives the most time to those that have lately gained the most for their work.
template <class Value, size_t kCount>
class Bandit {
 public:
  explicit Bandit(const std::array<Value, kCount>& values) : values_(values) {}

  Value choose(Random& random) {
    constexpr double kLeastShare = 0.06;
    const double best = std::ranges::max(records_, {}, &Record::rate).rate();
    double total = 0;
    for (size_t at = 0; at < kCount; ++at) {
      const Record& record = records_[at];
      const double ratio = record.rate() / best;
      const double share_of_time = ratio * ratio * ratio * ratio * ratio + kLeastShare;
      const double weight = share_of_time * record.tries / record.work;
      total += weight;
      if (at == 0 || random.chance(weight / total)) chosen_ = at;
    }
    return values_[chosen_];
  }

  /// For the latest choice.
  void reward(int gain, uint64_t work) {
    constexpr double kMemory = 0.998;
    for (Record& old : records_) old = {old.gain * kMemory, old.work * kMemory, old.tries * kMemory};
    Record& record = records_[chosen_];
    record = {record.gain + std::max(gain, 0), record.work + static_cast<double>(work), record.tries + 1};
  }

 private:
  struct Record {
    /// One that has been neglected comes to look good.
    [[nodiscard]] double rate() const { return (gain + 0.1) / work; }

    double gain = 1;
    double work = 1;
    double tries = 1;
  };

  std::array<Value, kCount> values_;
  std::array<Record, kCount> records_{};
  size_t chosen_ = 0;
};

}  // namespace gridpath::agents
