#include "render/trace_text.hpp"

#include "formats/source.hpp"
#include "render/text_layout.hpp"
#include "search/open_list_view.hpp"

namespace gridpath {
namespace {

/// g, h and f, to the same decimals in every row, so that equals look equal. Where f is g + h, the last digit of h
/// gives way so that they add up as they are shown.
std::array<std::string, 3> scores_in_words(const Trace& trace, Trace::Scores scores, double unit) {
  const double scale = scale_for_four_digits(std::min(unit, 1.0));
  const double g = std::round(scores.g * scale);
  const double f = std::round(trace.f(scores) * scale);
  const double h = trace.g_weight == 1 && trace.h_weight == 1 && f < 1e15 ? f - g : std::round(scores.h * scale);
  return {fmt::format("{:.12g}", g / scale), fmt::format("{:.12g}", h / scale), fmt::format("{:.12g}", f / scale)};
}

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
    constexpr size_t kMostListed = 50;
    std::string text;
    for (const Trace::Opening* node : open.first(kMostListed)) {
      text += fmt::format("{}{} ({})", text.empty() ? "" : "  ", node_in_words(node->cell, node->scores),
                          scores_in_words(trace, node->scores, unit)[2]);
    }
    if (open.size() > kMostListed) text += fmt::format("  and {} more", open.size() - kMostListed);
    return text.empty() ? "empty" : text;
  };
  const std::string f = trace.g_weight == 0   ? "f = h"
                        : trace.h_weight == 1 ? "f"
                                              : fmt::format("g+{:.6g}h", trace.h_weight);
  row("step", "cell", {trace.counts_steps ? "steps" : "g", "h", f},
      trace.visits.empty() ? "open list afterwards, next first: cell (f)" : "tile");
  const auto name_round = [&](const Trace::Round& round) { sink(round_in_words(round) + '\n'); };
  for (size_t step = 0; open.advance(name_round); ++step) {
    row(std::to_string(step + 1), node_in_words(trace.expanded[step], trace.scores[step]),
        scores_in_words(trace, trace.scores[step], unit), open_in_words(step));
  }
  if (!answer.found() || answer.path.size() <= answer.steps) return;
  const std::vector<const Trace::Opening*> left = open.first();
  const auto goal = std::ranges::find(left, answer.path.back(), &Trace::Opening::cell);
  if (goal != left.end() && (*goal)->scores.facet != Trace::kFromGoal)
    row("goal", node_in_words((*goal)->cell, (*goal)->scores), scores_in_words(trace, (*goal)->scores, unit), "");
}

}  // namespace gridpath
