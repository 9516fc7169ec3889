#include "render/picture/pictures.hpp"

#include "planning/cost_field.hpp"
#include "planning/inside.hpp"
#include "render/picture/sheet.hpp"
#include "render/trace_text.hpp"
#include "support/numbers.hpp"

namespace gridpath {
namespace {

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

}  // namespace

Drawing draw_scene(const Scene& scene, std::optional<size_t> time) {
  Sheet sheet(scene);
  for (const Panel& panel : scene.panels) {
    const Trace& trace = panel.trace;
    const bool is_done = !time || *time >= trace.expanded.size();
    if (is_done) {
      sheet.add_ground(panel, panel.outcome, panel.expansion_order(sheet.view()));
    } else {
      const std::string round = round_in_words(round_at(trace, *time));
      sheet.add_ground(panel, fmt::format("{} expanded{}{}", grouped(*time), round.empty() ? "" : "; ", round),
                       order_so_far(trace, sheet.view(), *time));
    }
    const size_t shown = is_done ? trace.expanded.size() : *time;
    if (trace.visits.empty()) sheet.add_dots(trace.expanded, shown);
    sheet.add_tiles(panel.tiles(shown));
    sheet.add_figures(is_done ? std::span(panel.tracks) : std::span<const Track>(), panel.badges);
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
  const char* const relation = report.by_goal ? "the nearest" : report.outward() ? "cost from the" : "cost to the";
  Panel& panel = scene.panels.emplace_back(
      Panel{fmt::format("{} {}", relation, report.outward() ? "start" : "goal"),
            fmt::format("{} of {} open cells reached", grouped(field.reached()), grouped(grid.open_cells()))});
  for (const Cell cell : report.query.avoid) panel.badges.push_back({Symbol::kAvoid, cell});
  for (const Cell root : report.roots())
    panel.badges.push_back({report.outward() ? Symbol::kStart : Symbol::kGoal, root});
  scene.scale = {Symbol::kScale, short_number(highest), report.by_goal ? "number 0" : "cost " + short_number(lowest)};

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
