// Starts with an optimal solver that prepares nothing, and times it. Once the queries have cost as much as a better one
// would take to prepare, that one is prepared, and takes over if it is quicker on some of those queries. A preparation
// that outlasts its allowance is given up until the queries have cost more. So time lost stays in proportion to time
// needed, on any kind of map.

#include "solvers/auto/ledger.hpp"
#include "solvers/ch/ch.hpp"
#include "solvers/factories.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "solvers/registry.hpp"

namespace gridpath {
namespace {

/// From the least preparation to the most.
enum Algorithm : uint8_t { kAstar, kBidirectional, kJps, kJpsPlus, kLandmarks, kCh };
constexpr std::array kMostPreparedFirst{kCh, kLandmarks, kJpsPlus, kJps, kBidirectional, kAstar};

SolverChoice choice_for(Algorithm algorithm, const Rules& rules) {
  constexpr std::array kNames{"astar", "bidirectional", "jps", "jps-plus", "astar", "ch"};
  std::vector<Notice> no_warnings;
  const SolverInfo* solver = &find_solver(kNames[algorithm]);
  const auto heuristic = algorithm == kLandmarks ? std::optional(Heuristic::kLandmarks) : std::nullopt;
  return resolve({solver, {heuristic, {}, {}, {}}}, rules, no_warnings);
}

/// Roughly the microseconds that preparing takes on an easy map; infinite where it would take gigabytes.
double guess_price(Algorithm algorithm, const World& world, size_t corner_count, unsigned threads) {
  const Grid& grid = world.grid();
  const auto cells = static_cast<double>(grid.cells());
  const double shared_cells = static_cast<double>(grid.open_cells()) / threads;
  const auto corners = static_cast<double>(corner_count);
  const double start_up = 100 + 0.004 * cells;
  switch (algorithm) {
    case kJpsPlus: return start_up + 0.3 * corners;
    case kLandmarks:
      return cells > 0x1p24 ? kUnreachable : 8 * start_up + (world.is_uniform() ? 0.3 : 1) * shared_cells;
    case kCh:
      if (world.is_uniform()) return guess_corner_ch_us(grid, corner_count, threads);
      return cells > 0x1p21 ? kUnreachable : 8 * start_up + 60 * shared_cells;
    default: return start_up;
  }
}

/// Roughly the microseconds that a solver takes for each step of a route, at its best.
double guess_pace(Algorithm algorithm, const World& world) {
  constexpr std::array kPaces{0.1, 0.2, 0.02, 0.015, 0.25, 0.025};
  return kPaces[algorithm == kCh && !world.is_uniform() ? kLandmarks : algorithm];
}

/// Terrain makes the estimates fall short, so a search spreads out, and two half as wide cover less. They take twice
/// the memory.
bool suits_both_ends(const Grid& grid) { return grid.usual_cost() > 1.02 * grid.cheapest() && grid.cells() <= 1 << 24; }

struct OutOfTime : std::exception {};

class AutoSolver final : public PathSolver {
 public:
  AutoSolver(const SolverSetup& setup, const Preparation& preparation)
      : setup_(setup), needed_(features_of(setup.world)), queries_left_(preparation.expected_queries) {
    for (const Algorithm algorithm : kMostPreparedFirst)
      candidates_[algorithm].choice = choice_for(algorithm, setup.rules);
    // Beyond a grid alone, finding the components of a large map takes longer than most searches.
    knows_components_ = setup.world.joins_as_grid() || setup.grid.cells() <= 1 << 16;
    if (knows_components_) std::ignore = setup.components.get();
    // What is kept in an index is paid for once. On terrain, ch is too slow to prepare for that to be done unasked.
    const auto is_first = [&](Algorithm algorithm, const Track& track) {
      if (!can_take(algorithm, track)) return false;
      if (algorithm <= kJps) return algorithm != kBidirectional || suits_both_ends(setup.grid);
      const bool worth_keeping = algorithm == kLandmarks ? !can_take(kJps, track) : setup.world.is_uniform();
      return preparation.index != nullptr && &track == tracks_.data() && worth_keeping &&
             price(algorithm, 1) < kUnreachable;
    };
    for (Track& track : tracks_) {
      track.champion =
          *std::ranges::find_if(kMostPreparedFirst, [&](Algorithm algorithm) { return is_first(algorithm, track); });
      // These two are too close for a race between them to repay its time.
      track.beaten_at[kBidirectional] = kUnreachable;
      if (track.champion == kBidirectional) track.beaten_at[kAstar] = kUnreachable;
      make(track.champion, preparation);
      track.ledger.start_afresh();
    }
  }

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override { return std::make_unique<AutoSearcher>(*this); }

  [[nodiscard]] const SolverChoice* usual_delegate() const override { return &candidates_[tracks_[0].champion].choice; }

  [[nodiscard]] const ManyToMany* many_to_many() const override {
    return candidates_[kCh].solver ? candidates_[kCh].solver->many_to_many() : nullptr;
  }

