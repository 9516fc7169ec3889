#include "solvers/ch/corners/hierarchy.hpp"

#include "solvers/ch/contraction.hpp"
#include "solvers/index_file.hpp"

namespace gridpath {
namespace {

/// Numbers the nodes by rank, in the order in which they are added.
class Assembler {
 public:
  explicit Assembler(const CornerGraph& graph) : graph_(graph), ranks_(graph.size()) {}

  void add(uint32_t node, std::span<const CornerArc> arcs) {
    for (const CornerArc& arc : arcs) {
      edges_.push_back(
          {static_cast<uint64_t>(arc.length), arc.to, arc.first_steps, graph_.wasteful_steps(arc.to, arc.steps_back)});
      halves_.push_back(arc.middle == kAbsent
                            ? Hierarchy::Halves{kAbsent, kAbsent, {0, 0}}
                            : Hierarchy::Halves{edge_between(arc.middle, node), edge_between(arc.middle, arc.to),
                                                graph_.cell(arc.middle)});
    }
    ranks_[node] = static_cast<uint32_t>(cells_.size());
    cells_.push_back(graph_.cell(node));
    first_edge_.push_back(static_cast<uint32_t>(edges_.size()));
  }

  Hierarchy finish() {
    for (Hierarchy::Edge& edge : edges_) edge.upper = ranks_[edge.upper];
    return {Table(std::move(ranks_)), Table(std::move(cells_)), Table(std::move(first_edge_)), Table(std::move(edges_)),
            Table(std::move(halves_))};
  }

 private:
  [[nodiscard]] uint32_t edge_between(uint32_t lower, uint32_t upper) const {
    uint32_t edge = first_edge_[ranks_[lower]];
    while (edges_[edge].upper != upper) ++edge;
    return edge;
  }

  const CornerGraph& graph_;
  std::vector<uint32_t> ranks_;
  std::vector<Cell> cells_;
  std::vector<uint32_t> first_edge_{0};
  /// Until the end, `upper` is a corner's number and no rank.
  std::vector<Hierarchy::Edge> edges_;
  std::vector<Hierarchy::Halves> halves_;
};

}  // namespace

bool Hierarchy::fits(const Grid& grid, size_t nodes) const {
  if (rank_of_corner.size() != nodes || cell_of_rank.size() != nodes || halves.size() != edges.size() ||
      !is_partition(first_edge, nodes, edges.size()))
    return false;
  const auto on_map = [&](Cell cell) { return grid.contains(cell.row(), cell.col()); };
  bool sound = true;
  for (uint32_t node = 0; node < nodes; ++node) {
    sound &= rank_of_corner[node] < nodes && on_map(cell_of_rank[node]);
    for (uint32_t at = first_edge[node]; at < first_edge[node + 1]; ++at) {
      const auto& [to_lower, to_upper, middle] = halves[at];
      sound &= edges[at].upper < nodes && edges[at].length < uint64_t{1} << 62;
      sound &= to_lower == kAbsent || (to_lower < at && to_upper < at && on_map(middle));
    }
  }
  return sound;
}

Hierarchy contract(const CornerGraph& graph, const Preparation& preparation) {
  Contraction contraction(graph, preparation);
  Assembler assembler(graph);
  const auto add = [&](uint32_t node, std::span<const CornerArc> arcs) { assembler.add(node, arcs); };
  // The work to come goes with the cube of the degree. A small graph is always finished.
  constexpr double kSmall = 2000;
  const double most_work = preparation.most_work_per_corner * (static_cast<double>(graph.size()) + kSmall);
  const auto is_too_dense = [&](size_t nodes, size_t arcs) {
    const double degree = static_cast<double>(arcs) / static_cast<double>(nodes);
    return static_cast<double>(arcs) * degree * degree > most_work;
  };
  for (const uint32_t node : contraction.run(is_too_dense, add)) add(node, contraction.arcs(node));
  return assembler.finish();
}

}  // namespace gridpath
