#pragma once

#include <cstdint>

#include "solvers/ch/corners/subgoals.hpp"
#include "solvers/ch/shrinking_graph.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// A contraction hierarchy over a subgoal graph. Nodes are numbered by rank. Between any two there is a shortest path
/// that only climbs in rank and then only descends. Where the top was too dense to contract, it is left as a core, in
/// which every edge counts as climbing from both its ends.
struct Hierarchy {
  struct Edge {
    uint64_t length;
    uint32_t upper;
    /// Masks of directions: those that it can begin with, and those not worth taking after it.
    uint16_t first_steps;
    uint16_t wasteful_after;
  };

  /// A shortcut stands for two edges that climb from a node below both its ends. Other edges have `kAbsent` here.
  struct Halves {
    uint32_t to_lower;
    uint32_t to_upper;
    Cell middle;
  };

  /// Turns a rank into a place counted from the top, and back.
  [[nodiscard]] uint32_t from_top(uint32_t rank) const { return static_cast<uint32_t>(cell_of_rank.size()) - 1 - rank; }
  [[nodiscard]] std::span<const Edge> edges_of(uint32_t rank) const {
    return edges.subspan(first_edge[rank], first_edge[rank + 1] - first_edge[rank]);
  }

  [[nodiscard]] bool has_core() const {
    for (uint32_t rank = 0; rank < cell_of_rank.size(); ++rank) {
      if (std::ranges::any_of(edges_of(rank), [&](const Edge& edge) { return edge.upper < rank; })) return true;
    }
    return false;
  }

  Table<uint32_t> rank_of_corner;
  Table<Cell> cell_of_rank;
  /// By rank, where a node's upward edges begin.
  Table<uint32_t> first_edge;
  Table<Edge> edges;
  Table<Halves> halves;

  void each(auto visit) { visit(rank_of_corner), visit(cell_of_rank), visit(first_edge), visit(edges), visit(halves); }
};

Hierarchy contract(const Subgoals& subgoals, const Preparation& preparation);

}  // namespace gridpath
