#include "solvers/sweep_route.hpp"

#include "solvers/factories.hpp"
#include "solvers/weighting.hpp"
#include "support/interruption.hpp"

namespace gridpath {
namespace {

/// Of tiles whose f ties, this much more h puts the one that is nearest to the goal first.
constexpr double kTieBreak = 1 + 1e-10;

class SweepSolver final : public PathSolver {
 public:
  SweepSolver(const SolverSetup& setup, const Preparation& preparation)
      : world_(setup.world), weighting_(setup, preparation, Priority::kCostAndEstimate) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<SweepRoute>(world_, weighting_.heuristic,
                                        weighting_.landmarks ? &*weighting_.landmarks : nullptr);
  }
  bool follow_edit(Cell cell) override { return weighting_.follow_edit(cell); }
  [[nodiscard]] bool wants_review() const override { return weighting_.wants_review(); }
  bool review(const Preparation& preparation) override {
    weighting_.review(preparation);
    return false;
  }

 private:
  const World& world_;
  Weighting weighting_;
};

}  // namespace

std::unique_ptr<PathSolver> make_sweep(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SweepSolver>(setup, preparation);
}

SweepRoute::SweepRoute(const World& world, Heuristic heuristic, const Landmarks* landmarks)
    : world_(world),
      heuristic_(heuristic == Heuristic::kLandmarks ? exact_heuristic(world.rules()) : heuristic),
      landmarks_(landmarks),
      sweep_(world, Flow::kForward),
      distance_(world) {}

double SweepRoute::cost_of_link(size_t number) const {
  const Link& link = world_.links().all()[number];
  return world_.grid().open(link.from) && world_.grid().open(link.to) ? link.cost : HUGE_VAL;
}

void SweepRoute::aim() {
  pace_ = world_.grid().cheapest();
  link_costs_.resize(world_.links().has_been_open() ? world_.links().all().size() : 0);
  for (size_t link = 0; link < link_costs_.size(); ++link) link_costs_[link] = cost_of_link(link);
  bound_.reset();
  if (heuristic_ == Heuristic::kZero) return;
  distance_.aim(*goals_, heuristic_, {});
  if (landmarks_ != nullptr && landmarks_->measured() != 0) bound_.emplace(*landmarks_, *goals_, 1);
}

void SweepRoute::estimate(Cell first, Direction along, unsigned mask, Sweep::Line& h) const {
  if (heuristic_ == Heuristic::kZero) return h.fill(0);
  distance_.along(first, along, h);
  for (const int at : BitsIn(bound_ ? mask : 0)) h[at] = std::max(h[at], (*bound_)(moved(first, along, at)));
  for (double& value : h) value *= kTieBreak;
}

void SweepRoute::start(const Leg& leg) {
  leg_ = &leg;
  goals_.emplace(leg, world_);
  priced_goals_ = leg.goal_costs.empty() ? std::vector<PricedCell>() : priced_goal_set(leg, world_);
  best_ = {leg.start, HUGE_VAL};
  needs_repair_ = false;
  aim();
  sweep_.start(std::array{PricedCell{leg.start}},
               [this](Cell first, Direction along, unsigned mask, Sweep::Line& h) { estimate(first, along, mask, h); });
}

void SweepRoute::follow_edits(std::span<const Cell> cells) {
  if (cells.empty()) return;
  const auto has_cheaper_link = [&](Cell cell) {
    return std::ranges::any_of(std::array{Flow::kForward, Flow::kBackward}, [&](Flow flow) {
      return std::ranges::any_of(world_.links().at(cell, flow), [&](const Links::Arc& arc) {
        return cost_of_link(arc.link) < (arc.link < link_costs_.size() ? link_costs_[arc.link] : HUGE_VAL);
      });
    });
  };
  // Estimates that could only have risen are still good.
  if (world_.grid().cheapest() < pace_ || std::ranges::any_of(cells, has_cheaper_link)) {
    aim();
    sweep_.forget_estimates();
  }
  sweep_.follow_edits(cells);
  best_.reset();
}

void SweepRoute::look_for_goals(const Window& window) {
  const auto consider = [&](Cell cell) {
    const double cost = sweep_.tiles().cost(cell);
    if (!(cost < best_->cost)) return;
    const double whole = cost + (priced_goals_.empty() ? 0 : cost_among(priced_goals_, cell));
    if (whole < best_->cost) best_ = {cell, whole};
  };
  if (goals_->is_one_cell()) return consider(leg_->goals.front());
  const Discs& discs = goals_->along_rows();
  for (int row = 0; row < window.rows; ++row) {
    for (int col = 0; col < window.cols; ++col) {
      col += static_cast<int>(discs.gap(window.corner.row() + row, window.corner.col() + col, true));
      if (col < window.cols) consider(window.cell(row, col));
    }
  }
}

