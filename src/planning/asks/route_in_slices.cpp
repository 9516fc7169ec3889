#include <deque>

#include "planning/asks/in_slices.hpp"
#include "planning/conflicts.hpp"
#include "solvers/sweep_route.hpp"

namespace gridpath {
namespace {

struct Paused : std::exception {};

/// Keeps a sweep for each leg that it is asked, and throws `Paused` when time is up.
class ResumingSearcher final : public Searcher {
 public:
  explicit ResumingSearcher(Heuristic heuristic) : heuristic_(heuristic) {}

  /// Both outlast the legs that are asked next.
  void begin_slice(const Engine& engine, const Sweep::Pause& pause) {
    engine_ = &engine;
    pause_ = &pause;
    next_ = 0;
  }

  void solve(const Leg& leg, Solution& solution, Trace* /*trace*/) override {
    const EditLog& log = engine_->edit_log();
    if (next_ == legs_.size()) legs_.emplace_back();
    Kept& kept = legs_[next_++];
    const bool is_same = kept.leg.start == leg.start && kept.leg.goals == leg.goals && kept.leg.within == leg.within &&
                         kept.leg.goal_costs == leg.goal_costs;
    // Whatever else is thrown below, the next call starts afresh.
    const auto edits = log.since(std::exchange(kept.mark, {}));
    if (is_same && edits) {
      kept.route->follow_edits(*edits);
    } else {
      kept.leg = leg;
      kept.route.emplace(engine_->map().world(), heuristic_, nullptr).start(kept.leg);
    }
    const bool is_done = kept.route->advance(solution, nullptr, *pause_);
    kept.mark = log.now();
    if (!is_done) throw Paused();
  }

  [[nodiscard]] size_t bytes() const {
    size_t all = 0;
    for (const Kept& kept : legs_) all += kept.route ? kept.route->bytes() : 0;
    return all;
  }

 private:
  struct Kept {  // NOLINT(*.Padding): a sweep is aligned for vectors.
    Leg leg;
    std::optional<SweepRoute> route;
    EditLog::Mark mark;
  };

  Heuristic heuristic_;
  /// In the order in which they are asked.
  std::deque<Kept> legs_;
  size_t next_ = 0;
  const Engine* engine_ = nullptr;
  const Sweep::Pause* pause_ = nullptr;
};

}  // namespace

RouteInSlices::RouteInSlices(const LockedEngine& engine, Query query) : query_(std::move(query)) {
  std::vector<Notice> warnings;
  check_route(engine, query_, warnings);
  check_conflicts(kForSlices, {engine.options(), engine->map(), &query_}, warnings);
  sweep_ = resolve({&find_solver("sweep"), {engine->choice().tuning.heuristic}}, engine->map().rules(), warnings);
  searcher_.searcher = std::make_unique<ResumingSearcher>(sweep_.tuning.heuristic.value());
}

size_t RouteInSlices::bytes() const { return static_cast<const ResumingSearcher&>(*searcher_.searcher).bytes(); }

std::optional<Answer> RouteInSlices::advance(const LockedEngine& engine, const Sweep::Pause& pause) {
  const Stopwatch clock;
  static_cast<ResumingSearcher&>(*searcher_.searcher).begin_slice(*engine, pause);
  std::vector<Notice> warnings;
  check_route(engine, query_, warnings);
  const Promise promise = sweep_.solver->promise({engine->map().world(), sweep_.tuning, engine->map().components()});
  if (promise.surprising) warnings.push_back(promise.cause.value());
  Answer answer;
  try {
    answer_route(engine, {*engine, query_, *sweep_.solver, promise, searcher_}, sweep_, warnings, answer);
  } catch (const Paused&) {
    search_us_ += clock.microseconds();
    return std::nullopt;
  }
  answer.search_us += std::exchange(search_us_, 0);
  return answer;
}

}  // namespace gridpath
