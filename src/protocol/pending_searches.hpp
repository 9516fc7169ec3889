#pragma once

#include <list>
#include <mutex>

#include "planning/inside.hpp"

namespace gridpath {

/// The searches that lines of a batch have left unfinished, for later lines that ask the same. Threads may share it.
template <class Result>
class PendingSearches {
 public:
  template <class AnyQuery>
  std::optional<Result> advance(const Pathfinder& finder, const AnyQuery& query, const std::string& key,
                                double milliseconds) {
    std::unique_lock lock(mutex_);
    Searches own;
    const auto found = std::ranges::find(searches_, key, &Searches::value_type::first);
    if (found != searches_.end()) own.splice(own.end(), searches_, found);
    lock.unlock();
    if (own.empty()) own.emplace_back(key, finder.begin(query));
    if (auto result = own.front().second.advance(milliseconds)) return result;
    lock.lock();
    searches_.splice(searches_.begin(), own);
    size_t bytes = 0;
    auto last = std::next(searches_.begin());
    for (size_t count = 1; last != searches_.end() && count < kMostKept; ++count, ++last) {
      bytes += Inside::bytes_of(last->second);
      if (bytes > kMostBytesKept) break;
    }
    searches_.erase(last, searches_.end());
    return std::nullopt;
  }

 private:
  using Searches = std::list<std::pair<std::string, Search<Result>>>;
  static constexpr size_t kMostKept = 1024;
  /// Besides the latest.
  static constexpr size_t kMostBytesKept = size_t{256} << 20;

  std::mutex mutex_;
  /// The latest first.
  Searches searches_;
};

}  // namespace gridpath
