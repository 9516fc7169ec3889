#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace gridpath {

/// While one lives, long work on its thread calls `check` every few milliseconds, and is abandoned if that throws.
/// An empty check shields the work from an outer one.
class Interruption {
 public:
  explicit Interruption(std::function<void()> check);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[gnu::cold]] static void poll();
  /// The same, for work that knows what share of it is done. Any check can ask for that, on the same thread.
  static void poll_at_share(double share);
  static std::optional<double> take_share();
  /// What `poll` would do without this one.
  void poll_outer() const {
    if (outer_ != nullptr && outer_->check_) outer_->check_();
  }
  /// The same as `poll` where the work has nothing to show until it is done, so that `finishes_within` may abandon it
  /// too.
  static void poll_with_deadline();

  /// For a loop that counts its steps.
  static void poll_at(uint64_t step) {
    if (step % (1 << 15) == 0) [[unlikely]] {
      poll();
    }
  }

  /// `changed.wait(lock, ready)`, but for polling. The lock is held again however it ends.
  template <class Ready>
  static void wait(std::condition_variable& changed, std::unique_lock<std::mutex>& lock, Ready ready) {
    while (!ready()) wait_a_while(changed, lock);
  }

 private:
  static void wait_a_while(std::condition_variable& changed, std::unique_lock<std::mutex>& lock);

  std::function<void()> check_;
  const Interruption* outer_;
};

/// Runs `work`. False if it was abandoned, which it is at any `poll_with_deadline` after so many milliseconds.
bool run_with_deadline(double milliseconds, const std::function<void()>& work);

template <class Work>
bool finishes_within(std::optional<double> milliseconds, Work work) {
  if (milliseconds) return run_with_deadline(*milliseconds, work);
  work();
  return true;
}

}  // namespace gridpath
