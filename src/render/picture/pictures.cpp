#include "render/picture/pictures.hpp"

#include <map>

#include "planning/cost_field.hpp"
#include "planning/inside.hpp"
#include "render/picture/sheet.hpp"
#include "render/trace_text.hpp"
#include "support/numbers.hpp"

namespace gridpath {
namespace {

/// For each block, its greatest count as a share of the greatest of all; negative where there is none.
std::vector<float> shares_of_most(std::span<const float> counts, const Grid& grid, const Blocks& view) {
  const float most = std::ranges::max(counts);
  std::vector<float> shares(view.blocks.size(), -1);
  for (size_t at = 0; at < counts.size(); ++at) {
    float& share = shares[view.index(Cell(static_cast<int>(at / grid.cols()), static_cast<int>(at % grid.cols())))];
    if (counts[at] > 0) share = std::max(share, counts[at] / most);
  }
  return shares;
}

Trace::Round round_at(const Trace& trace, size_t time) {
  const auto later = std::ranges::upper_bound(trace.rounds, time, {}, &Trace::Round::first_step);
  return later == trace.rounds.begin() ? Trace::Round{} : later[-1];
}

/// What the latest round has opened and closed after `time` expansions, which is not all of them.
std::vector<float> order_so_far(const Trace& trace, const Blocks& view, size_t time) {
  const Trace::Round round = round_at(trace, time);
  std::vector<float> order(view.blocks.size(), -1);
  for (size_t at = round.first_opening; at < trace.openings.size() && trace.openings[at].step <= time; ++at)
    order[view.index(trace.openings[at].cell)] = kOnOpenList;
  const float step = 1 / static_cast<float>(std::max<size_t>(trace.expanded.size(), 2) - 1);
  for (size_t at = time; at-- > round.first_step;)
    order[view.index(trace.expanded[at])] = static_cast<float>(at) * step;
  return order;
}

/// With what the last round left on the open list.
std::vector<float> order_at_end(const Panel& panel, const Scene& scene, const Blocks& view) {
  std::vector<float> order = panel.expansion_order(view);
  const Trace& trace = panel.trace;
  if (!is_small(*scene.grid)) return order;
  for (size_t at = round_at(trace, SIZE_MAX).first_opening; at < trace.openings.size(); ++at) {
    if (float& own = order[view.index(trace.openings[at].cell)]; own < 0) own = kOnOpenList;
  }
  return order;
}

/// For each cell that the latest round has opened after `time` expansions: its cheapest node, or the top of a stack.
std::vector<ScoredCell> scores_so_far(const Panel& panel, size_t time) {
  const Trace& trace = panel.trace;
  const Trace::Round round = round_at(trace, time);
  std::map<Cell, ScoredCell> cells;
  for (size_t at = round.first_opening; at < trace.openings.size() && trace.openings[at].step <= time; ++at) {
    const auto& [cell, step, scores] = trace.openings[at];
    const bool has_parent = panel.has_parents && step > round.first_step;
    const ScoredCell scored{{cell, scores.g, scores.h, trace.f(scores)}, has_parent ? trace.expanded[step - 1] : cell};
    ScoredCell& kept = cells.emplace(cell, scored).first->second;
    if (trace.is_stack || scores.g < kept.node.g) kept = scored;
  }
  std::vector<ScoredCell> all;
  all.reserve(cells.size());
  for (const auto& [cell, scored] : cells) all.push_back(scored);
  return all;
}

}  // namespace

Drawing draw_scene(const Scene& scene, std::optional<size_t> time) {
  Sheet sheet(scene);
  for (const Panel& panel : scene.panels) {
    const Trace& trace = panel.trace;
    const bool is_done = !time || *time >= trace.expanded.size();
    const std::vector<float> order = !panel.heat.empty() ? shares_of_most(panel.heat, *scene.grid, sheet.view())
                                     : is_done           ? order_at_end(panel, scene, sheet.view())
                                                         : order_so_far(trace, sheet.view(), *time);
    const std::string round = is_done ? "" : round_in_words(round_at(trace, *time));
    sheet.add_ground(
        panel,
        is_done ? panel.outcome : fmt::format("{} expanded{}{}", grouped(*time), round.empty() ? "" : "; ", round),
        order);
    sheet.add_overestimates(panel.overestimated);
    const size_t shown = is_done ? trace.expanded.size() : *time;
    if (trace.visits.empty()) sheet.add_dots(trace.expanded, shown);
    sheet.add_tiles(panel.tiles(shown));
    sheet.add_figures(is_done ? std::span(panel.tracks) : std::span<const Track>(), panel.badges);
    if (sheet.shows_scores()) sheet.add_scores(scores_so_far(panel, shown), order);
  }
  return sheet.finish(time.has_value());
}

Drawing draw_field(Scene scene, const FieldReport& report) {
  constexpr int kPixelsForArrows = 14;
  const Field& field = report.field;
  const Grid& grid = report.grid;
  const std::pair<double, double> range =
      report.by_goal ? std::pair(0.0, static_cast<double>(report.roots().size() - 1)) : Inside::of(field).cost_range();
  const double lowest = range.first;
  const double highest = range.second;
  scene.add_field(report, range);
  const Panel& panel = scene.panels.back();

  Sheet sheet(scene);
  const auto for_each_reached = [&](auto visit) {
    for (int row = 0; row < grid.rows(); ++row) {
      for (int col = 0; col < grid.cols(); ++col) {
        const double cost = report.number({row, col});
        if (cost != kUnreachable)
          visit(Cell(row, col), static_cast<float>(cost > lowest ? (cost - lowest) / (highest - lowest) : 0));
      }
    }
  };
  std::vector<float> heat(sheet.view().blocks.size(), -1);
  for_each_reached([&](Cell cell, float share) { heat[sheet.view().index(cell)] = share; });
  sheet.add_ground(panel, panel.outcome, heat);
  if (sheet.pixels_a_cell() >= kPixelsForArrows) {
    for_each_reached([&](Cell cell, float share) {
      const Colour ground = block_colour(sheet.view().blocks[sheet.view().index(cell)], share);
      const Direction way = Inside::of(field).way(cell);
      const bool has_own_arrow = report.map.topography.arrow_at(grid.index(cell)) == way;
      if (way < kNoDirection && !has_own_arrow) sheet.add_arrow(cell, way, ground.green < 140 ? kPaper : kInk);
    });
  }
  sheet.add_figures({}, panel.badges);
  return sheet.finish(false);
}

}  // namespace gridpath
