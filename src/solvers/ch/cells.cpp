// `ch` on terrain and in worlds: every open cell is a node of a directed graph.

#include "search/pricing.hpp"
#include "solvers/ch/ch.hpp"
#include "solvers/ch/directed/search.hpp"
#include "solvers/index_file.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

class CellHierarchy {
 public:
  CellHierarchy(const SolverSetup& setup, const Preparation& preparation)
      : grid_(setup.grid), nodes_(grid_.index_count()) {
    number_cells();
    const auto pricing = Pricing::of(setup.world);
    if (pricing) unit_ = pricing->scale().unit;
    const auto fits = [&](const DirectedHierarchy& stored) { return stored.fits(cells_.size()); };
    hierarchy_ = load_or_build<DirectedHierarchy>("ch on terrain", setup, preparation.index, fits, [&] {
      return contract(pricing ? as_graph(*pricing) : as_graph(setup.world), preparation);
    });
  }

  [[nodiscard]] const DirectedHierarchy& hierarchy() const { return hierarchy_; }
  [[nodiscard]] uint32_t node(Cell cell) const { return nodes_[grid_.index(cell)]; }
  [[nodiscard]] Cell cell(uint32_t node) const { return cells_[node]; }
  [[nodiscard]] double unit() const { return unit_; }

 private:
  /// Square by square, so that neighbours are near each other in memory.
  void number_cells() {
    constexpr int kSquare = 32;
    cells_.reserve(grid_.open_cells());
    for (int top = 0; top < grid_.rows(); top += kSquare) {
      for (int left = 0; left < grid_.cols(); left += kSquare) {
        for (int at = 0; at < kSquare * kSquare; ++at) {
          const int row = top + at / kSquare;
          const int col = left + at % kSquare;
          if (!grid_.contains(row, col) || !grid_.open(row, col)) continue;
          nodes_[grid_.index(row, col)] = static_cast<uint32_t>(cells_.size());
          cells_.emplace_back(row, col);
        }
      }
    }
  }

  [[nodiscard]] DirectedGraph as_graph(const Pricing& pricing) const {
    DirectedGraph graph{cells_.size()};
    pricing.with_steps([&](const auto& true_steps) {
      graph.list_arcs = [this, rules = pricing.rules(), steps = true_steps.for_exact_ties(grid_.cheapest())](
                            uint32_t node, std::vector<DirectedArc>& arcs) {
        const size_t here = grid_.index(cells_[node]);
        for (const Direction direction : DirectionsIn(rules.legal_moves(grid_.neighbours()[here]))) {
          const size_t next = here + grid_.offset(direction);
          arcs.push_back(DirectedArc::plain(nodes_[next], static_cast<double>(steps(next, direction)),
                                            static_cast<double>(steps(here, direction))));
        }
      };
    });
    return graph;
  }

  /// Of several steps between two cells, each way keeps the cheapest.
  [[nodiscard]] DirectedGraph as_graph(const World& world) const {
    return {cells_.size(), [this, &world, rounding = Rounding(world.cheapest_paid_step())](
                               uint32_t node, std::vector<DirectedArc>& arcs) {
              const ptrdiff_t first = std::ssize(arcs);
              for (const Flow flow : {Flow::kForward, Flow::kBackward}) {
                world.for_each_step(cells_[node], flow, [&](const World::Step& step) {
                  const double cost = rounding(step.cost);
                  const uint32_t to = nodes_[step.index];
                  if (to != node)
                    arcs.push_back(flow == Flow::kForward ? DirectedArc::plain(to, cost, kNoWay)
                                                          : DirectedArc::plain(to, kNoWay, cost));
                });
              }
              sort_all(std::span(arcs.begin() + first, arcs.end()),
                       [](const DirectedArc& one, const DirectedArc& other) { return one.to < other.to; });
              ptrdiff_t kept = first;
              for (const DirectedArc arc : std::span(arcs).subspan(first)) {
                if (kept > first && arcs[kept - 1].to == arc.to) {
                  arcs[kept - 1].take_if_shorter(arc);
                } else {
                  arcs[kept++] = arc;
                }
              }
              arcs.resize(kept);
            }};
  }

  const Grid& grid_;
  std::vector<uint32_t> nodes_;
  std::vector<Cell> cells_;
  double unit_ = 1;
  DirectedHierarchy hierarchy_;
};

class CellHierarchySearcher final : public Searcher {
 public:
  explicit CellHierarchySearcher(const CellHierarchy& cells) : cells_(cells), search_(cells.hierarchy()) {}

  void warm() override { search_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const auto record = [&](uint32_t rank, double g) {
      const Cell cell = cells_.cell(cells_.hierarchy().node_of_rank[rank]);
      const Trace::Scores scores{g * cells_.unit(), 0};
      trace->add_opening(cell, scores);
      trace->add_expansion(cell, scores);
    };
    const std::span way = search_.find(cells_.node(leg.start), cells_.node(leg.goals.front()), solution.counts,
                                       trace != nullptr ? ExpansionObserver(record) : nullptr);
    if (!way.empty()) solution.ending = Ending::kFound;
    for (const uint32_t node : way) solution.route.push_back(cells_.cell(node));
  }

 private:
  const CellHierarchy& cells_;
  DirectedSearch search_;
};

}  // namespace

std::unique_ptr<PathSolver> make_cell_ch(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<CellHierarchy, CellHierarchySearcher>>(setup, preparation);
}

}  // namespace gridpath