  [[nodiscard]] bool wants_review() const override {
    return std::ranges::any_of(tracks_, &Ledger::is_due, &Track::ledger);
  }

  bool review(const Preparation& preparation) override {
    // After an edit, the components wait until the searches have cost as much as finding them does.
    const double components_price =
        (setup_.world.joins_as_grid() ? 0.002 : 0.02) * static_cast<double>(setup_.grid.cells());
    bool changed = false;
    for (Track& track : tracks_) {
      if (!track.ledger.is_due()) continue;
      if (track.ledger.spent() > components_price) knows_components_ = true;
      changed = hold_contest(track, preparation) || changed;
    }
    if (knows_components_) std::ignore = setup_.components.get();
    if (changed) drop_the_beaten();
    return changed;
  }

  bool follow_edit(Cell cell) override {
    if (needed_ != features_of(setup_.world)) return false;
    knows_components_ = false;
    // A map that has changed will likely change again, however many queries are left.
    queries_left_ = 0;
    for (Track& track : tracks_) track.ledger.start_afresh();
    return std::ranges::all_of(candidates_, [&](const Candidate& candidate) {
      return !candidate.solver || candidate.solver->follow_edit(cell);
    });
  }

 private:
  struct Candidate {
    SolverChoice choice;
    std::unique_ptr<PathSolver> solver;
    /// Microseconds that were not enough to prepare it.
    double too_short = 0;
  };

  /// For the queries that need no more than these features, as not every solver has them all.
  struct Track {
    unsigned features;
    Algorithm champion = kAstar;
    /// For each solver, what a query cost under the one that beat it; 0 if it has not run.
    std::array<double, kMostPreparedFirst.size()> beaten_at{};
    mutable Ledger ledger{};
  };

  class AutoSearcher final : public Searcher {
   public:
    explicit AutoSearcher(const AutoSolver& solver) : solver_(solver) {}

    void warm() override { searcher_for(solver_.tracks_[0].champion).warm(); }

    void solve(const Leg& leg, Solution& solution, Trace* trace) override {
      const SolverSetup& setup = solver_.setup_;
      if (trace != nullptr && trace->is_step_by_step) return solve_step_by_step(leg, solution, *trace);
      const Track& track = solver_.track_of(leg);
      solution.solver = &solver_.candidates_[track.champion].choice;
      constexpr size_t kMostComponentsMet = 64;
      if (solver_.knows_components_ && !is_reachable(leg, setup.world, setup.components.get(), kMostComponentsMet))
        return;
      Searcher& searcher = searcher_for(track.champion);
      if (trace != nullptr) return searcher.solve(leg, solution, trace);
      const Stopwatch clock;
      searcher.solve(leg, solution, nullptr);
      track.ledger.note(leg, clock.microseconds(), solution.route.size());
    }

   private:
    /// Only A* has a step with a g, an h and an f for every cell that it settles.
    void solve_step_by_step(const Leg& leg, Solution& solution, Trace& trace) const {
      const SolverChoice& astar = solver_.candidates_[kAstar].choice;
      solution.solver = &astar;
      astar.solver->make(solver_.setup_.with(astar.tuning), {})->searcher()->solve(leg, solution, &trace);
    }

    Searcher& searcher_for(Algorithm algorithm) {
      if (!searchers_[algorithm]) searchers_[algorithm] = solver_.candidates_[algorithm].solver->searcher();
      return *searchers_[algorithm];
    }

    const AutoSolver& solver_;
    std::array<std::unique_ptr<Searcher>, kMostPreparedFirst.size()> searchers_;
  };

  [[nodiscard]] const Track& track_of(const Leg& leg) const {
    const unsigned features = features_of(leg);
    return tracks_[features == 0 ? 0 : features == kBudgets ? 1 : 2];
  }

  [[nodiscard]] bool can_take(Algorithm algorithm, const Track& track) const {
    return ((needed_ | track.features) & ~candidates_[algorithm].choice.solver->supports) == 0;
  }

  double price(Algorithm algorithm, unsigned threads) {
    if (candidates_[algorithm].solver) return guess_price(kAstar, setup_.world, 0, threads);
    const bool needs_corners = setup_.world.is_uniform() && (algorithm == kJpsPlus || algorithm == kCh);
    if (needs_corners && !corners_) corners_ = CornerCells(setup_.grid, setup_.rules.cutting()).size();
    return std::max(guess_price(algorithm, setup_.world, corners_.value_or(0), threads),
                    3 * candidates_[algorithm].too_short);
  }

  void make(Algorithm algorithm, const Preparation& preparation) {
    Candidate& candidate = candidates_[algorithm];
    if (!candidate.solver)
      candidate.solver = candidate.choice.solver->make(setup_.with(candidate.choice.tuning), preparation);
  }

