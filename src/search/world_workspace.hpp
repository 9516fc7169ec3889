#pragma once

#include <unordered_map>

#include "grid/world.hpp"
#include "search/band_queue.hpp"
#include "search/cell_table.hpp"
#include "search/leg.hpp"
#include "search/metric.hpp"

namespace gridpath {

/// What a search of a world has found: each cell's g, and the cell that it was reached from.
struct WorldTree {
  CellTable<double> nodes;
  /// By a cell's bits, where its arrival is `kByLink`.
  std::unordered_map<uint32_t, Cell> link_parents;
};

/// A world as a graph for `BestFirst`: a node is a cell's bits.
class WorldExpander {
 public:
  using Cost = double;
  /// By the direction of arrival, the moves that are worth trying.
  using Onward = std::array<World::Moves, kDirectionLimit>;

  WorldExpander(const World& world, const Onward& onward, Rounding rounding, WorldTree& tree)
      : world_(world),
        grid_(world.grid()),
        onward_(onward),
        rounding_(rounding),
        tree_(tree),
        is_simple_(!world.has_bars() && !world.has_slopes() && world.has_unit_steps()),
        share_of_here_(world.has_mean_costs() ? 0.5 : 0),
        is_even_(grid_.uniform()),
        lengths_{1, world.rules().diagonal_cost},
        even_costs_{rounding(grid_.cheapest()), rounding(grid_.cheapest() * world.rules().diagonal_cost)} {}

  /// From now on every step costs 1.
  void count_steps() {
    counts_steps_ = is_even_ = true;
    even_costs_ = {1, 1};
  }

  Node plant(Cell cell) {
    tree_.nodes.offer(grid_.index(cell), 0, kNoDirection);
    return node_of(cell);
  }

  static Cell cell(Node node) { return cell_of(node); }
  bool close(Node node) { return tree_.nodes.close(index(node)); }
  [[nodiscard]] Cost g(Node node) const { return tree_.nodes.g(index(node)); }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const size_t here = index(node);
    const Cost g_here = tree_.nodes.g(here);
    const World::Moves& moves = onward_[tree_.nodes.arrival(here)];
    const auto offer_step = [&](Cell next, size_t there, Direction direction, Cost cost) {
      const Offer offer = tree_.nodes.offer(there, g_here + cost, direction);
      if (offer == Offer::kDeclined) return;
      if (direction == kByLink) note_link(cell(node), next);
      visit(node_of(next), next, g_here + cost, offer);
    };
    const auto take = [&](const World::Step& step) {
      offer_step(step.cell, step.index, step.direction, counts_steps_ ? 1 : rounding_(step.cost));
    };
    const auto [shifted, on_seam] = world_.site_of(cell(node));
    if (!is_simple_ || on_seam) return world_.for_each_step(cell(node), Flow::kForward, moves, take);
    const double paid_here = is_even_ ? 0 : share_of_here_ * grid_.cost_at(here);
    for (const Direction direction : DirectionsIn(moves[shifted][grid_.neighbours()[here]])) {
      const Direction way = world_.on_grid(shifted, direction);
      const size_t there = here + grid_.offset(way);
      const Cost cost =
          is_even_ ? even_costs_[direction >> 2]
                   : rounding_((paid_here + (1 - share_of_here_) * grid_.cost_at(there)) * lengths_[direction >> 2]);
      offer_step(moved(cell(node), way), there, direction, cost);
    }
    world_.for_each_link(cell(node), Flow::kForward, take);
  }

  /// As `GridExpander::sieve`.
  [[nodiscard]] auto sieve() const {
    return [&grid = grid_, &nodes = tree_.nodes, row = grid_.offset(kSouth)](Node node) {
      const size_t here = grid.index(cell(node));
      nodes.prefetch(here - row);
      nodes.prefetch(here + row);
      __builtin_prefetch(grid.neighbours() + here);
      __builtin_prefetch(grid.kinds() + here);
      return !nodes.is_closed(here);
    };
  }

  void trace_route(Node last, Solution& solution) const;

 private:
  [[nodiscard]] size_t index(Node node) const { return grid_.index(cell(node)); }
  void note_link(Cell from, Cell to);

  const World& world_;
  const Grid& grid_;
  const Onward& onward_;
  Rounding rounding_;
  bool counts_steps_ = false;
  WorldTree& tree_;
  // Most steps of most worlds need none of `World`'s checks. The arrays are for straight and diagonal ones.
  bool is_simple_;
  /// Of what a step pays, how much is for the cell being expanded.
  double share_of_here_;
  bool is_even_;
  std::array<double, 2> lengths_;
  std::array<Cost, 2> even_costs_;
};

/// One thread's memory for searching a world. It follows edits.
class WorldWorkspace {
 public:
  /// The order in which a search expands its nodes, which decides how many offers it can be spared.
  enum class Order : uint8_t { kAny, kByCost, kAtLeastCost };

  explicit WorldWorkspace(const World& world)
      : world_(world), tree_{CellTable<double>(world.grid().index_count()), {}} {}

  void warm() { tree_.nodes.warm(); }

  /// Starts a search.
  WorldExpander expander(Order order, Rounding rounding, bool reopen = false);
  /// The open list, emptied.
  BandQueue& bands(Ties ties, const Weights& weights = {});

 private:
  void find_onward_moves(Order order);

  const World& world_;
  WorldTree tree_;
  std::unique_ptr<BandQueue> bands_;
  WorldExpander::Onward onward_{};
  /// With whether the grid was uniform.
  std::optional<std::pair<Order, bool>> onward_is_for_;
};

}  // namespace gridpath
