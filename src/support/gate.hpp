#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "support/error.hpp"
#include "support/interruption.hpp"

namespace gridpath {

/// A shared mutex that is fair to both sides: a writer waits only for the readers under way, and a reader only for
/// the writers that came before it. `std::shared_mutex` lets a stream of searches keep an edit out for ever.
class Gate {
 public:
  void lock_shared() {
    std::unique_lock lock(mutex_);
    wait_for_turn(lock, false);
    ++readers_;
    pass_turn();
  }

  void unlock_shared() {
    const std::lock_guard lock(mutex_);
    if (--readers_ == 0 && serving_ != next_ticket_) changed_.notify_all();
  }

  void lock() {
    std::unique_lock lock(mutex_);
    wait_for_turn(lock, true);
    writer_ = std::this_thread::get_id();
  }

  void unlock() {
    const std::lock_guard lock(mutex_);
    writer_ = {};
    pass_turn();
  }

 private:
  void wait_for_turn(std::unique_lock<std::mutex>& lock, bool alone) {
    if (writer_ == std::this_thread::get_id()) {
      throw Error(Code::kMisuse,
                  "the pathfinder was called from its own progress callback; call it after that returns");
    }
    const size_t ticket = next_ticket_++;
    try {
      Interruption::wait(changed_, lock, [&] { return serving_ == ticket && (!alone || readers_ == 0); });
    } catch (...) {
      if (serving_ == ticket) {
        pass_turn();
      } else {
        given_up_.insert(ticket);
      }
      throw;
    }
  }

  void pass_turn() {
    ++serving_;
    while (!given_up_.empty() && given_up_.erase(serving_) > 0) ++serving_;
    if (serving_ != next_ticket_) changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  size_t next_ticket_ = 0;
  size_t serving_ = 0;
  std::set<size_t> given_up_;
  size_t readers_ = 0;
  std::thread::id writer_;
};

}  // namespace gridpath
