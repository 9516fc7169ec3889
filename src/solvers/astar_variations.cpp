// astar, dijkstra (h = 0) and greedy (f = h) on a plain grid. The algorithm itself is in search/astar.hpp. Each
// variation here does the same with cheaper bookkeeping, where the map and the settings allow it.

#include "search/best_first.hpp"
#include "search/grid_workspace.hpp"
#include "solvers/cell_search.hpp"
#include "solvers/weighting.hpp"

namespace gridpath {
namespace {

struct WeightedSearch : Weighting {
  WeightedSearch(const SolverSetup& setup, const Preparation& preparation, Priority priority)
      : Weighting(setup, preparation, priority), pricing(setup.grid, setup.rules) {}

  bool follow_edit(Cell cell) {
    pricing.follow_edit(cell);
    return Weighting::follow_edit(cell);
  }

  /// Whether h for this leg is a `LinearEstimate`.
  [[nodiscard]] bool is_linear(const Leg& leg) const {
    return !landmarks && heuristic != Heuristic::kEuclidean && !leg.has_goal_set();
  }

  /// Calls `run` with the estimate that serves any heuristic and any goal set.
  template <class Cost, class Run>
  void with_estimate(const GoalSet& goals, const Scale& scale, Run run) const {
    const Rules& rules = pricing.rules();
    const GoalSetEstimate<Cost> distance(Norm(landmarks ? exact_heuristic(rules) : heuristic, rules, scale), goals);
    if (!landmarks) return run(distance);
    run([distance, bound = LandmarkBound<Cost>(*landmarks, goals, scale.unit)](Cell cell) {
      return std::max(bound(cell), distance(cell));
    });
  }

  Pricing pricing;
};

enum class Variation : uint8_t {
  /// A packed table of cells, fewer offers, and a ring of narrow bands of f in place of the heap.
  kBands,
  /// Where every cell costs the same and h is linear, f rises by one of six amounts, and six plain queues replace the
  /// bands.
  kLevels,
};

Variation choose_variation(const WeightedSearch& search, const Leg& leg) {
  const Pricing& pricing = search.pricing;
  // Levels would prefer a diagonal that costs 1 to going straight.
  const bool would_zigzag = pricing.scale().diagonal == pricing.scale().straight &&
                            (pricing.rules().diagonals() || search.ties == Ties::kDeep);
  if (!pricing.is_level() || would_zigzag) return Variation::kBands;
  return search.is_blind() || (search.consistent && search.is_linear(leg)) ? Variation::kLevels : Variation::kBands;
}

/// One leg, and the tuned ways to run it.
class TunedSearch {
 public:
  TunedSearch(const WeightedSearch& search, GridWorkspace<>& workspace, const Leg& leg, Solution& solution,
              Trace* trace)
      : search_(search),
        workspace_(workspace),
        leg_(leg),
        solution_(solution),
        trace_(trace),
        scale_(search.pricing.scale()),
        norm_(search.heuristic, search.pricing.rules(), scale_),
        goals_(leg, search.pricing.grid()) {}

  void by_bands() {
    search_.pricing.with_steps([&]<StepPrices Steps>(const Steps& true_steps) {
      using Cost = typename Steps::Cost;
      const Steps steps = true_steps.for_exact_ties(search_.pricing.grid().cheapest());
      auto cells = workspace_.expander(steps, search_.consistent, search_.reopen);
      // Where h is 0, no node is deeper than another, and the first in is the first out.
      if (search_.is_blind()) return run(cells, workspace_.bands(Ties::kDeep), ZeroEstimate<Cost>{});
      BandQueue& bands = workspace_.bands(search_.ties, search_.weights());
      if (!search_.is_linear(leg_)) {
        return search_.with_estimate<Cost>(goals_, scale_, [&](const auto& h) {
          // Beside these estimates an idle observer costs little, and spares compiling the search again.
          SearchObserver observer(leg_, trace_, scale_.unit);
          in_one_piece([&] { run(cells, bands, h, observer); });
        });
      }
      const double longer = steps.snapped(norm_.longer());
      const double shorter = steps.snapped(norm_.longer() + norm_.shorter()) - longer;
      run(cells, bands, LinearEstimateIn(static_cast<Cost>(longer), static_cast<Cost>(shorter), goal()));
    });
  }

  void by_levels() {
    if (search_.is_blind()) return run_levels<Ties::kFifo>(ZeroEstimate<uint64_t>{});
    const LinearEstimate h(norm_, goal());
    search_.ties == Ties::kDeep ? run_levels<Ties::kDeep>(h) : run_levels<Ties::kFifo>(h);
  }

 private:
  [[nodiscard]] Cell goal() const { return leg_.goals.front(); }

  /// The levels are the expander and the open list in one.
  template <Ties kTies>
  void run_levels(const auto& h) {
    auto levels = workspace_.level_expander<kTies>(norm_, h, leg_.start, goal());
    run(levels, levels, h);
  }

  void run(Expander auto& expander, auto& open, const auto& h) {
    with_observer(leg_, trace_, scale_.unit, [&](auto& observer) { run(expander, open, h, observer); });
  }

  void run(Expander auto& expander, auto& open, const auto& h, Observer auto& observer) {
    const auto is_goal = [&goals = goals_](Node node) { return goals.contains(cell_of(node)); };
    BestFirst(expander, open, h, observer).solve(expander.plant(leg_.start), is_goal, solution_);
  }

  const WeightedSearch& search_;
  GridWorkspace<>& workspace_;
  const Leg& leg_;
  Solution& solution_;
  Trace* trace_;
  Scale scale_;
  Norm norm_;
  GoalSet goals_;
};

class AstarSearcher final : public Searcher {
 public:
  explicit AstarSearcher(const WeightedSearch& search) : search_(search), workspace_(search.pricing) {}

  void warm() override { workspace_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    search_.describe(trace);
    TunedSearch tuned(search_, workspace_, leg, solution, trace);
    switch (choose_variation(search_, leg)) {
      case Variation::kBands: return tuned.by_bands();
      case Variation::kLevels: return tuned.by_levels();
    }
  }

 private:
  const WeightedSearch& search_;
  GridWorkspace<> workspace_;
};

}  // namespace

std::unique_ptr<PathSolver> make_grid_search(const SolverSetup& setup, const Preparation& preparation,
                                             Priority priority) {
  return std::make_unique<SolverOf<WeightedSearch, AstarSearcher>>(setup, preparation, priority);
}

}  // namespace gridpath
