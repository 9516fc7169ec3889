#include "render/trace_text.hpp"

#include <map>
#include <set>

#include "formats/source.hpp"
#include "render/text_layout.hpp"

namespace gridpath {
namespace {

/// g, h and f, to the same decimals in every row, so that equals look equal. Where f is g + h, the last digit of h
/// gives way so that they add up as they are shown.
std::array<std::string, 3> scores_in_words(const Trace& trace, Trace::Scores scores, double unit) {
  const double scale = std::pow(10.0, 3 - std::min(0.0, std::floor(std::log10(unit))));
  const double g = std::round(scores.g * scale);
  const double f = std::round(trace.f(scores) * scale);
  const double h = trace.g_weight == 1 && trace.h_weight == 1 && f < 1e15 ? f - g : std::round(scores.h * scale);
  return {fmt::format("{:.12g}", g / scale), fmt::format("{:.12g}", h / scale), fmt::format("{:.12g}", f / scale)};
}

/// The open list as the trace implies it, in the order in which it is served.
class OpenListView {
 public:
  /// A tuned search breaks the last of a tie as is quickest, so without an order that is read from what it went on to
  /// do.
  OpenListView(const Trace& trace, const Answer& answer) : trace_(trace) {
    if (!answer.order.empty() || trace.is_stack) return;
    if (answer.found() && !answer.path.empty())
      expansions_.emplace(answer.path.back(), kNoDirection, trace.expanded.size());
    for (size_t step = 0; step < trace.expanded.size(); ++step)
      expansions_.emplace(trace.expanded[step], trace.scores[step].facet, step);
  }

  void clear() {
    served_.clear();
    by_node_.clear();
  }

  /// On a stack, a node can wait more than once. Elsewhere a cheaper way replaces it, and keeps its place if f does.
  void open(size_t number) {
    const auto& [cell, step, scores] = trace_.openings[number];
    const auto arrival = static_cast<double>(number);
    const double tie = trace_.ties == Ties::kDeep   ? coarse(scores.h)
                       : trace_.ties == Ties::kLifo ? -arrival
                       : trace_.ties == Ties::kCell ? bits_of(cell)
                                                    : 0;
    const auto next = expansions_.lower_bound({cell, scores.facet, step});
    const bool is_expanded =
        next != expansions_.end() && std::get<0>(*next) == cell && std::get<1>(*next) == scores.facet;
    Rank rank = trace_.is_stack
                    ? Rank{-arrival}
                    : Rank{coarse(trace_.f(scores)), tie, is_expanded ? std::get<2>(*next) : HUGE_VAL, arrival};
    const auto [old, is_new] = by_node_.emplace(std::pair(cell, scores.facet), rank);
    if (!is_new && !trace_.is_stack) {
      if (served_.erase(old->second) > 0) rank = std::min(rank, old->second);
      old->second = rank;
    }
    served_[rank] = number;
  }

  void take(Cell cell, Trace::Scores scores) {
    if (!trace_.is_stack) {
      if (const auto node = by_node_.extract({cell, scores.facet})) served_.erase(node.mapped());
      return;
    }
    for (bool found = false; !found && !served_.empty(); served_.erase(served_.begin())) {
      const Trace::Opening& top = trace_.openings[served_.begin()->second];
      found = top.cell == cell && top.scores.g == scores.g;
    }
  }

  template <class InWords>
  [[nodiscard]] std::string text(InWords in_words) const {
    constexpr size_t kMostListed = 50;
    std::string text;
    for (size_t listed = 0; const auto& [rank, number] : served_) {
      if (listed++ == kMostListed) return text + fmt::format("  and {} more", served_.size() - kMostListed);
      text.append(text.empty() ? "" : "  ").append(in_words(trace_.openings[number]));
    }
    return text.empty() ? "empty" : text;
  }

  /// The first that is on a cell.
  [[nodiscard]] const Trace::Opening* find(Cell cell) const {
    const auto found =
        std::ranges::find(served_, cell, [&](const auto& entry) { return trace_.openings[entry.second].cell; });
    return found == served_.end() ? nullptr : &trace_.openings[found->second];
  }

