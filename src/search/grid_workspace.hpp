#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include "search/bucket_queue.hpp"
#include "search/level_expander.hpp"

namespace gridpath {

/// A grid's step costs, in whole numbers where they allow it.
class Pricing {
 public:
  Pricing(const Grid& grid, const Rules& rules) : grid_(&grid), rules_(rules), whole_(WholeMetric::of(grid, rules)) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] bool is_whole() const { return whole_.has_value(); }
  [[nodiscard]] Scale scale() const { return whole_ ? whole_->scale : RealSteps::scale(*grid_, rules_); }
  [[nodiscard]] uint64_t route_limit() const { return whole_ ? whole_->route_limit : 0; }

  /// How far f can rise in one step under a consistent heuristic, capped so that a few very dear cells do not make
  /// the buckets wide for all the others.
  [[nodiscard]] uint64_t usual_rise() const {
    return whole_ ? std::min(2 * whole_->dearest_step, 250 * static_cast<uint64_t>(whole_->scale.straight)) : 0;
  }

  /// Calls `run` with `TerrainSteps` or `RealSteps`, which between them price any map.
  template <class Run>
  void with_steps(Run run) const {
    if (whole_) {
      run(TerrainSteps(*grid_, *whole_));
    } else {
      run(RealSteps(*grid_, rules_));
    }
  }

  /// Whether a `LevelExpander` can search it.
  [[nodiscard]] bool is_level() const {
    return whole_ && grid_->uniform() && whole_->scale.diagonal < Rises::kLongestStep;
  }

 private:
  const Grid* grid_;
  Rules rules_;
  std::optional<WholeMetric> whole_;
};

/// One thread's memory for searching cell by cell. It follows the pricing as edits change it.
template <Flow kFlow = Flow::kForward>
class GridWorkspace {
 public:
  explicit GridWorkspace(const Pricing& pricing) : pricing_(pricing) {}

  /// Takes the node table's memory now, rather than page by page during searches.
  void warm() {
    successors(true);
    pricing_.is_whole() ? nodes<uint64_t>().warm() : nodes<double>().warm();
  }

  /// Starts a search.
  template <class Steps>
  GridExpander<Steps, kFlow> expander(const Steps& steps, bool consistent = true, bool reopen = false) {
    auto& table = nodes<typename Steps::Cost>();
    table.reset(pricing_.route_limit(), reopen);
    return {pricing_.grid(), successors(consistent), steps, table};
  }

  /// Starts a search on the tuned path. The heuristic is consistent and linear, and the same in every call.
  template <Ties kTies, class Estimate>
  LevelExpander<Estimate, kTies> level_expander(const Norm& norm, const Estimate& estimate, Cell start = {0, 0},
                                                Cell goal = {0, 0}) {
    if (!rises_) rises_ = std::make_unique<Rises>(pricing_.grid(), successors(true), norm);
    // The table holds a rise in f, which can be twice the rise in g.
    auto& table = nodes<uint64_t>();
    table.reset(2 * pricing_.route_limit(), false);
    return {{pricing_.grid(), successors(true), UnitSteps(), table}, *rises_, levels_, estimate, start, goal};
  }

  /// The best open list for f = g + h under a consistent heuristic, emptied.
  template <class Cost>
  auto& monotone_queue(Ties ties) {
    if constexpr (std::is_integral_v<Cost>) {
      buckets_.reset(ties, pricing_.usual_rise());
      return buckets_;
    } else {
      return heap(ties);
    }
  }

  HeapQueue& heap(Ties ties, double g_weight = 1, double h_weight = 1) {
    heap_.reset(ties, g_weight, h_weight);
    return heap_;
  }

  template <class Cost>
  NodeTable<Cost>& nodes() {
    auto& table = std::get<std::optional<NodeTable<Cost>>>(tables_);
    return table ? *table : table.emplace(pricing_.grid().index_count());
  }

 private:
  const SuccessorTable& successors(bool consistent) {
    const SuccessorTable::Setting setting{pricing_.rules(), kFlow, pricing_.grid().uniform(), consistent};
    return successors_ && successors_->setting() == setting ? *successors_ : successors_.emplace(setting);
  }

  const Pricing& pricing_;
  std::optional<SuccessorTable> successors_;
  std::unique_ptr<Rises> rises_;
  LevelQueue levels_;
  std::tuple<std::optional<NodeTable<uint64_t>>, std::optional<NodeTable<double>>> tables_;
  BucketQueue buckets_;
  HeapQueue heap_;
};

}  // namespace gridpath
