// Starts with an optimal solver that prepares nothing and follows edits, and times it. No query waits for more:
//
// - A sweep gets landmarks, a slice at a time between the queries, and keeps them through edits.
// - Once the queries since the last edit have cost as much as a faster solver takes to prepare, that one is prepared on
//   another thread. It takes over if it wins on the next queries, until the next edit.
//
// Whoever says how many queries will come has asked for the least time in all, and gets both at once.

#include "solvers/auto/challenger.hpp"
#include "solvers/auto/search_times.hpp"
#include "solvers/ch/ch.hpp"
#include "solvers/factories.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "solvers/registry.hpp"
#include "solvers/sweep_route.hpp"
#include "support/interruption.hpp"

namespace gridpath {
namespace {

SolverChoice choice_of(std::string_view name, const Rules& rules, std::optional<Heuristic> heuristic = {}) {
  std::vector<Notice> no_warnings;
  return resolve({&find_solver(name), {heuristic, {}, {}, {}}}, rules, no_warnings);
}

bool can_take(const SolverChoice& choice, unsigned features) { return (features & ~choice.solver->supports) == 0; }

/// Roughly the microseconds that preparing takes on an easy map; infinite where it would take gigabytes.
double guess_price(const SolverChoice& choice, const World& world, size_t corners, unsigned threads) {
  const auto cells = static_cast<double>(world.grid().cells());
  const double shared_cells = static_cast<double>(world.grid().open_cells()) / threads;
  const double start_up = 100 + 0.004 * cells;
  if (choice.tuning.heuristic == Heuristic::kLandmarks)
    return cells > 0x1p23 ? HUGE_VAL : 16 * start_up + 0.15 * shared_cells;
  if (choice.solver->make == make_jps_plus) return start_up + 0.3 * static_cast<double>(corners);
  if (world.is_uniform()) return guess_corner_ch_us(world.grid(), corners, threads);
  return cells > 0x1p21 ? HUGE_VAL : 8 * start_up + 60 * shared_cells;
}

/// On a map of a few tiles A* is as quick as a sweep, and shows more. Where nearly all the ground is of the cheapest,
/// it goes straight to the goal.
bool is_for_astar(const World& world) {
  const Grid& grid = world.grid();
  return grid.cells() <= 1024 || (world.is_plain() && !grid.uniform() && grid.usual_cost() < 1.02 * grid.cheapest() &&
                                  grid.open_cells() * 100 > grid.cells() * 99);
}

struct Futile : std::exception {};

class AutoSolver final : public PathSolver {
 public:
  AutoSolver(const SolverSetup& setup, const Preparation& preparation)
      : setup_(setup), features_(features_of(setup.world)), queries_left_(preparation.expected_queries - 1) {
    const bool has_turns = (features_ & kTurnCosts) != 0;
    const bool jumps = can_take(choice_of("jps", setup.rules), features_);
    first_choice_ = jumps ? choice_of("jps", setup.rules) : has_turns || is_for_astar_ ? astar_ : sweep_;
    if (!sweeps()) first_ = first_choice_.solver->make(setup.with(first_choice_.tuning), preparation);
    if (jumps && can_take(choice_of("jps-plus", setup.rules), features_))
      ladder_.push_back(choice_of("jps-plus", setup.rules));
    if (!jumps && !sweeps()) ladder_.push_back(choice_of("astar", setup.rules, Heuristic::kLandmarks));
    if (!has_turns) ladder_.push_back(choice_of("ch", setup.rules));
    // Beyond a grid alone, finding the components of a large map takes longer than most searches.
    if (setup.world.joins_as_grid() || setup.grid.cells() <= 1 << 16) std::ignore = setup.components.get();

    // What is kept in an index is paid for once. On terrain, ch is too slow to prepare for that to be done unasked.
    const bool stores = preparation.index != nullptr && (jumps || price_of(with_landmarks_, 1) < HUGE_VAL);
    if (sweeps()) stores ? landmarks_.emplace(setup, preparation) : landmarks_.emplace(setup.world);
    if (!stores || sweeps()) return;
    rung_ = jumps ? ladder_.size() - 1 : 0;
    challenger_ = std::make_unique<Challenger>(setup.world, ladder_[rung_]);
    challenger_->prepare(preparation);
    end_challenge(challenger_->solver() != nullptr);
  }

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override { return std::make_unique<AutoSearcher>(*this); }

  [[nodiscard]] const SolverChoice* usual_delegate() const override {
    return winners_.empty() ? &first_choice() : &winners_.back()->choice();
  }

