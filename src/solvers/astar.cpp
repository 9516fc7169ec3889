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
    const auto run = [&](const auto& steps, auto& open, const auto& estimate) {
      auto expander = workspace_.expander(steps, setup_.consistent, setup_.reopen);
      with_observer(query, trace, scale.unit, [&](auto& observer) {
        BestFirst search(expander, open, estimate, observer);
        search.solve(
            expander.plant(query.start), [&](Node node) { return goals.contains(Cell(node)); }, solution);
      });
    };

    // First-in ties would put each child at the bottom of the buckets' stack, which is slow.
    const bool monotone = setup_.consistent && (setup_.ties == Ties::kDeep || setup_.heuristic == Heuristic::kZero);
    const bool plain_estimate = !setup_.landmarks && norm.is_linear() && !query.has_goal_set();
    if (monotone && pricing.is_whole() && (plain_estimate || setup_.heuristic == Heuristic::kZero)) {
      pricing.with_fastest_steps([&]<class Steps>(const Steps& steps) {
        if constexpr (std::is_integral_v<typename Steps::Cost>) {
          BucketQueue& open = workspace_.monotone_queue<uint64_t>(setup_.ties);
          if (setup_.heuristic == Heuristic::kZero) return run(steps, open, ZeroEstimate<uint64_t>{});
          run(steps, open, LinearEstimate(norm, query.goals.front()));
        }
      });
      return;
    }
    pricing.with_steps([&]<class Steps>(const Steps& steps) {
      using Cost = typename Steps::Cost;
      setup_.with_estimate<Cost>(goals, scale, [&](const auto& estimate) {
        if (monotone) return run(steps, workspace_.monotone_queue<Cost>(setup_.ties), estimate);
        run(steps, workspace_.heap(setup_.ties, setup_.g_weight, setup_.h_weight), estimate);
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
