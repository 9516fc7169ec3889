#include "planning/planner.hpp"

#include <fmt/format.h>

#include "grid/segment.hpp"
#include "planning/explain.hpp"
#include "planning/nearest.hpp"
#include "planning/smoothing.hpp"
#include "support/error.hpp"

namespace gridpath {
namespace {

void append(std::vector<Cell>& cells, const std::vector<Cell>& leg) {
  cells.insert(cells.end(), leg.begin() + (cells.empty() || leg.empty() ? 0 : 1), leg.end());
}

void require_support(const SolverInfo& solver, unsigned features) {
  if (const auto reason = refusal(solver, features)) throw Error(*reason);
}

}  // namespace

Planner::Planner(Grid& map, const Options& options, Preparation preparation)
    : map_(map), options_(options), preparation_(std::move(preparation)) {
  const Stopwatch clock;
  options_.choice.tuning = resolve(options.choice, options.rules, warnings_);
  fitted_ = fitted_grid();
  require_support(info(), features_of(grid(), rules()));
  unreported_us_ = clock.microseconds();
}

std::optional<Grid> Planner::fitted_grid() const {
  if (!options_.footprint.matters()) return std::nullopt;
  return apply_footprint(map_, options_.footprint);
}

double Planner::prepare(unsigned worker) {
  if (solver_) return 0;
  const Stopwatch clock;
  solver_ = info().make(problem(), preparation_);
  searchers_.resize(options_.workers);
  enlist(worker);
  return std::exchange(unreported_us_, 0) + clock.microseconds();
}

void Planner::enlist(unsigned worker) {
  if (searchers_[worker]) return;
  searchers_[worker] = solver_->searcher();
  // Up to this size, taking all the memory at once is quicker than the page faults of even one search.
  constexpr size_t kMostCellsAlwaysWarmed = size_t{1} << 20;
  if (preparation_.expected_queries > 1 || grid().cells() <= kMostCellsAlwaysWarmed) searchers_[worker]->warm();
}

void Planner::edit(std::span<const Edit> edits) {
  std::vector<Edit> undo;
  for (const Edit& edit : edits) {
    undo.push_back({edit.cell, map_.cost(edit.cell)});
    map_.set(edit.cell, edit.cost);
  }
  std::optional<Grid> fitted = fitted_grid();
  if (const auto reason = refusal(info(), features_of(fitted ? *fitted : map_, rules()))) {
    std::for_each(undo.rbegin(), undo.rend(), [&](const Edit& edit) { map_.set(edit.cell, edit.cost); });
    throw Error(fmt::format("the edit was not applied: {}", *reason));
  }
  // A map that changes will not repay much preparation, and is no longer the one that an index is for.
  preparation_.expected_queries = 1;
  preparation_.index = nullptr;
  components_.reset();
  const auto followed = [&](const Edit& edit) { return solver_->follow_edit(edit.cell); };
  if (fitted || !solver_ || !std::ranges::all_of(edits, followed)) {
    searchers_.clear();
    solver_.reset();
    fitted_ = std::move(fitted);
  }
}

const Components& Planner::components() const {
  const std::lock_guard lock(components_mutex_);
  return components_ ? *components_ : components_.emplace(grid(), rules());
}

void Planner::check(const Request& request) const {
  require_support(info(), features_of(grid(), rules()) | features_of(request.query));
  if (request.smooth && (rules().corners == Corners::kAlways || !rules().true_diagonals())) {
    throw Error(
        "--smooth does not support --corners always or another --diagonal-cost, as a segment has its true length and "
        "never slips between walls; drop one of them");
  }
  for (size_t at = 0; at < request.query.via.size(); ++at) {
    const Cell via = request.query.via[at];
    if (grid().open(via)) continue;
    throw Error(fmt::format("via point {} is {}; move it to open ground", at + 1,
                            map_.open(via) ? "within --radius of a wall" : "on a wall"));
  }
}

void Planner::answer(const Request& request, Answer& answer, unsigned worker, Trace* trace) const {
  check(request);
  Solution& solution = answer.solution;
  const Stopwatch clock;
  solution.clear();
  answer.status = find_route(request, *searchers_[worker], solution, trace);
  if (request.smooth && solution.waypoints.empty()) {
    solution.waypoints = smooth(solution.route, request.query.via, grid(), rules());
  }
  answer.search_us = clock.microseconds();
  describe(request, answer);
}

Status Planner::find_route(const Request& request, Searcher& searcher, Solution& solution, Trace* trace) const {
  const Query& query = request.query;
  if (!grid().open(query.start)) return Status::kStartBlocked;
  if (request.nearest) {
    if (const auto instead = nearest_reachable(query, grid(), components())) {
      search_any_goal(*instead, searcher, solution, trace);
      return solution.ending == Ending::kOutOfBudget ? Status::kBudget : Status::kPartial;
    }
  }
  const bool open_goal = query.has_goal_set() ? GoalSet(query).any_open_cell(grid(), [](Cell /*cell*/) { return true; })
                                              : grid().open(query.goals.front());
  if (!open_goal) return Status::kGoalBlocked;
  search_legs(query, searcher, solution, trace);
  if (solution.ending == Ending::kOutOfBudget) return Status::kBudget;
  return solution.ending == Ending::kFound ? Status::kFound : Status::kNoPath;
}

/// Without turn costs, the cheapest route through via points is the cheapest legs end to end.
void Planner::search_legs(const Query& query, Searcher& searcher, Solution& solution, Trace* trace) const {
  if (query.via.empty() || rules().turn_cost > 0) return searcher.solve(query, solution, trace);
  const Stopwatch clock;
  Solution leg;
  solution.ending = Ending::kFound;
  for (size_t at = 0; at <= query.via.size() && solution.ending == Ending::kFound; ++at) {
    leg.clear();
    searcher.solve(query.leg(at, solution.counts.expanded, clock.microseconds()), leg, trace);
    solution.ending = leg.ending;
    solution.counts.add(leg.counts);
    append(solution.route, leg.route);
    append(solution.waypoints, leg.waypoints);
  }
  if (solution.ending != Ending::kExhausted) return;
  solution.route.clear();
  solution.waypoints.clear();
}

/// For a few goals that can all be reached. A solver without goal sets tries each.
void Planner::search_any_goal(const Query& query, Searcher& searcher, Solution& solution, Trace* trace) const {
  if ((info().supports & kGoalSets) != 0) return search_legs(query, searcher, solution, trace);
  const Stopwatch clock;
  Counts counts;
  for (const Cell goal : query.goals) {
    Solution tried;
    search_legs({query.start, {goal}, 0, query.via, query.budget.after(counts.expanded, clock.microseconds())},
                searcher, tried, trace);
    counts.add(tried.counts);
    const bool out_of_budget = tried.ending == Ending::kOutOfBudget;
    const auto cost = [&](const Solution& one) { return measure(one.route, grid(), rules()).cost; };
    if (solution.route.empty() || (!out_of_budget && cost(tried) < cost(solution))) solution = std::move(tried);
    if (out_of_budget) {
      solution.ending = Ending::kOutOfBudget;
      break;
    }
  }
  solution.counts = counts;
}

void Planner::describe(const Request& request, Answer& answer) const {
  const Query& query = request.query;
  const Solution& solution = answer.solution;
  answer.ran = solver_->delegate(query).value_or(options_.choice);
  answer.guarantee = info().guarantee(problem());
  answer.warnings = warnings_;
  if (answer.guarantee.surprising) answer.warnings.push_back(answer.guarantee.cause);
  if (answer.status == Status::kPartial || answer.status == Status::kBudget) answer.guarantee.bound.reset();
  answer.start = query.start;
  answer.goal = query.goals.size() > 1 && answer.has_route() ? GoalSet(query).nearest_goal(solution.route.back())
                                                             : query.goals.front();
  answer.measure = measure(solution.route, grid(), rules());
  answer.any_angle = request.smooth || info().any_angle;
  answer.waypoints_cost = waypoints_cost(grid(), rules(), solution.waypoints);
  answer.prepare_us = 0;
  answer.explanation.reset();
  if (request.explain) answer.explanation = explain(query, answer, map_, grid(), rules());
}

}  // namespace gridpath
