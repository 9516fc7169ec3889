#include "solvers/ch/corners/hierarchy.hpp"

#include "solvers/ch/contraction.hpp"

namespace gridpath {
namespace {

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
  uint8_t first_steps;
  uint8_t steps_back;
};

struct CornerGraph {
  using Arc = CornerArc;
  static constexpr int kMostSettled = 31;
  static constexpr size_t kCrowded = 64;
  static constexpr double kDepthWeight = 1;

  [[nodiscard]] size_t size() const { return subgoals.corners().size(); }

  void list_arcs(uint32_t node, std::vector<Arc>& arcs) const {
    const Cell cell = subgoals.corners()[node];
    subgoals.for_each_neighbour(cell, [&](Cell other) {
      arcs.push_back({static_cast<double>(subgoals.lengths().between(cell, other)), subgoals.corners().number(other),
                      kAbsent, Subgoals::first_steps(cell, other), Subgoals::first_steps(other, cell)});
    });
  }

  [[nodiscard]] auto onward(uint32_t node, const Arc& way_back) const {
    return [wasteful = subgoals.wasteful_steps(subgoals.corners()[node], way_back.first_steps)](const Arc& arc) {
      return (arc.first_steps & wasteful) == 0;
    };
  }

  const Subgoals& subgoals;
};

/// Numbers the nodes by rank, in the order in which they are added.
class Assembler {
 public:
  explicit Assembler(const Subgoals& subgoals) : subgoals_(subgoals), ranks_(subgoals.corners().size()) {}

  void add(uint32_t node, std::span<const CornerArc> arcs) {
    const CornerCells& corners = subgoals_.corners();
    for (const CornerArc& arc : arcs) {
      edges_.push_back({static_cast<uint64_t>(arc.length), arc.to, arc.first_steps,
                        subgoals_.wasteful_steps(corners[arc.to], arc.steps_back)});
      halves_.push_back(arc.middle == kAbsent
                            ? Hierarchy::Halves{kAbsent, kAbsent, {0, 0}}
                            : Hierarchy::Halves{edge_between(arc.middle, node), edge_between(arc.middle, arc.to),
                                                corners[arc.middle]});
    }
    ranks_[node] = static_cast<uint32_t>(cells_.size());
    cells_.push_back(corners[node]);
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

  const Subgoals& subgoals_;
  std::vector<uint32_t> ranks_;
  std::vector<Cell> cells_;
  std::vector<uint32_t> first_edge_{0};
  /// Until the end, `upper` is a corner's number and no rank.
  std::vector<Hierarchy::Edge> edges_;
  std::vector<Hierarchy::Halves> halves_;
};

}  // namespace

Hierarchy contract(const Subgoals& subgoals, const Preparation& preparation) {
  const CornerGraph graph{subgoals};
  Contraction contraction(graph, preparation);
  Assembler assembler(subgoals);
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