  [[nodiscard]] const ManyToMany* many_to_many() const override {
    return winners_.empty() ? nullptr : winners_.back()->solver()->many_to_many();
  }

  [[nodiscard]] bool wants_review() const override {
    return !outdated_.empty() || are_components_due() || are_landmarks_due() || is_challenge_due();
  }

  bool review(const Preparation& preparation) override {
    if (!outdated_.empty()) {
      outdated_.clear();
      return true;
    }
    if (are_components_due()) {
      std::ignore = setup_.components.get();
    } else if (are_landmarks_due()) {
      measure_landmarks(preparation);
    } else if (challenger_) {
      end_challenge(challenger_->solver() != nullptr && trial_[1].us() < trial_[0].us());
      return true;
    } else {
      consider_challenge(preparation);
    }
    return false;
  }

  bool follow_edit(Cell cell) override {
    if (features_ != features_of(setup_.world) || (is_for_astar_ && !is_for_astar(setup_.world))) return false;
    if (challenger_) challenger_->give_up();
    // Searchers may still point to these, so they go at the next review.
    std::ranges::move(winners_, std::back_inserter(outdated_));
    winners_.clear();
    rung_ = 0;
    forget_challenges();
    failed_.clear();
    corners_.reset();
    // A map that has changed will likely change again, however many queries are left.
    queries_left_ = 0;
    if (landmarks_) landmarks_->follow_edit(cell);
    return (!first_ || first_->follow_edit(cell)) && (!cell_by_cell_ || cell_by_cell_->follow_edit(cell));
  }

 private:
  class AutoSearcher final : public Searcher {
   public:
    explicit AutoSearcher(const AutoSolver& solver)
        : solver_(solver),
          first_(solver.first_
                     ? solver.first_->searcher()
                     : std::make_unique<SweepRoute>(solver.setup_.world, Heuristic::kLandmarks, &*solver.landmarks_)) {}

    void warm() override { searcher_of(solver_.winner_for(0)).warm(); }

    void solve(const Leg& leg, Solution& solution, Trace* trace) override {
      // Only A* has a g, an h and an f for every step, and it spends a budget of cells one by one.
      const bool needs_astar =
          (trace != nullptr && trace->is_step_by_step) || (solver_.sweeps() && leg.budget.max_expanded);
      const unsigned features = features_of(leg);
      if ((features & kGoalCosts) != 0 && !solver_.sweeps()) return sweep_aside(leg, solution, trace);
      const Challenger* const winner = solver_.winner_for(features);
      solution.solver = needs_astar ? &solver_.astar_ : winner != nullptr ? &winner->choice() : &solver_.first_choice();
      const bool shows_steps = trace != nullptr && trace->is_step_by_step;
      if (!shows_steps && solver_.is_known_to_fail(leg)) return;
      const Stopwatch clock;
      Searcher& searcher = needs_astar ? searcher_of(solver_.cell_by_cell()) : searcher_of(winner);
      const bool may_be_futile = trace == nullptr && !leg.budget.is_limited() &&
                                 !solver_.setup_.components.is_found() && solver_.setup_.world.joins_as_grid();
      may_be_futile ? solve_unless_futile(searcher, leg, solution) : searcher.solve(leg, solution, trace);
      if (trace != nullptr || needs_astar) return;
      solver_.note(solution, features, clock.microseconds());
      if (solver_.is_on_trial(features)) try_challenger(leg, clock.microseconds());
    }

   private:
    /// A search that has taken about as long as finding the components does, finds them, and may end there.
    void solve_unless_futile(Searcher& searcher, const Leg& leg, Solution& solution) try {
      const Stopwatch clock;
      bool has_looked = false;
      const Interruption watch([&] {
        watch.poll_outer();
        if (clock.microseconds() < solver_.price_of_components() || std::exchange(has_looked, true)) return;
        std::ignore = solver_.setup_.components.get();
        if (solver_.is_known_to_fail(leg)) throw Futile();
      });
      searcher.solve(leg, solution, nullptr);
    } catch (const Futile&) {  // The solution still says that there is no route.
    }

    /// No other solver takes goals of different costs in one search.
    void sweep_aside(const Leg& leg, Solution& solution, Trace* trace) {
      solution.solver = &solver_.sweep_;
      if (!sweep_) sweep_.emplace(solver_.setup_.world, Heuristic::kLandmarks, nullptr);
      sweep_->solve(leg, solution, trace);
    }

    Searcher& searcher_of(const PathSolver& solver) {
      std::unique_ptr<Searcher>& searcher = others_[&solver];
      return *(searcher ? searcher : searcher = solver.searcher());
    }
    Searcher& searcher_of(const Challenger* winner) {
      return winner != nullptr ? searcher_of(*winner->solver()) : *first_;
    }

