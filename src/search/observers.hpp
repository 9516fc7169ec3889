#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "grid/cell_tree.hpp"
#include "search/cell_table.hpp"
#include "search/goal_set.hpp"
#include "search/trace.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {

/// An observer hears of each node that is opened, and is asked before each is expanded.
template <class O>
concept Observer = !O::kObserves || requires(O observer, Node node, Cell cell, double g, double h) {
  { observer.is_active() } -> std::same_as<bool>;
  observer.opened(cell, g, h);
  { observer.may_expand(node, cell, g, h) } -> std::same_as<bool>;
};

/// Records a search, holds it to a budget, or both.
class SearchObserver {
 public:
  static constexpr bool kObserves = true;

  /// `unit` is the true cost of one unit of the search's own arithmetic.
  SearchObserver(const Leg& leg, Trace* trace, double unit, const Geometry& geometry = {});

  /// False where there is neither a trace nor a budget.
  [[nodiscard]] bool is_active() const { return trace_ != nullptr || limited_; }

  void opened(Cell cell, double g, double h) {
    if (trace_ != nullptr && trace_->detailed) trace_->add_opening(cell, scores(g, h));
  }

  /// False once the budget is spent.
  bool may_expand(Node node, Cell cell, double g, double h) {
    if (limited_ && !spend_on(node, cell)) return false;
    if (trace_ == nullptr) return true;
    trace_->detailed ? trace_->add_expansion(cell, scores(g, h)) : append(trace_->expanded, cell);
    return true;
  }

  /// The settled node nearest to a goal in a straight line: where a route ends when the budget does.
  [[nodiscard]] Node closest() const { return closest_; }

  /// Of the nodes that it hears of next: see `Trace::Scores`. Those from the goal are not joined to the start, and so
  /// are never the closest.
  void set_facet(uint8_t facet) { facet_ = facet; }

 private:
  [[nodiscard]] Trace::Scores scores(double g, double h) const { return {g * unit_, h * unit_, facet_}; }
  bool spend_on(Node node, Cell cell);
  [[nodiscard]] bool spent() const;

  Budget budget_;
  /// Only with a budget.
  std::optional<CellTree> goals_;
  bool limited_;
  Trace* trace_;
  double unit_;
  Stopwatch clock_;
  uint64_t expanded_ = 0;
  Node closest_{};
  double closest_distance_ = HUGE_VAL;
  uint8_t facet_ = kNoDirection;
};

/// Everything that `run` calls is compiled into one piece, so that the state of a search can stay in registers.
template <class Run>
[[gnu::flatten, gnu::noinline]] void in_one_piece(Run run) {
  run();
}

/// Calls `run` with the cheapest observer that does the job.
template <class Run>
void with_observer(const Leg& leg, Trace* trace, double unit, Run run) {
  if (trace == nullptr && !leg.budget.is_limited()) {
    return in_one_piece([&] {
      NullObserver observer;
      run(observer);
    });
  }
  SearchObserver observer(leg, trace, unit);
  in_one_piece([&] { run(observer); });
}

}  // namespace gridpath
