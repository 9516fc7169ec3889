#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include "search/band_queue.hpp"
#include "search/level_expander.hpp"
#include "search/pricing.hpp"

namespace gridpath {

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
  template <StepPrices Steps>
  GridExpander<Steps, kFlow> expander(const Steps& steps, bool consistent = true, bool reopen = false) {
    auto& table = nodes<typename Steps::Cost>();
    table.reset(pricing_.route_limit(), reopen);
    return {pricing_.grid(), successors(consistent), steps, table};
  }

  /// Starts a search on the tuned path. The heuristic is consistent and linear, and the same in every call.
  template <Ties kTies, class H>
  LevelExpander<H, kTies> level_expander(const Norm& norm, const H& estimate, Cell start = {0, 0}, Cell goal = {0, 0}) {
    if (!rises_) find_rises(norm);
    // The table holds a rise in f, which can be twice the rise in g.
    auto& table = nodes<uint64_t>();
    table.reset(2 * pricing_.route_limit(), false);
    return {{pricing_.grid(), successors(true), UnitSteps(), table}, *rises_, levels_, estimate, start, goal};
  }

  /// The open list, emptied.
  [[gnu::noinline]] BandQueue& bands(Ties ties, const Weights& weights = {}) {
    if (!bands_) bands_ = std::make_unique<BandQueue>();
    bands_->reset(ties, pricing_.band_width(), weights);
    return *bands_;
  }

  template <class Cost>
  [[gnu::noinline]] CellTable<Cost>& nodes() {
    auto& table = std::get<std::optional<CellTable<Cost>>>(tables_);
    return table ? *table : table.emplace(pricing_.grid().index_count());
  }

 private:
  [[gnu::noinline]] void find_rises(const Norm& norm) {
    rises_ = std::make_unique<Rises>(pricing_.grid(), successors(true), norm);
  }

  [[gnu::noinline]] const SuccessorTable& successors(bool consistent) {
    const SuccessorTable::Setting setting{pricing_.rules(), kFlow, pricing_.grid().uniform(), consistent};
    return successors_ && successors_->setting() == setting ? *successors_ : successors_.emplace(setting);
  }

  const Pricing& pricing_;
  std::optional<SuccessorTable> successors_;
  std::unique_ptr<Rises> rises_;
  LevelQueue levels_;
  std::tuple<std::optional<CellTable<uint64_t>>, std::optional<CellTable<double>>> tables_;

  std::unique_ptr<BandQueue> bands_;
};

}  // namespace gridpath
