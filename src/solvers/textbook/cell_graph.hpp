#pragma once

#include "solvers/world/world_heuristic.hpp"

namespace gridpath {

/// What a search with nothing tuned is made from.
struct Textbook : Weighting {
  Textbook(const SolverSetup& setup, const Preparation& preparation, Priority priority)
      : Weighting(setup, preparation, priority),
        world(setup.world),
        counts_steps(priority == Priority::kSteps),
        estimates(setup.tuning.estimates) {}

  const World& world;
  /// Whether every step counts as 1.
  bool counts_steps;
  std::span<const double> estimates;
};

/// A world's cells as a graph, for one leg. A node is a cell's `Grid::index`.
class CellGraph {
 public:
  using Cost = double;

  /// Steps are rounded so that their sums are exact, and equal ways tie.
  CellGraph(const Textbook& search, WorldHeuristic& heuristic, const Leg& leg)
      : search_(search),
        heuristic_(heuristic),
        goals_(leg, search.world),
        rounding_(search.world.cheapest_paid_step()) {
    heuristic.aim(goals_, rounding_);
  }

  template <class Visit>
  void for_each_successor(Node from, Visit visit) const {
    for_each_step_in(search_.order, search_.world, cell(from), [&](const World::Step& step) {
      visit(node(step.cell), search_.counts_steps ? 1 : rounding_(step.cost));
    });
  }

  [[nodiscard]] Node node(Cell cell) const { return Node{static_cast<uint32_t>(search_.world.grid().index(cell))}; }
  [[nodiscard]] Cell cell(Node node) const { return search_.world.grid().cell_at(number_of(node)); }
  [[nodiscard]] double estimate(Node node) const {
    const Cell at = cell(node);
    if (search_.estimates.empty()) return heuristic_(at);
    return search_.estimates[static_cast<size_t>(at.row()) * search_.world.grid().cols() + at.col()];
  }
  [[nodiscard]] bool is_goal(Node node) const { return goals_.contains(cell(node)); }

  [[nodiscard]] Route route(std::span<const Node> way) const {
    Route cells(way.size());
    std::ranges::transform(way, cells.begin(), [&](Node node) { return cell(node); });
    return cells;
  }

 private:
  const Textbook& search_;
  WorldHeuristic& heuristic_;
  GoalSet goals_;
  Rounding rounding_;
};

}  // namespace gridpath
