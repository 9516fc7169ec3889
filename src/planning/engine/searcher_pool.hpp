#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "solvers/path_solver.hpp"

namespace gridpath {

/// The searchers of one solver that no thread is using. One whose search throws is never given back.
class SearcherPool {
 public:
  struct Entry {
    std::unique_ptr<Searcher> searcher;
    /// The memory of its last route, for the next.
    Route spare_route{};
    std::thread::id last_user{};
  };

  /// A thread gets the one that it had last, if it can, as that is in its processor's cache. Null if there is none.
  std::unique_ptr<Entry> take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    const auto own = std::ranges::find(idle_, std::this_thread::get_id(), &Entry::last_user);
    if (own != idle_.end()) std::swap(*own, idle_.back());
    std::unique_ptr<Entry> entry = std::move(idle_.back());
    idle_.pop_back();
    return entry;
  }

  void give_back(std::unique_ptr<Entry> entry) {
    entry->last_user = std::this_thread::get_id();
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(entry));
  }

  /// While no search runs.
  void clear() { idle_.clear(); }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Entry>> idle_;
};

}  // namespace gridpath