  bool make_within(double microseconds, Algorithm algorithm, Preparation preparation) try {
    preparation.progress = [microseconds, clock = Stopwatch(), show = preparation.progress](double share) {
      if (clock.microseconds() > microseconds) throw OutOfTime();
      show(share);
    };
    make(algorithm, preparation);
    return true;
  } catch (const OutOfTime&) {
    candidates_[algorithm].too_short = microseconds;
    return false;
  } catch (const std::bad_alloc&) {
    candidates_[algorithm].too_short = kUnreachable;
    return false;
  }

  /// Tries the solver that is cheapest to prepare, if the queries can pay for it. One that was beaten has another try
  /// when the queries have grown much dearer. True if one was made.
  bool hold_contest(Track& track, const Preparation& preparation) {
    // A guess at a price may be low.
    constexpr double kSavingPerPrice = 1.5;
    // However many queries are to come, some are watched first, and enough for a change to be worth its notice.
    constexpr double kMostPriceToSpent = 16;
    constexpr double kLeastSpent = 2000;
    constexpr double kMuchDearer = 4;
    constexpr double kClearWin = 0.8;
    Ledger& ledger = track.ledger;
    ledger.put_off();
    const double stake = ledger.at_stake(queries_left_ - std::min(queries_left_, ledger.count()));
    if (ledger.spent() < kLeastSpent || stake < guess_price(kAstar, setup_.world, 0, 1)) return false;
    const auto price_if_worth_a_try = [&, typical = ledger.typical()](Algorithm algorithm) {
      if (algorithm == track.champion || !can_take(algorithm, track) ||
          typical < kMuchDearer * track.beaten_at[algorithm])
        return kUnreachable;
      const double asked = price(algorithm, preparation.threads);
      return stake * ledger.saving(guess_pace(algorithm, setup_.world)) < kSavingPerPrice * asked ? kUnreachable
                                                                                                  : asked;
    };
    const Algorithm algorithm = std::ranges::min(kMostPreparedFirst, {}, price_if_worth_a_try);
    if (price_if_worth_a_try(algorithm) > kMostPriceToSpent * ledger.spent() ||
        !make_within(stake, algorithm, preparation))
      return false;
    const auto [old, fresh] =
        race(*candidates_[track.champion].solver, *candidates_[algorithm].solver, ledger.samples());
    if (fresh >= kClearWin * old) {
      track.beaten_at[algorithm] = ledger.typical();
      return true;
    }
    double& beaten_at = track.beaten_at[std::exchange(track.champion, algorithm)];
    beaten_at = std::max(beaten_at, ledger.typical() * fresh / old);
    // The dearer the queries, the further ahead these are of the plainer ways to do the same.
    if (algorithm == kJpsPlus || algorithm == kCh) track.beaten_at[kJps] = kUnreachable;
    if (algorithm == kLandmarks || algorithm == kCh) track.beaten_at[kAstar] = kUnreachable;
    if (algorithm == kCh) track.beaten_at[kLandmarks] = kUnreachable;
    queries_left_ -= std::min(queries_left_, ledger.count());
    ledger.start_afresh();
    return true;
  }

  /// Each solver's better time of two counts, so that a moment in which the machine was busy decides nothing.
  /// The challenger stops once it has lost.
  static std::pair<double, double> race(const PathSolver& champion, const PathSolver& challenger,
                                        std::span<const Ledger::Sample> samples) {
    Solution solution;
    const auto time = [&](Searcher& searcher, const Leg& leg) {
      const Stopwatch clock;
      solution.clear();
      searcher.solve(leg, solution, nullptr);
      return clock.microseconds();
    };
    const std::unique_ptr<Searcher> old = champion.searcher();
    const std::unique_ptr<Searcher> fresh = challenger.searcher();
    old->warm();
    fresh->warm();
    double old_time = 0;
    double fresh_time = 0;
    for (const auto& [leg, microseconds] : samples) old_time += std::min(microseconds, time(*old, leg));
    for (const auto& [leg, microseconds] : samples) {
      if (fresh_time < old_time) fresh_time += std::min(time(*fresh, leg), time(*fresh, leg));
    }
    return {old_time, fresh_time};
  }

  void drop_the_beaten() {
    for (const Algorithm algorithm : kMostPreparedFirst) {
      if (std::ranges::find(tracks_, algorithm, &Track::champion) == tracks_.end())
        candidates_[algorithm].solver.reset();
    }
  }

  SolverSetup setup_;
  unsigned needed_;
  size_t queries_left_;
  bool knows_components_ = false;
  std::optional<size_t> corners_;
  std::array<Candidate, kMostPreparedFirst.size()> candidates_;
  std::array<Track, 3> tracks_{Track{0}, Track{kBudgets}, Track{kGoalSets | kBudgets}};
};

}  // namespace

std::unique_ptr<PathSolver> make_auto(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<AutoSolver>(setup, preparation);
}

}  // namespace gridpath
