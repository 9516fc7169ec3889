// Depth-first search, and IDA* (Korf, 1985), which is that search again and again, each time up to a higher f.
//
// Both keep a stack of the nodes still to try. A node's successors go onto it last first, so that they come off in
// order, as in a function that calls itself.

#include "search/node_table.hpp"
#include "solvers/factories.hpp"
#include "solvers/textbook/cell_graph.hpp"
#include "support/interruption.hpp"

namespace gridpath {
namespace {

class DepthFirst : public Searcher {
 public:
  explicit DepthFirst(const Textbook& search)
      : search_(search), heuristic_(search.world, search), visited_(search.world.grid().index_count()) {}

 protected:
  /// Tries each way that `admits(node, g)`, both as it goes onto the stack and as it comes off. `enters(node, g)` hears
  /// of each that is then taken, before `path_` has it.
  template <class Admits, class Enters>
  Ending descend(const CellGraph& graph, Node start, SearchObserver& observer, Counts& counts, Admits admits,
                 Enters enters) {
    const auto push = [&](Entry entry) {
      stack_.push_back(entry);
      counts.max_open = std::max<uint64_t>(counts.max_open, stack_.size());
      ++counts.generated;
      observer.opened(graph.cell(entry.node), entry.g, graph.estimate(entry.node));
    };
    stack_.clear();
    push({start, 0, 0});
    std::vector<Entry> successors;
    while (!stack_.empty()) {
      const Entry entry = stack_.back();
      stack_.pop_back();
      back_up_to(entry.depth);
      if (!admits(entry.node, entry.g)) continue;
      enters(entry.node, entry.g);
      path_.push_back(entry.node);
      if (graph.is_goal(entry.node)) return Ending::kFound;
      if (!observer.may_expand(entry.node, graph.cell(entry.node), entry.g, graph.estimate(entry.node)))
        return Ending::kOutOfBudget;
      Interruption::poll_at(++counts.expanded);
      successors.clear();
      graph.for_each_successor(entry.node, [&](Node next, double step) {
        if (admits(next, entry.g + step)) successors.push_back({next, entry.depth + 1, entry.g + step});
      });
      std::for_each(successors.rbegin(), successors.rend(), push);
    }
    return Ending::kExhausted;
  }

  /// In `visited_`, a node is closed once the search has backed out of it.
  void back_up_to(size_t depth) {
    for (; path_.size() > depth; path_.pop_back()) visited_.close(path_.back());
  }
  [[nodiscard]] Node parent() const { return path_.empty() ? kNoNode : path_.back(); }

  void start_afresh() {
    path_.clear();
    visited_.reset();
  }

  // NOLINTBEGIN(readability-identifier-naming): they are private to the two searches.
  const Textbook& search_;
  WorldHeuristic heuristic_;
  NodeTable<double> visited_;
  /// From the start to the node in hand.
  std::vector<Node> path_;
  // NOLINTEND(readability-identifier-naming)

 private:
  struct Entry {
    Node node;
    uint32_t depth;
    double g;
  };

  std::vector<Entry> stack_;
};

constexpr double kUnvisited = NodeTable<double>::kEndless;

class DfsSearcher final : public DepthFirst {
 public:
  using DepthFirst::DepthFirst;

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    if (trace != nullptr) trace->is_stack = true;
    const CellGraph graph(search_, heuristic_, leg);
    SearchObserver observer(leg, trace, 1, search_.world.geometry());
    start_afresh();
    solution.ending = descend(
        graph, graph.node(leg.start), observer, solution.counts,
        [&](Node node, double /*g*/) { return visited_.g(node) == kUnvisited; },
        [&](Node node, double g) { visited_.reach(node, g, parent()); });
    if (solution.ending != Ending::kExhausted)
      solution.route = graph.route(solution.ending == Ending::kFound ? path_ : visited_.way_to(observer.closest()));
  }
};

/// A grid has exponentially many ways to each cell. So unless it is to `reopen`, this remembers the least g of each,
/// and follows no way that is dearer, nor one as cheap twice in an iteration.
class IdaSearcher final : public DepthFirst {
 public:
  explicit IdaSearcher(const Textbook& search) : DepthFirst(search), cheapest_(search.world.grid().index_count()) {}

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    if (trace != nullptr) trace->is_stack = true;
    const CellGraph graph(search_, heuristic_, leg);
    Leg limited = leg;
    if (!leg.budget.is_limited()) limited.budget.max_expanded = kMostIdaExpansions;
    SearchObserver observer(limited, trace, 1, search_.world.geometry());
    cheapest_.reset();
    const Node start = graph.node(leg.start);
    for (double next_limit = graph.estimate(start);
         next_limit < kUnreachable && solution.ending == Ending::kExhausted;) {
      const double limit = std::exchange(next_limit, kUnreachable);
      if (trace != nullptr) trace->begin_iteration(limit);
      start_afresh();
      const auto admits = [&](Node node, double g) {
        const bool is_on_path = visited_.g(node) != kUnvisited && !visited_.is_closed(node);
        if (search_.reopen ? is_on_path : g > cheapest_.g(node) || g >= visited_.g(node)) return false;
        const double f = g + graph.estimate(node);
        if (f > limit) next_limit = std::min(next_limit, f);
        return f <= limit;
      };
      solution.ending = descend(graph, start, observer, solution.counts, admits, [&](Node node, double g) {
        solution.counts.reopened += visited_.g(node) != kUnvisited ? 1 : 0;
        visited_.reach(node, g, parent());
        if (g < cheapest_.g(node)) cheapest_.reach(node, g, parent());
      });
    }
    if (solution.ending != Ending::kExhausted)
      solution.route = graph.route(solution.ending == Ending::kFound ? path_ : cheapest_.way_to(observer.closest()));
  }

 private:
  NodeTable<double> cheapest_;
};

}  // namespace

std::unique_ptr<PathSolver> make_dfs(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<Textbook, DfsSearcher>>(setup, preparation, Priority::kCostAndEstimate);
}

std::unique_ptr<PathSolver> make_ida(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<Textbook, IdaSearcher>>(setup, preparation, Priority::kCostAndEstimate);
}

}  // namespace gridpath
