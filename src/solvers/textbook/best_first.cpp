// BFS, Dijkstra, greedy and A* just as search/astar.hpp has them, for whoever says how they are to break ties.

#include "search/counting_observer.hpp"
#include "solvers/cell_search.hpp"
#include "solvers/textbook/cell_graph.hpp"

namespace gridpath {
namespace {

class TextbookSearcher final : public Searcher {
 public:
  explicit TextbookSearcher(const Textbook& search)
      : search_(search), heuristic_(search.world, search), nodes_(search.world.grid().index_count()) {}

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    search_.describe(trace);
    if (trace != nullptr) trace->counts_steps = search_.counts_steps;
    CellGraph graph(search_, heuristic_, leg);
    SearchObserver observer(leg, trace, 1, search_.world.geometry());
    nodes_.reset(search_.reopen);
    open_.reset(search_.ties, search_.weights());
    Node last{};
    struct Remembering : CellGraph {
      bool is_goal(Node node) { return CellGraph::is_goal(latest = node); }
      Node& latest;
    } searched{graph, last};
    solution.ending = astar(searched, std::array{Root<double>{graph.node(leg.start)}}, nodes_, open_,
                            CountingObserver(graph, nodes_, observer, solution.counts));
    if (solution.ending != Ending::kExhausted)
      solution.route = graph.route(nodes_.way_to(solution.ending == Ending::kFound ? last : observer.closest()));
  }

 private:
  const Textbook& search_;
  WorldHeuristic heuristic_;
  NodeTable<double> nodes_;
  HeapQueue open_;
};

}  // namespace

std::unique_ptr<PathSolver> make_textbook_search(const SolverSetup& setup, const Preparation& preparation,
                                                 Priority priority) {
  return std::make_unique<SolverOf<Textbook, TextbookSearcher>>(setup, preparation, priority);
}

}  // namespace gridpath
