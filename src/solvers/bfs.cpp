// Breadth-first search: the best-first loop with a first-in, first-out list, counting every step as 1.

#include "search/best_first.hpp"
#include "search/grid_expander.hpp"
#include "solvers/cell_search.hpp"

namespace gridpath {
namespace {

struct Bfs {
  explicit Bfs(const SolverSetup& setup)
      : grid(setup.grid), successors({{setup.rules.moves, 1, setup.rules.corners}, Flow::kForward, true, true}) {}
  static bool follow_edit(Cell /*cell*/) { return true; }

  const Grid& grid;
  SuccessorTable successors;
};

class BfsSearcher final : public Searcher {
 public:
  explicit BfsSearcher(const Bfs& bfs) : bfs_(bfs), nodes_(bfs.grid.index_count()) {}

  void warm() override { nodes_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    nodes_.reset(bfs_.grid.cells(), false);
    queue_.reset();
    if (trace != nullptr) trace->counts_steps = true;
    GridExpander expander(bfs_.grid, bfs_.successors, UnitSteps(), nodes_);
    const GoalSet goals(leg, bfs_.grid);
    with_observer(leg, trace, 1, [&](auto& observer) {
      BestFirst search(expander, queue_, ZeroEstimate<uint64_t>{}, observer);
      search.solve(
          expander.plant(leg.start), [&](Node node) { return goals.contains(cell_of(node)); }, solution);
    });
  }

 private:
  const Bfs& bfs_;
  CellTable<uint64_t> nodes_;
  FifoQueue queue_;
};

}  // namespace

std::unique_ptr<PathSolver> make_grid_bfs(const SolverSetup& setup) {
  return std::make_unique<SolverOf<Bfs, BfsSearcher>>(setup);
}

}  // namespace gridpath
