#include "support/interruption.hpp"

#include <cmath>
#include <utility>

#include "support/stopwatch.hpp"

namespace gridpath {
namespace {

thread_local const Interruption* innermost = nullptr;

thread_local std::optional<double> share_done;

struct Deadline {
  Stopwatch clock;
  double microseconds = HUGE_VAL;
};
thread_local const Deadline* deadline = nullptr;

struct PastDeadline : std::exception {};

}  // namespace

Interruption::Interruption(std::function<void()> check)
    : check_(std::move(check)), outer_(std::exchange(innermost, this)) {}

Interruption::~Interruption() { innermost = outer_; }

[[gnu::noinline]] void Interruption::poll() {
  if (innermost != nullptr && innermost->check_) innermost->check_();
}

void Interruption::poll_at_share(double share) {
  share_done = share;
  poll();
}

std::optional<double> Interruption::take_share() { return std::exchange(share_done, std::nullopt); }

void Interruption::poll_with_deadline() {
  poll();
  if (deadline != nullptr && deadline->clock.microseconds() > deadline->microseconds) throw PastDeadline();
}

bool run_with_deadline(double milliseconds, const std::function<void()>& work) {
  const Deadline own{{}, milliseconds * 1e3};
  const Deadline* const outer = std::exchange(deadline, &own);
  bool is_finished = false;
  try {
    work();
    is_finished = true;
  } catch (const PastDeadline&) {  // The caller hears of it.
  } catch (...) {
    deadline = outer;
    throw;
  }
  deadline = outer;
  return is_finished;
}

void Interruption::wait_a_while(std::condition_variable& changed, std::unique_lock<std::mutex>& lock) {
  if (changed.wait_for(lock, std::chrono::milliseconds(20)) == std::cv_status::no_timeout) return;
  lock.unlock();
  try {
    poll();
  } catch (...) {
    lock.lock();
    throw;
  }
  lock.lock();
}

}  // namespace gridpath
