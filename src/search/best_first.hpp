#pragma once

#include <algorithm>

#include "search/node_table.hpp"
#include "search/observers.hpp"
#include "search/query.hpp"

namespace gridpath {

/// The one search loop. The four parts decide which algorithm it is:
///
/// - The expander is the graph and its node table: `close`, `cell`, `g`, and `expand(node, visit)`, which offers each
///   successor its new cost and calls `visit(node, cell, g, offer)` for those that took it.
/// - The open list decides which node is next: by arrival (BFS), g (Dijkstra), h (greedy) or g + h (A*).
/// - The estimate gives h. If it is consistent, a node's g is final when it is first taken off the list.
/// - The observer records the search or holds it to a budget.
template <class Expander, class Open, class Estimate, class Observer>
class BestFirst {
 public:
  using Cost = typename Expander::Cost;

  BestFirst(Expander& expander, Open& open, const Estimate& estimate, Observer& observer)
      : expander_(expander), open_(open), estimate_(estimate), observer_(observer) {}

  /// Puts a root, which the expander knows already, on the open list.
  void seed(Node node) { add(node, expander_.cell(node), expander_.g(node), Offer::kFirst); }

  /// Runs until `is_goal(node)`. The test comes as a node leaves the list, not as it enters: until then, a cheaper
  /// way to it may turn up.
  template <class IsGoal>
  Ending run(IsGoal is_goal) {
    while (take_next()) {
      if (is_goal(current_)) return Ending::kFound;
      if (!expand_current()) return Ending::kOutOfBudget;
    }
    return Ending::kExhausted;
  }

  /// Closes the best open node. False when there is none.
  [[gnu::always_inline]] bool take_next() {
    counts_.max_open = std::max(counts_.max_open, counts_.generated - taken_);
    Node node = 0;
    do {
      if (!open_.pop(node)) return false;
    } while (!expander_.close(node));
    current_ = node;
    ++taken_;
    return true;
  }

  /// False when the observer forbids it.
  [[gnu::always_inline]] bool expand_current() {
    if constexpr (Observer::kWatches) {
      const Cell cell = expander_.cell(current_);
      if (!observer_.may_expand(current_, cell, expander_.g(current_), estimate(current_, cell))) return false;
    }
    ++counts_.expanded;
    expander_.expand(current_, [this](auto... successor) { this->add(successor...); });
    return true;
  }

  [[nodiscard]] Node current() const { return current_; }
  [[nodiscard]] Counts counts() const { return counts_; }

  /// Runs a query to its end, and has the expander trace the route to the goal or to the closest node.
  template <class IsGoal>
  [[gnu::always_inline]] void solve(Node root, IsGoal is_goal, Solution& solution) {
    seed(root);
    solution.ending = run(is_goal);
    solution.counts = counts_;
    if (solution.ending == Ending::kFound) expander_.trace_route(current_, solution);
    if constexpr (Observer::kWatches) {
      if (solution.ending == Ending::kOutOfBudget) expander_.trace_route(observer_.closest(), solution);
    }
  }

 private:
  /// Most estimates need only the cell.
  [[nodiscard]] Cost estimate([[maybe_unused]] Node node, Cell cell) const {
    if constexpr (std::is_invocable_v<Estimate, Cell>) {
      return estimate_(cell);
    } else {
      return estimate_(node, cell);
    }
  }

  /// An expander that has an open list of its own adds a ticket for it, and reports declined offers too.
  [[gnu::always_inline]] void add(Node node, Cell cell, Cost g, Offer offer, auto... ticket) {
    const Cost h = estimate(node, cell);
    open_.push(node, g, h, ticket...);
    counts_.generated += static_cast<uint64_t>(is_generated(offer));
    counts_.reopened += static_cast<uint64_t>(offer == Offer::kReopened);
    if constexpr (Observer::kWatches) {
      if (offer != Offer::kDeclined) observer_.opened(cell, g, h);
    }
  }

  Expander& expander_;
  Open& open_;
  Estimate estimate_;
  Observer& observer_;
  Counts counts_;
  uint64_t taken_ = 0;
  Node current_ = 0;
};

}  // namespace gridpath
