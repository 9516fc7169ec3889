#include "planning/route/estimates.hpp"

#include "support/interruption.hpp"
#include "support/numbers.hpp"
#include "support/option_table.hpp"

namespace gridpath {
namespace {

/// Costs that were printed to ten digits are still true.
constexpr double kEstimateSlack = 1e-9;

Notice fault_of_estimates(std::string words, Cell cell) {
  return {Code::kNotOptimal,
          std::move(words),
          {{"cause", "estimates"}, {"cell", fmt::format("{},{}", cell.row(), cell.col())}}};
}

/// To as few digits as tell them apart.
std::pair<std::string, std::string> told_apart(double one, double other) {
  for (int digits = 4;; ++digits) {
    std::pair texts{fmt::format("{:.{}g}", one, digits), fmt::format("{:.{}g}", other, digits)};
    if (texts.first != texts.second || digits == 17) return texts;
  }
}

}  // namespace

EstimatedSearch::EstimatedSearch(Engine& engine, const Query& query, const Field& truth)
    : engine_(engine), query_(query), h_(query.estimates), choice_(engine.choice()) {
  take_estimates(truth);
  find_faults(truth);
  std::vector<Notice> no_warnings;
  if (const std::string_view other = choice_.solver->when_tuned; !other.empty())
    choice_ = resolve({&find_solver(other)}, engine.map().rules(), no_warnings);
  choice_.tuning.order = choice_.tuning.order.value_or(kDirections);
  choice_.tuning.estimates = h_;
  const SolverSetup setup{engine.map().world(), choice_.tuning, engine.map().components()};
  make_promise(setup);
  solver_ = choice_.solver->make(setup, {});
  searcher_.searcher = solver_->searcher();
}

void EstimatedSearch::take_estimates(const Field& truth) {
  const int cols = engine_.map().grid().cols();
  for (size_t at = 0; at < h_.size(); ++at) {
    if (h_[at] >= 0 && h_[at] <= kLargestAmount) continue;
    const Cell cell(at / cols, at % cols);
    if (truth.cost(cell) != kUnreachable) {
      throw Error(Code::kBadValue,
                  phrase("`estimates` has {} for {}, which has a route to the goal; give one, 0 or more",
                         std::isnan(h_[at]) ? "no finite number" : short_number(h_[at]), mention(cell)),
                  {{"option", "estimates"}});
    }
    h_[at] = kLargestAmount;
  }
}

/// Only cells that have a route to the goal can be on the cheapest, so the others may have any h.
void EstimatedSearch::find_faults(const Field& truth) {
  uint64_t seen = 0;
  for (const ReachedCell& reached : truth.cells()) {
    Interruption::poll_at(++seen);
    const Cell cell = reached.cell;
    if (h(cell) > reached.cost * (1 + kEstimateSlack)) {
      overestimated_.push_back(cell);
      overestimate_ = std::max(overestimate_, h(cell) / reached.cost);
    }
    engine_.map().world().for_each_step(cell, Flow::kForward, [&](const World::Step& step) {
      const double fall = h(cell) - h(step.cell);
      if (fall <= step.cost + h(cell) * kEstimateSlack || truth.cost(step.cell) == kUnreachable) return;
      fall_ = std::max(fall_, fall / step.cost);
      if (inconsistent_) return;
      const auto [fallen, paid] = told_apart(fall, step.cost);
      inconsistent_ = fault_of_estimates(
          phrase("`estimates` are inconsistent, first from {} to {}, where h falls by {} over a step that costs {}",
                 mention(cell), mention(step.cell), fallen, paid),
          cell);
    });
  }
  if (overestimated_.empty()) return;
  const Cell first = overestimated_.front();
  const auto [estimate, cost] = told_apart(h(first), truth.cost(first));
  too_high_ =
      fault_of_estimates(phrase("`estimates` are too high in {}, first at {}, where h is {} and the true cost {}",
                                counted(overestimated_.size(), "cell"), mention(first), estimate, cost),
                         first);
}

/// If h is at most r times the true cost, the route is at most r times the cheapest. A search that never reopens a node
/// also needs h to fall by at most r times a step's cost (Likhachev, Gordon and Thrun, 2003).
void EstimatedSearch::make_promise(const SolverSetup& setup) {
  promise_ = choice_.solver->promise(setup);
  if (!promise_.bound) return;
  const bool keeps_closed = (choice_.solver->knobs & kTiesKnob) != 0 && choice_.tuning.reopen != true;
  const double ratio = std::max(overestimate_, keeps_closed ? fall_ : 1);
  if (ratio == 1) return;
  if (too_high_) too_high_->pattern += "; lower them for the cheapest route";
  if (!too_high_) inconsistent_->pattern += phrase("; use `reopen` for the cheapest route");
  promise_.cause = too_high_ ? too_high_ : inconsistent_;
  promise_.bound = ratio < kUnreachable ? std::optional(*promise_.bound * ratio) : std::nullopt;
}

void EstimatedSearch::report(Answer& answer) {
  answer.heuristic = "estimates";
  answer.overestimated = std::move(overestimated_);
  answer.consistent = !inconsistent_;
  for (const std::optional<Notice>& fault : {too_high_, inconsistent_}) {
    if (fault) answer.warnings.push_back(*fault);
  }
}

}  // namespace gridpath
