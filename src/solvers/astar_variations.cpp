// astar, dijkstra (h = 0) and greedy (f = h) on a square grid. The algorithm itself is in search/astar.hpp. Each
// variation here does the same with cheaper bookkeeping, where the map and the settings allow it.

#include "search/best_first.hpp"
#include "solvers/factories.hpp"
#include "solvers/turning_search.hpp"

namespace gridpath {
namespace {

/// From the most general to the fastest.
enum class Variation : uint8_t {
  /// `astar` itself, for a graph that is not the bare grid: cells with headings.
  kPlain,
  /// A packed table of cells, fewer offers, and a ring of narrow bands of f in place of the heap.
  kBands,
  /// Where every cell costs the same and h is linear, f rises by one of six amounts, and six plain queues replace the
  /// bands.
  kLevels,
};

Variation choose_variation(const WeightedSearch& search, const Query& query) {
  const Pricing& pricing = search.pricing;
  if (pricing.rules().turn_cost > 0) return Variation::kPlain;
  if (!pricing.is_level()) return Variation::kBands;
  if (search.is_blind()) return Variation::kLevels;
  // A level serves its latest node first, which would prefer a diagonal that costs 1 to going straight.
  const bool would_zigzag = search.ties == Ties::kDeep && pricing.scale().diagonal == pricing.scale().straight;
  return search.consistent && search.is_linear(query) && !would_zigzag ? Variation::kLevels : Variation::kBands;
}

/// One query, and the tuned ways to run it.
class TunedSearch {
 public:
  TunedSearch(const WeightedSearch& search, GridWorkspace<>& workspace, const Query& query, Solution& solution,
              Trace* trace)
      : search_(search),
        workspace_(workspace),
        query_(query),
        solution_(solution),
        trace_(trace),
        scale_(search.pricing.scale()),
        norm_(search.heuristic, search.pricing.rules(), scale_),
        goals_(query, search.pricing.grid()) {}

  void by_bands() {
    search_.pricing.with_steps([&]<StepPrices Steps>(const Steps& true_steps) {
      using Cost = typename Steps::Cost;
      const Steps steps = true_steps.for_exact_ties(search_.pricing.grid().cheapest());
      auto cells = workspace_.expander(steps, search_.consistent, search_.reopen);
      // Where h is 0, no node is deeper than another, and the first in is the first out.
      if (search_.is_blind()) return run(cells, workspace_.bands(Ties::kDeep), ZeroEstimate<Cost>{});
      BandQueue& bands = workspace_.bands(search_.ties, {search_.g_weight, search_.h_weight});
      if (!search_.is_linear(query_)) {
        return search_.with_estimate<Cost>(goals_, scale_, [&](const auto& h) {
          // Beside these estimates an idle watcher costs little, and spares compiling the search again.
          Watcher watcher(query_, trace_, scale_.unit);
          in_one_piece([&] { run(cells, bands, h, watcher); });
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
  [[nodiscard]] Cell goal() const { return query_.goals.front(); }

  /// The levels are the expander and the open list in one.
  template <Ties kTies>
  void run_levels(const auto& h) {
    auto levels = workspace_.level_expander<kTies>(norm_, h, query_.start, goal());
    run(levels, levels, h);
  }

  void run(Expander auto& expander, auto& open, const auto& h) {
    with_observer(query_, trace_, scale_.unit, [&](auto& observer) { run(expander, open, h, observer); });
  }

  void run(Expander auto& expander, auto& open, const auto& h, Observer auto& observer) {
    const auto is_goal = [&goals = goals_](Node node) { return goals.contains(cell_of(node)); };
    BestFirst(expander, open, h, observer).solve(expander.plant(query_.start), is_goal, solution_);
  }

  const WeightedSearch& search_;
  GridWorkspace<>& workspace_;
  const Query& query_;
  Solution& solution_;
  Trace* trace_;
  Scale scale_;
  Norm norm_;
  GoalSet goals_;
};

class AstarSearcher final : public Searcher {
 public:
  explicit AstarSearcher(const WeightedSearch& search) : search_(search), workspace_(search.pricing) {}

  void warm() override {
    if (search_.pricing.rules().turn_cost == 0) workspace_.warm();
  }

  void solve(const Query& query, Solution& solution, Trace* trace) override {
    TunedSearch tuned(search_, workspace_, query, solution, trace);
    switch (choose_variation(search_, query)) {
      case Variation::kPlain: return (turning_ ? *turning_ : turning_.emplace(search_)).solve(query, solution, trace);
      case Variation::kBands: return tuned.by_bands();
      case Variation::kLevels: return tuned.by_levels();
    }
  }

 private:
  const WeightedSearch& search_;
  GridWorkspace<> workspace_;
  std::optional<TurningSearch> turning_;
};

using AstarSolver = SolverOf<WeightedSearch, AstarSearcher>;

}  // namespace

std::unique_ptr<PathSolver> make_astar(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<AstarSolver>(setup, preparation, 1);
}

std::unique_ptr<PathSolver> make_dijkstra(const SolverSetup& setup, const Preparation& preparation) {
  return make_astar(setup.with({Heuristic::kZero, 1, Ties::kFifo, false}), preparation);
}

std::unique_ptr<PathSolver> make_greedy(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<AstarSolver>(setup, preparation, 0);
}

}  // namespace gridpath
