#pragma once

#include <cstdint>

#include "solvers/ch/shrinking_graph.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// Lengths are whole numbers, which a double holds exactly.
struct CornerArc {
  static constexpr bool kSymmetric = true;

  [[nodiscard]] double out() const { return length; }
  [[nodiscard]] double in() const { return length; }
  [[nodiscard]] CornerArc reversed(uint32_t from) const { return {length, from, middle, steps_back, first_steps}; }
  static CornerArc over(uint32_t node, const CornerArc& source, const CornerArc& target) {
    return {source.length + target.length, target.to, node, source.steps_back, target.steps_back};
  }
  void take_if_shorter(const CornerArc& other) {
    if (other.length < length) *this = other;
  }

  double length;
  uint32_t to;
  /// The node that a shortcut passes over.
  uint32_t middle;
  /// Masks of the directions that it can begin with, from either end.
  uint16_t first_steps;
  uint16_t steps_back;
};

/// The corners of walls, and the straight or shortest ways between them.
class CornerGraph {
 public:
  using Arc = CornerArc;
  static constexpr int kMostSettled = 31;
  static constexpr size_t kCrowded = 64;
  static constexpr double kDepthWeight = 1;

  virtual ~CornerGraph() = default;
  [[nodiscard]] virtual size_t size() const = 0;
  [[nodiscard]] virtual Cell cell(uint32_t node) const = 0;
  virtual void list_arcs(uint32_t node, std::vector<Arc>& arcs) const = 0;
  /// The directions in which no shortest route goes on, if it may have come from any of `steps_back`.
  [[nodiscard]] virtual uint16_t wasteful_steps(uint32_t node, uint16_t steps_back) const = 0;

  [[nodiscard]] auto onward(uint32_t node, const Arc& way_back) const {
    return [wasteful = wasteful_steps(node, way_back.first_steps)](const Arc& arc) {
      return (arc.first_steps & wasteful) == 0;
    };
  }
};

/// A contraction hierarchy over such a graph. Nodes are numbered by rank. Between any two there is a shortest path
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

  /// Every number is in range, and shortcuts unpack into earlier edges, so that every loop ends.
  [[nodiscard]] bool fits(const Grid& grid, size_t nodes) const;

  /// Adds the corners strictly between the ends of an edge.
  void unpack(uint32_t edge, bool upward, std::vector<Cell>& corners) const {
    const auto& [to_lower, to_upper, middle] = halves[edge];
    if (to_lower == kAbsent) return;
    unpack(upward ? to_lower : to_upper, false, corners);
    corners.push_back(middle);
    unpack(upward ? to_upper : to_lower, true, corners);
  }

  Table<uint32_t> rank_of_corner;
  Table<Cell> cell_of_rank;
  /// By rank, where a node's upward edges begin.
  Table<uint32_t> first_edge;
  Table<Edge> edges;
  Table<Halves> halves;

  void each(auto visit) { visit(rank_of_corner), visit(cell_of_rank), visit(first_edge), visit(edges), visit(halves); }
};

Hierarchy contract(const CornerGraph& graph, const Preparation& preparation);

}  // namespace gridpath
