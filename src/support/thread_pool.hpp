#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace gridpath {

/// Threads that share out loops. The calling thread works too, as worker 0.
class ThreadPool {
 public:
  using Task = std::function<void(size_t item, unsigned worker)>;

  explicit ThreadPool(unsigned workers);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] unsigned workers() const { return static_cast<unsigned>(threads_.size()) + 1; }

  /// Runs `task` for items 0 to `count` - 1, handed out in order. The first exception interrupts the others, and is
  /// rethrown.
  void for_each(size_t count, const Task& task);

 private:
  void serve(unsigned worker);
  void work(unsigned worker);
  void fail();
  void stop();
  void await_change(const std::atomic<unsigned>& value, unsigned old);
  void advance(std::atomic<unsigned>& value);

  std::vector<std::thread> threads_;
  const Task* task_ = nullptr;  // Null tells the threads to leave.
  size_t count_ = 0;
  std::atomic<size_t> next_item_{0};
  std::atomic<unsigned> round_{0};
  std::atomic<unsigned> finished_{0};
  std::atomic<bool> failed_{false};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::exception_ptr failure_;
};

}  // namespace gridpath
