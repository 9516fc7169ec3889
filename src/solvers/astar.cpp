// A* (Hart, Nilsson and Raphael, 1968), with Dijkstra as its case h = 0 and greedy search as its case f = h.

#include "search/best_first.hpp"
#include "solvers/factories.hpp"
#include "solvers/weighted_search.hpp"

namespace gridpath {
namespace {

class AstarSearcher final : public Searcher {
 public:
  explicit AstarSearcher(const WeightedSearch& setup) : setup_(setup), workspace_(setup.pricing) {}

  void warm() override { workspace_.warm(); }

  void solve(const Query& query, Solution& solution, Trace* trace) override {
    const Pricing& pricing = setup_.pricing;
    const Scale scale = pricing.scale();
    const Norm norm(setup_.heuristic, pricing.rules(), scale);
    const GoalSet goals(query);
    const auto search = [&](auto& expander, auto& open, const auto& estimate) {
      with_observer(query, trace, scale.unit, [&](auto& observer) {
        const auto is_goal = [&](Node node) { return goals.contains(Cell(node)); };
        BestFirst(expander, open, estimate, observer).solve(expander.plant(query.start), is_goal, solution);
      });
    };
    const bool blind = setup_.heuristic == Heuristic::kZero;
    const bool deep = setup_.ties == Ties::kDeep && !blind;
    const bool linear = setup_.consistent && !setup_.landmarks && norm.is_linear() && !query.has_goal_set();
    const Cell goal = query.goals.front();

    // A level serves its latest node first, which would prefer a diagonal that costs 1 to going straight.
    const bool would_zigzag = deep && scale.diagonal == scale.straight;
    if (pricing.is_level() && (blind || (linear && !would_zigzag))) {
      const auto by_levels = [&](auto expander, const auto& estimate) { search(expander, expander, estimate); };
      const ZeroEstimate<uint64_t> zero;
      const LinearEstimate estimate(norm, goal);
      if (blind) return by_levels(workspace_.level_expander<Ties::kFifo>(norm, zero), zero);
      if (deep) return by_levels(workspace_.level_expander<Ties::kDeep>(norm, estimate, query.start, goal), estimate);
      return by_levels(workspace_.level_expander<Ties::kFifo>(norm, estimate, query.start, goal), estimate);
    }
    pricing.with_steps([&]<class Steps>(const Steps& steps) {
      using Cost = typename Steps::Cost;
      auto expander = workspace_.expander(steps, setup_.consistent, setup_.reopen);
      if constexpr (std::is_integral_v<Cost>) {
        if (blind) return search(expander, workspace_.monotone_queue<Cost>(Ties::kFifo), ZeroEstimate<Cost>{});
        if (linear && deep)
          return search(expander, workspace_.monotone_queue<Cost>(Ties::kDeep), LinearEstimate(norm, goal));
      }
      setup_.with_estimate<Cost>(goals, scale, [&](const auto& estimate) {
        // First-in ties would put each child at the bottom of the buckets' stack, which is slow.
        if (setup_.consistent && deep) return search(expander, workspace_.monotone_queue<Cost>(Ties::kDeep), estimate);
        search(expander, workspace_.heap(setup_.ties, setup_.g_weight, setup_.h_weight), estimate);
      });
    });
  }

 private:
  const WeightedSearch& setup_;
  GridWorkspace<> workspace_;
};

using AstarSolver = SolverOf<WeightedSearch, AstarSearcher>;

}  // namespace

std::unique_ptr<PathSolver> make_astar(const Problem& problem, const Preparation& preparation) {
  if (problem.rules.turn_cost > 0) return make_turning_search(problem, preparation);
  return std::make_unique<AstarSolver>(problem, preparation, 1);
}

std::unique_ptr<PathSolver> make_dijkstra(const Problem& problem, const Preparation& preparation) {
  return make_astar({problem.grid, problem.rules, {Heuristic::kZero, 1, Ties::kFifo, false}}, preparation);
}

std::unique_ptr<PathSolver> make_greedy(const Problem& problem, const Preparation& preparation) {
  return std::make_unique<AstarSolver>(problem, preparation, 0);
}

}  // namespace gridpath