    /// Its first searches are slow, while its memory is new.
    void try_challenger(const Leg& leg, double us_to_beat) {
      Solution spare;
      const Stopwatch clock;
      searcher_of(solver_.challenger_.get()).solve(leg, spare, nullptr);
      const bool counts = solver_.trial_[0].count() >= kTrialQueries / 2;
      solver_.trial_[1].add(counts ? clock.microseconds() : 0);
      solver_.trial_[0].add(counts ? us_to_beat : 0);
    }

    const AutoSolver& solver_;
    std::unique_ptr<Searcher> first_;
    std::optional<SweepRoute> sweep_;
    std::map<const PathSolver*, std::unique_ptr<Searcher>> others_;
  };

  static constexpr uint64_t kTrialQueries = 32;
  /// Less than this many microseconds are not worth a thought.
  static constexpr double kLeastSpent = 2000;

  [[nodiscard]] bool sweeps() const { return first_choice_.solver == sweep_.solver; }
  [[nodiscard]] const SolverChoice& first_choice() const {
    return landmarks_ && landmarks_->measured() != 0 ? with_landmarks_ : first_choice_;
  }

  [[nodiscard]] const Challenger* winner_for(unsigned features) const {
    const auto found = std::find_if(winners_.rbegin(), winners_.rend(),
                                    [&](const auto& winner) { return can_take(winner->choice(), features); });
    return found != winners_.rend() ? found->get() : nullptr;
  }

  [[nodiscard]] const PathSolver& cell_by_cell() const {
    std::call_once(cell_by_cell_made_, [&] { cell_by_cell_ = make_astar(setup_.with(astar_.tuning), {}); });
    return *cell_by_cell_;
  }

  [[nodiscard]] bool is_known_to_fail(const Leg& leg) const {
    constexpr size_t kMostComponentsMet = 64;
    return setup_.components.is_found() &&
           !is_reachable(leg, setup_.world, setup_.components.get(), kMostComponentsMet);
  }

  void note(const Solution& solution, unsigned features, double microseconds) const {
    // Landmarks spare a search nothing if it kept to the tiles along its route.
    const uint64_t few = 2048 + 64 * solution.route.size();
    if (solution.ending == Ending::kExhausted) failed_.add(microseconds);
    if (landmarks_ && !landmarks_->is_complete() && solution.counts.expanded > few) swept_.add(microseconds);
    if (rung_ >= ladder_.size() || !can_take(ladder_[rung_], features)) return;
    const bool is_direct = ladder_[rung_].tuning.heuristic == Heuristic::kLandmarks &&
                           solution.counts.expanded < 16 * solution.route.size();
    spent_.add(is_direct ? 0 : microseconds);
  }

  /// What the queries still to come may be expected to cost, if it is known how many they are.
  [[nodiscard]] double promised_us(const SearchTimes& times) const {
    constexpr uint64_t kFewest = 4;
    if (times.count() < kFewest || times.count() >= queries_left_) return 0;
    return times.mean_us() * static_cast<double>(queries_left_ - times.count());
  }

  [[nodiscard]] double price_of(const SolverChoice& choice, unsigned threads, size_t corners = 0) const {
    return guess_price(choice, setup_.world, corners, threads);
  }

  [[nodiscard]] double price_of_components() const {
    return (setup_.world.joins_as_grid() ? 0.002 : 0.02) * static_cast<double>(setup_.grid.cells());
  }

  /// They wait until the searches that they would have spared have cost as much as finding them does.
  [[nodiscard]] bool are_components_due() const {
    return failed_.count() > 0 && !setup_.components.is_found() && failed_.us() > price_of_components();
  }

  [[nodiscard]] bool are_landmarks_due() const {
    if (!landmarks_ || landmarks_->is_complete()) return false;
    const double price = price_of(with_landmarks_, 1);
    return price < HUGE_VAL && (swept_.us() > price / 2 + measuring_us_ || promised_us(swept_) > 2 * price);
  }

  void measure_landmarks(const Preparation& preparation) try {
    constexpr double kSliceUs = 200;
    const Stopwatch clock;
    if (promised_us(swept_) > 0) landmarks_->measure(preparation);
    landmarks_->measure([&] { return clock.microseconds() > kSliceUs; });
    measuring_us_ += clock.microseconds();
    if (landmarks_->is_complete()) forget_challenges();
  } catch (const std::bad_alloc&) {
    measuring_us_ = HUGE_VAL;
    queries_left_ = 0;
  }

