#pragma once

#include <cstdint>

#include "solvers/ch/subgoals.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// A contraction hierarchy (Geisberger and others, 2008) over a subgoal graph. Nodes are numbered by rank. Between any
/// two there is a shortest path that only climbs in rank and then only descends.
struct Hierarchy {
  static constexpr uint32_t kNone = ~uint32_t{0};

  struct Edge {
    uint64_t length;
    uint32_t upper;
    Cell upper_cell;
  };

  /// A shortcut stands for two edges that climb from a node below both its ends. Other edges have `kNone` here.
  struct Halves {
    uint32_t to_lower;
    uint32_t to_upper;
    Cell middle;
  };

  Table<uint32_t> rank_of_corner;
  /// By rank, where a node's upward edges begin.
  Table<uint32_t> first_edge;
  Table<Edge> edges;
  Table<Halves> halves;

  void each(auto visit) { visit(rank_of_corner), visit(first_edge), visit(edges), visit(halves); }
};

Hierarchy contract(const Subgoals& subgoals, const WholeLengths& lengths, const Preparation& preparation);

}  // namespace gridpath
