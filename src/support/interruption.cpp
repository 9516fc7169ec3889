#include "support/interruption.hpp"

#include <utility>

namespace gridpath {
namespace {

thread_local const Interruption* innermost = nullptr;

}  // namespace

Interruption::Interruption(std::function<void()> check)
    : check_(std::move(check)), outer_(std::exchange(innermost, this)) {}

Interruption::~Interruption() { innermost = outer_; }

[[gnu::noinline]] void Interruption::poll() {
  if (innermost != nullptr && innermost->check_) innermost->check_();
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