  [[nodiscard]] bool is_on_trial(unsigned features) const {
    return challenger_ && challenger_->has_ended() && challenger_->solver() != nullptr && (features & kBudgets) == 0 &&
           can_take(challenger_->choice(), features);
  }

  [[nodiscard]] bool is_challenge_due() const {
    if (!challenger_) return spent_.us() > next_thought_us_;
    return challenger_->has_ended() && (challenger_->solver() == nullptr || trial_[0].count() >= kTrialQueries);
  }

  void consider_challenge(const Preparation& preparation) {
    next_thought_us_ = 1.25 * spent_.us();
    const SolverChoice& choice = ladder_[rung_];
    // Off uniform ground, a query of ch takes about a microsecond for each cell across the map.
    const bool is_out_of_its_depth = choice.solver->make == make_ch && !setup_.world.is_uniform() &&
                                     spent_.mean_us() < std::sqrt(setup_.grid.open_cells());
    if (is_out_of_its_depth || spent_.mean_us() < mean_us_to_try_again_) return;
    // However many queries are to come, some are watched first. A guess at a price may be low.
    const double promised = std::min(promised_us(spent_) / 1.5, 16 * spent_.us());
    const double stake = std::max(promised, preparation.threads > 1 && promised == 0 ? spent_.us() : 0);
    const unsigned threads = promised > 0 ? preparation.threads : 1;
    if (stake < std::max(price_of(choice, threads), 3 * too_short_us_)) return;
    if (setup_.world.is_uniform() && !corners_) corners_ = CornerCells(setup_.grid, setup_.rules.cutting()).size();
    if (stake < price_of(choice, threads, corners_.value_or(0))) return;
    auto challenger = std::make_unique<Challenger>(setup_.world, choice);
    promised > 0 ? challenger->prepare(preparation, promised_us(spent_)) : challenger->prepare_aside();
    too_short_us_ = std::max(stake, promised_us(spent_));
    challenger_ = std::move(challenger);
  }

  /// One that was beaten has another try when the queries have grown much dearer.
  void end_challenge(bool has_won) {
    constexpr double kMuchDearer = 4;
    const bool was_tried = challenger_->solver() != nullptr;
    const double mean_us = spent_.mean_us();
    if (has_won) winners_.push_back(std::move(challenger_));
    challenger_.reset();
    for (SearchTimes& times : trial_) times.clear();
    if (!was_tried) return;
    const bool climbs = has_won || rung_ + 1 < ladder_.size();
    forget_challenges();
    rung_ += climbs ? 1 : 0;
    mean_us_to_try_again_ = climbs ? 0 : kMuchDearer * mean_us;
  }

  void forget_challenges() {
    queries_left_ -= std::min<size_t>(queries_left_, spent_.count());
    spent_.clear();
    next_thought_us_ = kLeastSpent;
    mean_us_to_try_again_ = too_short_us_ = 0;
  }

  SolverSetup setup_;
  unsigned features_;
  size_t queries_left_;
  const bool is_for_astar_ = is_for_astar(setup_.world);
  const SolverChoice astar_ = choice_of("astar", setup_.rules);
  const SolverChoice sweep_ = choice_of("sweep", setup_.rules);
  const SolverChoice with_landmarks_ = choice_of("sweep", setup_.rules, Heuristic::kLandmarks);

  /// What needs nothing prepared: a solver, or else a sweep with these landmarks.
  SolverChoice first_choice_;
  std::unique_ptr<PathSolver> first_;
  std::optional<Landmarks> landmarks_;
  mutable std::once_flag cell_by_cell_made_;
  mutable std::unique_ptr<PathSolver> cell_by_cell_;
  /// The searches that found nothing, and those that landmarks would have helped.
  mutable SearchTimes failed_;
  mutable SearchTimes swept_;
  double measuring_us_ = 0;

  /// The faster solvers in the order in which they are tried, and which is next.
  std::vector<SolverChoice> ladder_;
  size_t rung_ = 0;
  std::vector<std::unique_ptr<Challenger>> winners_;
  std::vector<std::unique_ptr<Challenger>> outdated_;
  std::unique_ptr<Challenger> challenger_;
  /// The searches that the next could have taken; and those of its trial, without it and with it.
  mutable SearchTimes spent_;
  mutable std::array<SearchTimes, 2> trial_;
  double next_thought_us_ = kLeastSpent;
  double mean_us_to_try_again_ = 0;
  /// How long was allowed for a try that came to nothing.
  double too_short_us_ = 0;
  std::optional<size_t> corners_;
};

}  // namespace

std::unique_ptr<PathSolver> make_auto(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<AutoSolver>(setup, preparation);
}

}  // namespace gridpath
