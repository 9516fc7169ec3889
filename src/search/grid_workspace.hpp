#pragma once

#include <optional>
#include <tuple>

#include "search/bucket_queue.hpp"
#include "search/grid_expander.hpp"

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

  /// The same, but with the quicker `UniformSteps` where they apply. It makes one more copy of the search.
  template <class Run>
  void with_fastest_steps(Run run) const {
    if (whole_ && grid_->uniform()) {
      run(UniformSteps(static_cast<uint64_t>(scale().straight), static_cast<uint64_t>(scale().diagonal)));
    } else {
      with_steps(run);
    }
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
  void warm() { pricing_.is_whole() ? nodes<uint64_t>().warm() : nodes<double>().warm(); }

  /// Starts a search.
  template <class Steps>
  GridExpander<Steps, kFlow> expander(const Steps& steps, bool consistent = true, bool reopen = false) {
    const SuccessorTable::Setting setting{pricing_.rules(), kFlow, pricing_.grid().uniform(), consistent};
    if (!successors_ || successors_->setting() != setting) successors_.emplace(setting);
    auto& table = nodes<typename Steps::Cost>();
    table.reset(pricing_.route_limit(), reopen);
    return {pricing_.grid(), *successors_, steps, table};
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
  const Pricing& pricing_;
  std::optional<SuccessorTable> successors_;
  std::tuple<std::optional<NodeTable<uint64_t>>, std::optional<NodeTable<double>>> tables_;
  BucketQueue buckets_;
  HeapQueue heap_;
};

}  // namespace gridpath