 private:
  using Rank = std::array<double, 4>;

  /// Drops the last bits, in which equal sums may differ.
  static double coarse(double score) {
    return std::bit_cast<double>((std::bit_cast<uint64_t>(score) + 0x800) & ~uint64_t{0xFFF});
  }

  const Trace& trace_;
  std::set<std::tuple<Cell, uint8_t, double>> expansions_;
  std::map<Rank, size_t> served_;
  std::map<std::pair<Cell, uint8_t>, Rank> by_node_;
};

}  // namespace

std::string round_in_words(const Trace::Round& round) {
  if (!round.limit) return round.leg;
  return fmt::format("{}{}f up to {:.6g}", round.leg, round.leg.empty() ? "" : "; ", *round.limit);
}

void write_trace_table(const Trace& trace, const Answer& answer, const Coordinates& coordinates, double unit,
                       const TextSink& sink) {
  const auto node_in_words = [&](Cell cell, Trace::Scores scores) {
    const std::string_view facet = scores.facet == Trace::kFromGoal ? "back" : name_in(kDirectionNames, scores.facet);
    return fmt::format("{}{}{}", coordinates.describe(cell), facet.empty() ? "" : ":", facet);
  };
  size_t width = 6;
  for (const Trace::Opening& opening : trace.openings)
    width = std::max(width, node_in_words(opening.cell, opening.scores).size() + 1);
  const auto row = [&](std::string_view step, std::string_view node, const std::array<std::string, 3>& scores,
                       std::string_view rest) {
    const std::string line =
        fmt::format("{:<5} {:<{}} {:<8} {:<8} {:<8} {}", step, node, width, scores[0], scores[1], scores[2], rest);
    sink(std::string(without_trailing_spaces(line)) + '\n');
  };
  OpenListView open(trace, answer);
  auto visit = trace.visits.begin();
  const auto open_in_words = [&](size_t step) -> std::string {
    if (!trace.visits.empty()) {
      const bool begins = visit != trace.visits.end() && visit->first_step == step;
      return begins ? "from " + coordinates.describe(visit++->window.corner) : "";
    }
    return open.text([&](const Trace::Opening& opening) {
      return fmt::format("{} ({})", node_in_words(opening.cell, opening.scores),
                         scores_in_words(trace, opening.scores, unit)[2]);
    });
  };
  const std::string f = trace.g_weight == 0   ? "f = h"
                        : trace.h_weight == 1 ? "f"
                                              : fmt::format("g+{:.6g}h", trace.h_weight);
  row("step", "cell", {trace.counts_steps ? "steps" : "g", "h", f},
      trace.visits.empty() ? "open list afterwards, next first: cell (f)" : "tile");
  auto round = trace.rounds.begin();
  size_t opened = 0;
  const auto open_until = [&](size_t step) {
    const size_t end = round == trace.rounds.end() ? trace.openings.size() : round->first_opening;
    for (; opened < end && trace.openings[opened].step <= step; ++opened) open.open(opened);
  };
  for (size_t step = 0;; ++step) {
    open_until(step);
    while (round != trace.rounds.end() && round->first_step == step) {
      sink(round_in_words(*round++) + '\n');
      open.clear();
      open_until(step);
    }
    if (step == trace.expanded.size()) break;
    open.take(trace.expanded[step], trace.scores[step]);
    open_until(step + 1);
    row(std::to_string(step + 1), node_in_words(trace.expanded[step], trace.scores[step]),
        scores_in_words(trace, trace.scores[step], unit), open_in_words(step));
  }
  const Trace::Opening* const goal =
      answer.found() && answer.path.size() > answer.steps ? open.find(answer.path.back()) : nullptr;
  if (goal != nullptr && goal->scores.facet != Trace::kFromGoal)
    row("goal", node_in_words(goal->cell, goal->scores), scores_in_words(trace, goal->scores, unit), "");
}

}  // namespace gridpath
