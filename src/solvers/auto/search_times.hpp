#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace gridpath {

/// What some searches have cost. Threads may add to it at once.
class SearchTimes {
 public:
  void add(double microseconds) {
    nanoseconds_.fetch_add(static_cast<uint64_t>(microseconds * 1e3), std::memory_order_relaxed);
    count_.fetch_add(1, std::memory_order_relaxed);
  }
  void clear() { nanoseconds_ = count_ = 0; }

  [[nodiscard]] double us() const { return static_cast<double>(nanoseconds_.load(std::memory_order_relaxed)) / 1e3; }
  [[nodiscard]] uint64_t count() const { return count_.load(std::memory_order_relaxed); }
  [[nodiscard]] double mean_us() const { return us() / static_cast<double>(std::max<uint64_t>(count(), 1)); }

 private:
  std::atomic<uint64_t> nanoseconds_ = 0;
  std::atomic<uint64_t> count_ = 0;
};

}  // namespace gridpath
