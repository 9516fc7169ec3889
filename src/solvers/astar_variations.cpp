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
  /// A packed table of cells, fewer offers, and a binary heap, which takes f in any order.
  kHeap,
  /// Where f is a whole number that never falls, a ring of buckets replaces the heap.
  kBuckets,
  /// Where every cell also costs the same, f rises by one of six amounts, and six plain queues replace the buckets.
  kLevels,
};

Variation choose_variation(const WeightedSearch& search, const Query& query) {
  const Pricing& pricing = search.pricing;
  if (pricing.rules().turn_cost > 0) return Variation::kPlain;
  if (!pricing.is_whole()) return Variation::kHeap;
  if (search.is_blind()) return pricing.is_level() ? Variation::kLevels : Variation::kBuckets;
  if (!search.consistent) return Variation::kHeap;
  const bool deep = search.ties == Ties::kDeep;
  // A level serves its latest node first, which would prefer a diagonal that costs 1 to going straight.
  const bool would_zigzag = deep && pricing.scale().diagonal == pricing.scale().straight;
  if (pricing.is_level() && search.is_linear(query) && !would_zigzag) return Variation::kLevels;
  // First-in ties would put each child at the bottom of the buckets' stack, which is slow.
  return deep ? Variation::kBuckets : Variation::kHeap;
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
        goals_(query) {}

  void by_heap() {
    search_.pricing.with_steps([&]<StepPrices Steps>(const Steps& steps) {
      auto cells = workspace_.expander(steps, search_.consistent, search_.reopen);
      HeapQueue& heap = workspace_.heap(search_.ties, search_.g_weight, search_.h_weight);
      search_.with_estimate<typename Steps::Cost>(goals_, scale_, [&](const auto& h) { run(cells, heap, h); });
    });
  }

  void by_buckets() {
    auto cells = workspace_.expander(search_.pricing.whole_steps(), search_.consistent, search_.reopen);
    BucketQueue& buckets = workspace_.monotone_queue<uint64_t>(search_.is_blind() ? Ties::kFifo : Ties::kDeep);
    if (search_.is_blind()) return run(cells, buckets, ZeroEstimate<uint64_t>{});
    if (search_.is_linear(query_)) return run(cells, buckets, LinearEstimate(norm_, goal()));
    search_.with_estimate<uint64_t>(goals_, scale_, [&](const auto& h) { run(cells, buckets, h); });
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
    with_observer(query_, trace_, scale_.unit, [&](auto& observer) {
      const auto is_goal = [&goals = goals_](Node node) { return goals.contains(cell_of(node)); };
      BestFirst(expander, open, h, observer).solve(expander.plant(query_.start), is_goal, solution_);
    });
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
      case Variation::kHeap: return tuned.by_heap();
      case Variation::kBuckets: return tuned.by_buckets();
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
