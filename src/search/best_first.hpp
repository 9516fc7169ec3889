#pragma once

#include <algorithm>

#include "search/cell_table.hpp"
#include "search/leg.hpp"
#include "search/observers.hpp"
#include "support/interruption.hpp"

namespace gridpath {

/// A graph fused with its node table. `expand(node, visit)` relaxes every successor, and calls
/// `visit(node, cell, g, offer)` for those that took the offer. `close` is false for a node that was closed already.
template <class E>
concept Expander =
    SearchCost<typename E::Cost> && requires(E expander, Node node, void visit(Node, Cell, typename E::Cost, Offer)) {
      { expander.close(node) } -> std::same_as<bool>;
      { expander.cell(node) } -> std::same_as<Cell>;
      { expander.g(node) } -> std::same_as<typename E::Cost>;
      expander.expand(node, visit);
    };

/// Gives h, from a node's cell, or from the node and its cell.
template <class H, class Cost>
concept Estimate = std::is_invocable_r_v<Cost, const H&, Cell> || std::is_invocable_r_v<Cost, const H&, Node, Cell>;

/// The loop of `astar` for the tuned searches. It differs in two ways: relaxation is the expander's, so that each can
/// pack its nodes and skip offers as its graph allows; and it can be run a step at a time, for searches from both ends.
///
/// The open list decides the algorithm: by arrival (BFS), g (Dijkstra), h (greedy) or g + h (A*).
template <Expander E, OpenList<typename E::Cost> Open, Estimate<typename E::Cost> H, Observer O>
class BestFirst {
 public:
  using Cost = typename E::Cost;

  BestFirst(E& expander, Open& open, const H& estimate, O& observer)
      : expander_(expander), open_(open), estimate_(estimate), observer_(observer) {}

  /// Puts a root, which the expander knows already, on the open list.
  void seed(Node node) { add(node, expander_.cell(node), expander_.g(node), Offer::kFirst); }

  /// Runs until `is_goal(node)`.
  template <std::predicate<Node> IsGoal>
  Ending run(IsGoal is_goal) {
    while (take_next()) {
      if (is_goal(current_)) return Ending::kFound;
      if (!expand_current()) return Ending::kOutOfBudget;
    }
    return Ending::kExhausted;
  }

  /// Closes the best open node. False when there is none.
  bool take_next() {
    counts_.max_open = std::max(counts_.max_open, counts_.generated - taken_);
    Node node{};
    do {
      if (!pop(node)) return false;
    } while (!expander_.close(node));
    current_ = node;
    ++taken_;
    return true;
  }

  /// False when the observer forbids it.
  bool expand_current() {
    if constexpr (O::kObserves) {
      const Cell cell = expander_.cell(current_);
      if (observer_.is_active() &&
          !observer_.may_expand(current_, cell, expander_.g(current_), estimate(current_, cell)))
        return false;
    }
    Interruption::poll_at(++counts_.expanded);
    expander_.expand(current_, [this](auto... successor) { this->add(successor...); });
    return true;
  }

  [[nodiscard]] Node current() const { return current_; }
  [[nodiscard]] Counts counts() const { return counts_; }

  /// Runs a query to its end, and has the expander trace the route to the goal or to the closest node.
  template <std::predicate<Node> IsGoal>
  void solve(Node root, IsGoal is_goal, Solution& solution) {
    seed(root);
    solution.ending = run(is_goal);
    solution.counts = counts_;
    if (solution.ending == Ending::kFound) expander_.trace_route(current_, solution);
    if constexpr (O::kObserves) {
      if (solution.ending == Ending::kOutOfBudget) expander_.trace_route(observer_.closest(), solution);
    }
  }

 private:
  bool pop(Node& node) {
    if constexpr (requires { open_.pop(node, expander_.sieve()); }) {
      return open_.pop(node, expander_.sieve());
    } else {
      return open_.pop(node);
    }
  }

  /// Most estimates need only the cell.
  [[nodiscard]] Cost estimate([[maybe_unused]] Node node, Cell cell) const {
    if constexpr (std::is_invocable_v<H, Cell>) {
      return estimate_(cell);
    } else {
      return estimate_(node, cell);
    }
  }

  /// An expander that has an open list of its own adds a ticket for it, and reports declined offers too.
  void add(Node node, Cell cell, Cost g, Offer offer, auto... ticket) {
    const Cost h = estimate(node, cell);
    open_.push(node, g, h, ticket...);
    counts_.generated += static_cast<uint64_t>(is_generated(offer));
    counts_.reopened += static_cast<uint64_t>(offer == Offer::kReopened);
    if constexpr (O::kObserves) {
      if (offer != Offer::kDeclined) observer_.opened(cell, g, h);
    }
  }

  E& expander_;
  Open& open_;
  H estimate_;
  O& observer_;
  Counts counts_;
  uint64_t taken_ = 0;
  Node current_{};
};

}  // namespace gridpath
