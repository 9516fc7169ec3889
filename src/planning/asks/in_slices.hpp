#pragma once

// Questions that are answered over many calls. The constructors check the query. `advance` gives nothing if the pause
// came first, and always gets a little further.

#include "planning/asks/asks.hpp"

namespace gridpath {

class FieldInSlices {
 public:
  FieldInSlices(const LockedEngine& engine, FieldQuery query);

  [[nodiscard]] const FieldQuery& query() const { return query_; }
  [[nodiscard]] size_t bytes() const { return search_ ? search_->bytes() : 0; }
  std::optional<Field> advance(const LockedEngine& engine, const Sweep::Pause& pause);

 private:
  FieldQuery query_;
  FieldKey key_;
  std::vector<Notice> warnings_;
  /// Once it is done, the engine keeps it.
  std::unique_ptr<FieldSearch> search_;
  double search_us_ = 0;
};

/// Each call runs the stages of a route from the top, with a searcher that takes up every leg where it left off.
class RouteInSlices {
 public:
  RouteInSlices(const LockedEngine& engine, Query query);

  [[nodiscard]] const Query& query() const { return query_; }
  [[nodiscard]] size_t bytes() const;
  std::optional<Answer> advance(const LockedEngine& engine, const Sweep::Pause& pause);

 private:
  Query query_;
  SolverChoice sweep_;
  SearcherPool::Entry searcher_;
  double search_us_ = 0;
};

}  // namespace gridpath
