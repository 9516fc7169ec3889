// Bidirectional A* with balanced estimates (Ikeda and others, 1994). The two sides' estimates add up to the same
// total at every cell, so the search may stop as soon as their two best keys add up to the best meeting plus that.

#include "search/best_first.hpp"
#include "search/grid_workspace.hpp"
#include "solvers/factories.hpp"

namespace gridpath {
namespace {

/// Half of "how much nearer its own root than the other", shifted to be positive. The two sides' add up to `total`.
template <StepPrices Steps, Flow kFlow>
class BalancedEstimate {
 public:
  using Cost = typename Steps::Cost;

  BalancedEstimate(const Norm& norm, const Steps& steps, Cell start, Cell goal)
      : norm_(norm),
        longer_(static_cast<Cost>(steps.snapped(norm.longer()))),
        shorter_(static_cast<Cost>(steps.snapped(norm.longer() + norm.shorter())) - longer_),
        start_(start),
        goal_(goal),
        total_(norm.is_linear() ? linear(Gap(start, goal)) : static_cast<Cost>(norm(Gap(start, goal)))) {}

  [[nodiscard]] Cost total() const { return total_; }

  Cost operator()(Cell cell) const {
    const Gap ahead(cell, goal_);
    const Gap behind(cell, start_);
    const Cost forward = (norm_.is_linear() ? total_ + linear(ahead) - linear(behind) : curved(ahead, behind)) / 2;
    return kFlow == Flow::kForward ? forward : total_ - forward;
  }

 private:
  [[nodiscard]] Cost linear(const Gap& gap) const { return longer_ * gap.longer + shorter_ * gap.shorter; }
  [[nodiscard]] Cost curved(const Gap& ahead, const Gap& behind) const {
    const auto total = static_cast<double>(total_);
    return static_cast<Cost>(std::clamp(total + norm_(ahead) - norm_(behind), 0.0, 2 * total));
  }

  Norm norm_;
  Cost longer_;
  Cost shorter_;
  Cell start_;
  Cell goal_;
  Cost total_;
};

/// The cheapest cell that both sides have reached.
template <class Cost>
struct Meeting {
  std::optional<Node> node;
  Cost cost = 0;
};

/// A grid expander that watches for the other side. It is enough to look as each cell is expanded: on a route that both
/// sides have covered, the later of the two cells where they touch has been reached by both.
template <Expander Own, Expander Other>
class MeetingExpander : public Own {
 public:
  using Cost = typename Own::Cost;

  MeetingExpander(const Own& expander, const Other& other, Meeting<Cost>& meeting)
      : Own(expander), other_(other), meeting_(meeting) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    if (other_.seen(node)) [[unlikely]] {
      const Cost cost = Own::g(node) + other_.g(node);
      if (!meeting_.node || cost < meeting_.cost) meeting_ = {node, cost};
    }
    Own::expand(node, visit);
  }

  [[nodiscard]] auto sieve() const {
    return [own = Own::sieve(), &other = other_](Node node) {
      other.prefetch(node);
      return own(node);
    };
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

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const bool consistent = !overestimates(setup_.heuristic, setup_.pricing.rules());
    setup_.pricing.with_steps([&]<StepPrices Steps>(const Steps& true_steps) {
      const Steps steps = true_steps.for_exact_ties(setup_.pricing.grid().cheapest());
      auto forward = from_start_.expander(steps, consistent);
      auto backward = from_goal_.expander(steps, consistent);
      // Here an idle observer costs little, and spares compiling the search again.
      SearchObserver observer(leg, trace, setup_.pricing.scale().unit);
      in_one_piece([&] { meet(leg, steps, forward, backward, observer, solution); });
    });
  }

 private:
  template <StepPrices Steps, Expander Forward, Expander Backward>
  void meet(const Leg& leg, const Steps& steps, Forward& forward, Backward& backward, SearchObserver& observer,
            Solution& solution) {
    using Cost = typename Steps::Cost;
    const Cell goal = leg.goals.front();
    const Norm norm(setup_.heuristic, setup_.pricing.rules(), setup_.pricing.scale());
    const BalancedEstimate<Steps, Flow::kForward> to_goal(norm, steps, leg.start, goal);
    const BalancedEstimate<Steps, Flow::kBackward> to_start(norm, steps, leg.start, goal);
    Meeting<Cost> meeting;
    MeetingExpander outward(forward, backward, meeting);
    MeetingExpander inward(backward, forward, meeting);
    BestFirst from_start(outward, from_start_.bands(Ties::kDeep), to_goal, observer);
    BestFirst from_goal(inward, from_goal_.bands(Ties::kDeep), to_start, observer);
    from_start.seed(forward.plant(leg.start));
    observer.set_facet(Trace::kFromGoal);
    from_goal.seed(backward.plant(goal));
    if (leg.start == goal) meeting = {node_of(goal), 0};

    const auto is_proven = [&] {
      const Cost keys = forward.g(from_start.current()) + to_goal(cell_of(from_start.current())) +
                        backward.g(from_goal.current()) + to_start(cell_of(from_goal.current()));
      return keys >= meeting.cost + to_goal.total();
    };
    bool in_budget = true;
    // Turns grow longer with the search, so that each side keeps the processor's cache for a while.
    const auto take_turn = [&](auto& side) {
      for (uint64_t left = 1 + side.counts().expanded / 16; left > 0; --left) {
        if (meeting.node && is_proven()) return false;
        in_budget = side.expand_current();
        if (!in_budget || !side.take_next()) return false;
      }
      return true;
    };
    bool going = from_start.take_next() && from_goal.take_next();
    for (bool is_forward = true; going; is_forward = !is_forward) {
      observer.set_facet(is_forward ? uint8_t{kNoDirection} : Trace::kFromGoal);
      going = is_forward ? take_turn(from_start) : take_turn(from_goal);
    }

    solution.counts = from_start.counts();
    solution.counts.add(from_goal.counts());
    solution.counts.max_open = from_start.counts().max_open + from_goal.counts().max_open;
    solution.ending = !in_budget ? Ending::kOutOfBudget : meeting.node ? Ending::kFound : Ending::kExhausted;
    if (meeting.node) {
      forward.trace_route(*meeting.node, solution);
      backward.append_way_back(*meeting.node, solution.route);
    } else if (!in_budget) {
      forward.trace_route(observer.closest(), solution);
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
