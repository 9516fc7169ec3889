#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <optional>
#include <thread>

#include "support/stopwatch.hpp"

namespace gridpath::agents {

/// What a planner may keep, besides the tables of distances.
inline constexpr size_t kMostSearchBytes = size_t{1} << 30;

/// Tells planners when to stop, and tells the caller how they are doing.
class Referee {
 public:
  enum class Cause : uint8_t { kNone, kTime, kCaller, kWork, kMemory };
  using Progress = std::function<bool(std::optional<int64_t> sum_of_costs, int64_t lower_bound)>;

  /// Without a `time_limit`, which is in seconds, work is limited instead, so that every run ends alike.
  Referee(double time_limit, Progress progress) : time_limit_(time_limit), progress_(std::move(progress)) {}

  /// For any thread. On the one that made the referee, this also calls `progress` now and then.
  bool is_over();
  /// For a search on one thread, which holds `bytes` and has done some more `work`. A unit of work is roughly the
  /// effort of looking at one vertex.
  bool is_over_after(uint64_t work, size_t bytes);
  void stop(Cause cause);
  /// For searches that take turns: `is_over_after` also says so after this much more work, with no cause.
  void allow(uint64_t work) { turn_ends_ = work_ + work; }
  void allow_all() { turn_ends_ = UINT64_MAX; }

  void report_cost(int64_t sum_of_costs) { sum_of_costs_ = sum_of_costs; }
  void report_bound(int64_t lower_bound) { lower_bound_ = std::max<int64_t>(lower_bound_, lower_bound); }

  [[nodiscard]] Cause cause() const { return cause_; }
  [[nodiscard]] int64_t lower_bound() const { return lower_bound_; }
  [[nodiscard]] double microseconds() const { return clock_.microseconds(); }
  [[nodiscard]] double seconds_left() const { return time_limit_ - clock_.seconds(); }

 private:
  Stopwatch clock_;
  double time_limit_;
  Progress progress_;
  std::thread::id caller_ = std::this_thread::get_id();
  double next_call_s_ = 0;
  uint64_t work_ = 0;
  uint64_t turn_ends_ = UINT64_MAX;
  uint64_t next_look_ = 0;
  std::atomic<Cause> cause_ = Cause::kNone;
  std::atomic<int64_t> sum_of_costs_ = -1;
  std::atomic<int64_t> lower_bound_ = 0;
};

}  // namespace gridpath::agents
