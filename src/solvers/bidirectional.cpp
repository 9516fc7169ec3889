// Bidirectional A* with balanced estimates (Ikeda and others, 1994). The two sides' estimates add up to the same
// total at every cell, so the search may stop as soon as their two best keys add up to the best meeting plus that.

#include "search/best_first.hpp"
#include "search/grid_workspace.hpp"
#include "solvers/factories.hpp"

namespace gridpath {
namespace {

/// Half of "how much nearer the start than the goal", shifted to be positive; the backward side gets the rest.
template <class Cost>
class BalancedEstimate {
 public:
  BalancedEstimate(const Norm& norm, Cell start, Cell goal, Flow flow)
      : norm_(norm), start_(start), goal_(goal), whole_way_(norm(Gap(start, goal))), flow_(flow) {}

  [[nodiscard]] Cost total() const { return static_cast<Cost>(whole_way_); }

  Cost operator()(Cell cell) const {
    const double balance = (norm_(Gap(cell, goal_)) - norm_(Gap(cell, start_)) + whole_way_) / 2;
    const auto forward = static_cast<Cost>(std::clamp(balance, 0.0, whole_way_));
    return flow_ == Flow::kForward ? forward : total() - forward;
  }

 private:
  Norm norm_;
  Cell start_;
  Cell goal_;
  double whole_way_;
  Flow flow_;
};

/// The cheapest cell that both sides have reached.
template <class Cost>
struct Meeting {
  std::optional<Node> node;
  Cost cost = 0;
};

/// A grid expander that watches for the other side.
template <Expander Own, Expander Other>
class MeetingExpander : public Own {
 public:
  using Cost = typename Own::Cost;

  MeetingExpander(const Own& expander, const Other& other, Meeting<Cost>& meeting)
      : Own(expander), other_(other), meeting_(meeting) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    Own::expand(node, [&](Node next, Cell cell, Cost g, Offer offer) {
      if (other_.seen(next) && (!meeting_.node || g + other_.g(next) < meeting_.cost)) {
        meeting_ = {next, g + other_.g(next)};
      }
      visit(next, cell, g, offer);
    });
  }

 private:
  const Other& other_;
  Meeting<Cost>& meeting_;
};

struct Bidirectional {
  explicit Bidirectional(const SolverSetup& setup)
      : pricing(setup.grid, setup.rules), heuristic(setup.tuning.heuristic.value_or(Heuristic::kZero)) {}

  bool follow_edit(Cell cell) {
    pricing.follow_edit(cell);
    return true;
  }

  Pricing pricing;
  Heuristic heuristic;
};

class BidirectionalSearcher final : public Searcher {
 public:
  explicit BidirectionalSearcher(const Bidirectional& setup)
      : setup_(setup), from_start_(setup.pricing), from_goal_(setup.pricing) {}

  void warm() override {
    from_start_.warm();
    from_goal_.warm();
  }

  void solve(const Query& query, Solution& solution, Trace* trace) override {
    const bool consistent = !overestimates(setup_.heuristic, setup_.pricing.rules());
    setup_.pricing.with_steps([&]<StepPrices Steps>(const Steps& steps) {
      auto forward = from_start_.expander(steps, consistent);
      auto backward = from_goal_.expander(steps, consistent);
      // Here an idle watcher costs little, and spares compiling the search again.
      Watcher watcher(query, trace, setup_.pricing.scale().unit);
      in_one_piece([&] {
        meet(query, forward, from_start_.bands(Ties::kDeep), backward, from_goal_.bands(Ties::kDeep), watcher,
             solution);
      });
    });
  }

 private:
  template <Expander Forward, Expander Backward, class Open, Observer O>
  void meet(const Query& query, Forward& forward, Open& forward_open, Backward& backward, Open& backward_open,
            O& observer, Solution& solution) {
    using Cost = typename Forward::Cost;
    const Cell goal = query.goals.front();
    const Norm norm(setup_.heuristic, setup_.pricing.rules(), setup_.pricing.scale());
    const BalancedEstimate<Cost> to_goal(norm, query.start, goal, Flow::kForward);
    const BalancedEstimate<Cost> to_start(norm, query.start, goal, Flow::kBackward);
    Meeting<Cost> meeting;
    MeetingExpander outward(forward, backward, meeting);
    MeetingExpander inward(backward, forward, meeting);
    BestFirst from_start(outward, forward_open, to_goal, observer);
    BestFirst from_goal(inward, backward_open, to_start, observer);
    from_start.seed(forward.plant(query.start));
    from_goal.seed(backward.plant(goal));
    if (query.start == goal) meeting = {node_of(goal), 0};

    bool in_budget = true;
    bool going = from_start.take_next() && from_goal.take_next();
    for (bool forward_turn = true; going; forward_turn = !forward_turn) {
      const Cost keys = forward.g(from_start.current()) + to_goal(cell_of(from_start.current())) +
                        backward.g(from_goal.current()) + to_start(cell_of(from_goal.current()));
      if (meeting.node && keys >= meeting.cost + to_goal.total()) break;
      if constexpr (O::kWatches) observer.track_closest(forward_turn);
      in_budget = forward_turn ? from_start.expand_current() : from_goal.expand_current();
      going = in_budget && (forward_turn ? from_start.take_next() : from_goal.take_next());
    }

    solution.counts = from_start.counts();
    solution.counts.add(from_goal.counts());
    solution.counts.max_open = from_start.counts().max_open + from_goal.counts().max_open;
    solution.ending = !in_budget ? Ending::kOutOfBudget : meeting.node ? Ending::kFound : Ending::kExhausted;
    if (meeting.node) {
      forward.trace_route(*meeting.node, solution);
      backward.append_way_back(*meeting.node, solution.route);
    } else if constexpr (O::kWatches) {
      if (!in_budget) forward.trace_route(observer.closest(), solution);
    }
  }

  const Bidirectional& setup_;
  GridWorkspace<Flow::kForward> from_start_;
  GridWorkspace<Flow::kBackward> from_goal_;
};

}  // namespace

std::unique_ptr<PathSolver> make_bidirectional(const SolverSetup& setup, const Preparation& /*preparation*/) {
  return std::make_unique<SolverOf<Bidirectional, BidirectionalSearcher>>(setup);
}

}  // namespace gridpath
