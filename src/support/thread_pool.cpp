#include "support/thread_pool.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/interruption.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {
/// Loops often follow each other within microseconds, sooner than a sleeping thread wakes, so poll before sleeping.
/// `std::atomic::wait` would be simpler, but MinGW's can sleep through its notification.
void ThreadPool::await_change(const std::atomic<unsigned>& value, unsigned old) {
  constexpr double kPollMicroseconds = 200;
  const Stopwatch clock;
  while (value == old && clock.microseconds() < kPollMicroseconds) std::this_thread::yield();
  if (value != old) return;
  std::unique_lock lock(mutex_);
  Interruption::wait(changed_, lock, [&] { return value != old; });
}

void ThreadPool::advance(std::atomic<unsigned>& value) {
  const std::lock_guard lock(mutex_);
  ++value;
  changed_.notify_all();
}

ThreadPool::ThreadPool(unsigned workers) {
  try {
    for (unsigned worker = 1; worker < workers; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  task_ = nullptr;
  advance(round_);
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::for_each(size_t count, const Task& task) {
  if (threads_.empty() || count <= 1) {
    for (size_t item = 0; item < count; ++item) {
      Interruption::poll();
      task(item, 0);
    }
    return;
  }
  task_ = &task;
  count_ = count;
  next_item_ = 0;
  finished_ = 0;
  failed_ = false;
  advance(round_);
  work(0);
  for (unsigned done = finished_; done < threads_.size(); done = finished_) try {
      await_change(finished_, done);
    } catch (...) {
      fail();
    }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(unsigned worker) {
  for (unsigned round = 0;; ++round) {
    await_change(round_, round);
    if (task_ == nullptr) return;
    {
      const Interruption on_failure([this] {
        if (failed_) throw std::runtime_error("another worker has failed");
      });
      work(worker);
    }
    advance(finished_);
  }
}

void ThreadPool::work(unsigned worker) {
  try {
    for (size_t item = next_item_++; item < count_; item = next_item_++) {
      Interruption::poll();
      (*task_)(item, worker);
    }
  } catch (...) {
    fail();
  }
}

void ThreadPool::fail() {
  next_item_ = count_;
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = std::current_exception();
  failed_ = true;
}

}  // namespace gridpath
