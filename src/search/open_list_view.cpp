#include "search/open_list_view.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/sort.hpp"

namespace gridpath {
namespace {

/// Drops the last bits, in which equal sums may differ.
double coarse(double score) {
  return std::bit_cast<double>((std::bit_cast<uint64_t>(score) + 0x800) & ~uint64_t{0xFFF});
}

}  // namespace

/// A tuned search breaks the last of a tie as is quickest, so without an order that is read from what it went on to do.
OpenListView::OpenListView(const Trace& trace, const Answer& answer) : trace_(trace) {
  if (!answer.order.empty() || trace.is_stack) return;
  if (answer.found() && !answer.path.empty())
    expansions_.emplace_back(answer.path.back(), kNoDirection, trace.expanded.size());
  for (size_t step = 0; step < trace.scores.size(); ++step)
    expansions_.emplace_back(trace.expanded[step], trace.scores[step].facet, step);
  sort_all(expansions_);
}

bool OpenListView::advance(const std::function<void(const Trace::Round&)>& on_round) {
  open_so_far();
  while (rounds_ < trace_.rounds.size() && trace_.rounds[rounds_].first_step == steps_) {
    if (on_round) on_round(trace_.rounds[rounds_]);
    ++rounds_;
    served_.clear();
    by_node_.clear();
    open_so_far();
  }
  if (steps_ == trace_.scores.size()) return false;
  take(trace_.expanded[steps_], trace_.scores[steps_]);
  ++steps_;
  open_so_far();
  return true;
}

std::vector<const Trace::Opening*> OpenListView::first(size_t most) const {
  std::vector<const Trace::Opening*> nodes;
  for (auto at = served_.begin(); at != served_.end() && nodes.size() < most; ++at)
    nodes.push_back(&trace_.openings[at->second]);
  return nodes;
}

void OpenListView::open_so_far() {
  const size_t end = rounds_ == trace_.rounds.size() ? trace_.openings.size() : trace_.rounds[rounds_].first_opening;
  for (; openings_ < end && trace_.openings[openings_].step <= steps_; ++openings_) open(openings_);
}

/// On a stack, a node can wait more than once. Elsewhere a cheaper way replaces it, and keeps its place if f does.
void OpenListView::open(size_t number) {
  const auto& [cell, step, scores] = trace_.openings[number];
  const auto arrival = static_cast<double>(number);
  const double tie = trace_.ties == Ties::kDeep   ? coarse(scores.h)
                     : trace_.ties == Ties::kLifo ? -arrival
                     : trace_.ties == Ties::kCell ? bits_of(cell)
                                                  : 0;
  const auto next = std::ranges::lower_bound(expansions_, std::tuple(cell, scores.facet, size_t{step}));
  const bool is_expanded =
      next != expansions_.end() && std::get<0>(*next) == cell && std::get<1>(*next) == scores.facet;
  const double taken = is_expanded ? static_cast<double>(std::get<2>(*next)) : HUGE_VAL;
  Rank rank = trace_.is_stack ? Rank{-arrival} : Rank{coarse(trace_.f(scores)), tie, taken, arrival};
  const auto [old, is_new] = by_node_.emplace(std::pair(cell, scores.facet), rank);
  if (!is_new && !trace_.is_stack) {
    if (served_.erase(old->second) > 0) rank = std::min(rank, old->second);
    old->second = rank;
  }
  served_[rank] = number;
}

void OpenListView::take(Cell cell, Trace::Scores scores) {
  if (!trace_.is_stack) {
    if (const auto node = by_node_.extract({cell, scores.facet})) served_.erase(node.mapped());
    return;
  }
  for (bool found = false; !found && !served_.empty(); served_.erase(served_.begin())) {
    const Trace::Opening& top = trace_.openings[served_.begin()->second];
    found = top.cell == cell && top.scores.g == scores.g;
  }
}

std::vector<TraceStep> steps_of(const Trace& trace, const Answer& answer) {
  // The lists of a large search would be thousands of times the size of its steps.
  constexpr size_t kMostListed = 200'000;
  std::vector<TraceStep> steps;
  steps.reserve(trace.scores.size());
  for (size_t at = 0; at < trace.scores.size(); ++at)
    steps.push_back({trace.expanded[at], trace.scores[at].g, trace.scores[at].h, trace.f(trace.scores[at])});
  if (trace.openings.empty()) return steps;
  OpenListView open(trace, answer);
  for (size_t at = 0, listed = 0; listed < kMostListed && open.advance(); ++at, listed += open.size()) {
    std::vector<OpenNode>& nodes = steps[at].open.emplace();
    for (const Trace::Opening* node : open.first())
      nodes.push_back({node->cell, node->scores.g, node->scores.h, trace.f(node->scores)});
  }
  return steps;
}

}  // namespace gridpath
