// BFS, Dijkstra, greedy and A* for any world, and for turn costs.

#include "search/best_first.hpp"
#include "search/world_workspace.hpp"
#include "solvers/cell_search.hpp"
#include "solvers/world/turning_search.hpp"

namespace gridpath {
namespace {

using Order = WorldWorkspace::Order;

void search_world(const World& world, WorldExpander cells, auto& open, const auto& h, const GoalSet& goals,
                  const Leg& leg, Solution& solution, Trace* trace) {
  SearchObserver observer(leg, trace, 1, world.geometry());
  const auto is_goal = [&](Node node) { return goals.contains(cell_of(node)); };
  in_one_piece([&] { BestFirst(cells, open, h, observer).solve(cells.plant(leg.start), is_goal, solution); });
}

struct WorldSearch : Weighting {
  WorldSearch(const SolverSetup& setup, const Preparation& preparation, Priority priority)
      : Weighting(setup, preparation, priority), world(setup.world) {}

  const World& world;
};

class WorldSearcher final : public Searcher {
 public:
  explicit WorldSearcher(const WorldSearch& search)
      : search_(search), workspace_(search.world), heuristic_(search.world, search) {}

  void warm() override { workspace_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    search_.describe(trace);
    const GoalSet goals(leg, search_.world);
    const Rounding rounding(search_.world.cheapest_paid_step());
    heuristic_.aim(goals, rounding);
    const Order order = search_.consistent ? Order::kAtLeastCost : Order::kByCost;
    // Where h is 0, no node is deeper than another, and the first in is the first out.
    BandQueue& open = workspace_.bands(search_.is_blind() ? Ties::kDeep : search_.ties, search_.weights());
    search_world(search_.world, workspace_.expander(order, rounding, search_.reopen), open, std::ref(heuristic_), goals,
                 leg, solution, trace);
  }

 private:
  const WorldSearch& search_;
  WorldWorkspace workspace_;
  WorldHeuristic heuristic_;
};

class TurningSearcher final : public Searcher {
 public:
  explicit TurningSearcher(const WorldSearch& search) : turning_(search.world, search) {}
  void solve(const Leg& leg, Solution& solution, Trace* trace) override { turning_.solve(leg, solution, trace); }

 private:
  TurningSearch turning_;
};

struct WorldBfs {
  explicit WorldBfs(const SolverSetup& setup) : world(setup.world) {}
  static bool follow_edit(Cell /*cell*/) { return true; }

  const World& world;
};

class WorldBfsSearcher final : public Searcher {
 public:
  explicit WorldBfsSearcher(const WorldBfs& bfs) : world_(bfs.world), workspace_(bfs.world) {}

  void warm() override { workspace_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    WorldExpander cells = workspace_.expander(Order::kAny, {});
    cells.count_steps();
    if (trace != nullptr) trace->counts_steps = true;
    queue_.reset();
    search_world(world_, cells, queue_, ZeroEstimate<double>{}, GoalSet(leg, world_), leg, solution, trace);
  }

 private:
  const World& world_;
  WorldWorkspace workspace_;
  FifoQueue queue_;
};

}  // namespace

std::unique_ptr<PathSolver> make_world_search(const SolverSetup& setup, const Preparation& preparation,
                                              Priority priority) {
  if (priority == Priority::kSteps) return std::make_unique<SolverOf<WorldBfs, WorldBfsSearcher>>(setup);
  if (setup.rules.turn_cost > 0)
    return std::make_unique<SolverOf<WorldSearch, TurningSearcher>>(setup, preparation, priority);
  return std::make_unique<SolverOf<WorldSearch, WorldSearcher>>(setup, preparation, priority);
}

}  // namespace gridpath
