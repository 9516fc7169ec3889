// A* over the corners of walls, in which a line only ever turns tight round one (after Oh and Leong, 2017). The goals
// are one more node, which any corner that sees one leads to.
#pragma once

#include "grid/cell_tree.hpp"
#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/waypoint_table.hpp"
#include "solvers/taut/corner_scanner.hpp"

namespace gridpath {

/// Lengths are whole numbers, with this many to a cell.
inline constexpr double kLineUnits = 0x1p32;
inline uint64_t in_line_units(double length) { return static_cast<int64_t>(length * kLineUnits); }

/// The nodes' notes are the `toward` of their corners.
using LineTable = WaypointTable<uint64_t, Direction>;
inline constexpr uint32_t kStartKey = 0;
inline constexpr uint32_t kGoalKey = 1;

/// The ends that a shortest line to a goal set can have. No line goes deep into the set.
std::vector<Corner> ends_of(const Leg& leg, const Grid& grid);

inline bool is_clear(const Grid& grid, Corner from, Corner to) {
  LineWalker walker(grid, from.cell, from.vertex());
  return walker.go_to(to.vertex()) && walker.enter(to.cell);
}

/// Gives a solution its line, without the points where that goes straight on, and the cells that it passes.
class LineWriter {
 public:
  LineWriter(const Grid& grid, Corner start, size_t corners, Solution& solution);
  void add(Vertex to);
  void end_at(Corner end);

 private:
  LineWalker walker_;
  std::vector<Waypoint>& line_;
};

/// `Graph::for_each_in(cone, key, visit)` and `for_each_around(start, visit)` call `visit(corner, its key)`, and
/// `may_see_end(key)` is false only where the corner sees none.
template <class Graph>
class LineExpander : public WaypointExpander<uint64_t, Direction> {
 public:
  LineExpander(const Grid& grid, Graph& graph, LineTable& nodes, std::span<const Corner> ends)
      : WaypointExpander(nodes), grid_(grid), graph_(graph), ends_(ends) {}

  [[nodiscard]] Corner corner(Node node) const { return {nodes()[node].cell, nodes()[node].note}; }
  [[nodiscard]] bool is_goal(Node node) const { return nodes()[node].key == kGoalKey; }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    const Corner own{here.cell, here.note};
    const Vertex at = own.vertex();
    const auto go_to = [&](Corner next, uint32_t key) {
      offer({here.g + in_line_units(length_between(at, next.vertex())), next.cell, node, key, next.toward, false},
            visit);
    };
    const bool is_start = here.parent == kNoNode;
    const Cone cone = Cone::after(is_start ? at : corner(here.parent).vertex(), own);
    for (const Corner end : is_start || graph_.may_see_end(here.key) ? ends_ : ends_.first(0)) {
      if (!is_start && !cone.has(end.vertex())) continue;
      const uint64_t g = here.g + in_line_units(length_between(at, end.vertex()));
      if (g >= shortest_ || !is_clear(grid_, own, end)) continue;
      shortest_ = g;
      go_to(end, kGoalKey);
      if (ends_.size() == 1) return;
    }
    is_start ? graph_.for_each_around(own, go_to) : graph_.for_each_in(cone, here.key, go_to);
  }

  /// A search that is out of budget ends beside a corner, at that cell's anchor.
  [[gnu::noinline]] void trace_route(Node last, Solution& solution) const {
    const std::vector<Node>& chain = nodes().chain_to(last);
    const Corner start = corner(chain.front());
    LineWriter writer(grid_, start, chain.size(), solution);
    for (const Node node : chain) writer.add(corner(node).vertex());
    writer.end_at({cell(last), start.toward});
  }

 private:
  const Grid& grid_;
  Graph& graph_;
  std::span<const Corner> ends_;
  uint64_t shortest_ = UINT64_MAX;
};

/// The straight-line distance to the nearest of some ends; where they are many, up to a cell and a half less.
class DistanceToEnds {
 public:
  DistanceToEnds(std::span<const Corner> ends, const Grid& grid);
  double operator()(Vertex from) const {
    if (many_) [[unlikely]]
      return to_many(from);
    double least = ends_.empty() ? 0 : HUGE_VAL;
    for (const Corner end : ends_) least = std::min(least, length_between(from, end.vertex()));
    return least;
  }

 private:
  [[nodiscard]] double to_many(Vertex from) const;

  std::span<const Corner> ends_;
  std::optional<CellTree> many_;
};

/// `estimate(key, vertex)` is h. The table has been reset.
template <class Graph, class H>
void search_line(const Grid& grid, Graph& graph, LineTable& nodes, BucketQueue& open, const H& estimate, const Leg& leg,
                 std::span<const Corner> ends, Solution& solution, Trace* trace) {
  open.reset(Ties::kDeep, in_line_units(std::max(grid.rows(), grid.cols()) / 2.0));
  LineExpander expander(grid, graph, nodes, ends);
  const Node root = expander.plant(kStartKey, leg.start, 0, leg.anchor);
  const auto h = [&](Node node, Cell cell) {
    return in_line_units(estimate(nodes[node].key, Vertex::of(cell, nodes[node].note)));
  };
  with_observer(leg, trace, grid.cheapest() / kLineUnits, [&](auto& observer) {
    BestFirst(expander, open, h, observer)
        .solve(
            root, [&](Node node) { return expander.is_goal(node); }, solution);
  });
}

}  // namespace gridpath