void SweepRoute::visit_next(Trace* trace) {
  if (bound_) {
    // The visit ends with estimates on its edges, each from a cache line of its own.
    const Window next = sweep_.next_window();
    for (int row = 0; row < next.rows; ++row) {
      const bool is_edge = row == 0 || row == next.rows - 1;
      for (int col = 0; col < next.cols; col += is_edge ? 1 : kLastLine) bound_->prefetch(next.cell(row, col));
    }
  }
  if (trace == nullptr) return look_for_goals(sweep_.visit_next().window);
  std::vector<Cell> cells;
  const Window window = sweep_.visit_next(&cells).window;
  look_for_goals(window);
  trace->visits.push_back({static_cast<uint32_t>(trace->expanded.size()), window});
  for (const Cell cell : cells) {
    Sweep::Line h;
    estimate(cell, kEast, 1, h);
    trace->add_expansion(cell, {sweep_.tiles().cost(cell), h[0] / kTieBreak});
  }
}

/// Of the cells that have been reached, the nearest to a goal in a straight line.
Cell SweepRoute::closest_cell() const {
  const CellTree goals(leg_->goals, world_.geometry());
  const TileStore& tiles = sweep_.tiles();
  // A tile cannot hold it if its middle is much further off than a cell that has been reached.
  const double most_from_middle =
      kTileSide * (world_.geometry().widths ? std::max(1.0, world_.geometry().widths->most) : 1);
  const auto distance_of = [&](Cell cell, double limit) {
    double least = HUGE_VAL;
    goals.for_each_near(cell, cell, limit, [&](Cell /*cell*/, double distance) { limit = least = distance; });
    return least;
  };
  std::pair best(distance_of(leg_->start, HUGE_VAL), leg_->start);
  for (auto number = tiles.held().rbegin(); number != tiles.held().rend(); ++number) {
    const Window part = tiles.tiling().own_part(tiles.tiling().window(*number));
    const double reach = std::sqrt(best.first) + most_from_middle;
    if (!goals.has_any_near(part.cell(part.rows / 2, part.cols / 2), part.cell(part.rows / 2, part.cols / 2),
                            reach * reach))
      continue;
    tiles.for_each_reached(*number, part, [&](Cell cell, double /*cost*/) {
      best = std::min(best, {distance_of(cell, best.first), cell});
    });
  }
  return best.second;
}

/// Costs that edits have left too low are still lower bounds. So they are repaired only if the best route rests on one.
bool SweepRoute::advance(Solution& solution, Trace* trace, const Sweep::Pause& pause) {
  for (;; needs_repair_ = true) {
    if (needs_repair_ && !sweep_.repair(pause)) return false;
    if (std::exchange(needs_repair_, false)) best_.reset();
    const std::optional<Ending> ending = search(trace, pause);
    if (!ending) return false;
    if (ending == Ending::kFound && !sweep_.is_sound(best_->cell)) continue;
    solution.counts = sweep_.counts();
    solution.ending = *ending;
    if (ending != Ending::kExhausted)
      sweep_.trace_route(ending == Ending::kFound ? best_->cell : closest_cell(), solution.route);
    return true;
  }
}

/// Nothing if it was paused.
std::optional<Ending> SweepRoute::search(Trace* trace, const Sweep::Pause& pause) {
  if (!best_) {
    best_ = {leg_->start, HUGE_VAL};
    for (const uint32_t tile : sweep_.tiles().held()) look_for_goals(sweep_.tiles().tiling().window(tile));
  }
  const Stopwatch clock;
  const Budget& budget = leg_->budget;
  // Even with nothing to spend, a start that is a goal has been found.
  look_for_goals({leg_->start, 1, 1});
  for (uint64_t visits = 1; sweep_.least_f() < best_->cost; ++visits) {
    if (visits % 1024 == 0) Interruption::poll();
    if (visits % 8 == 0 && pause && pause()) return std::nullopt;
    const bool is_spent = (budget.timeout && budget.is_late(clock.microseconds())) ||
                          (budget.max_expanded && sweep_.would_expand_past(*budget.max_expanded));
    if (is_spent) return Ending::kOutOfBudget;
    visit_next(trace);
  }
  return best_->cost < HUGE_VAL ? Ending::kFound : Ending::kExhausted;
}

void SweepRoute::solve(const Leg& leg, Solution& solution, Trace* trace) {
  start(leg);
  advance(solution, trace, {});
}

}  // namespace gridpath
