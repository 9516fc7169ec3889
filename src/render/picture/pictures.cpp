#include "render/picture/pictures.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "render/picture/sheet.hpp"

namespace gridpath {
namespace {

using Badge = Sheet::Badge;

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename().string(); }

}  // namespace

Drawing draw_scene(const Scene& scene) {
  const auto any = [&](auto test) { return std::ranges::any_of(scene.panels, test); };
  std::string description = scene.title;
  for (const Panel& panel : scene.panels) description += fmt::format("; {}: {}", panel.label, panel.outcome());
  Sheet sheet(scene.grid, scene.panels.size(), description);
  for (const Panel& panel : scene.panels) {
    const std::string heading =
        scene.panels.size() > 1 ? panel.label : fmt::format("{} on {}", panel.label, file_name(scene.title));
    const std::string caption =
        panel.skipped.empty() ? panel.outcome() : panel.skipped.substr(0, panel.skipped.find(';'));
    sheet.add_panel(heading, caption, panel.expansion_order(sheet.view()));
    sheet.add_dots(panel.trace.expanded);
    sheet.add_route(panel.answer.solution.route);
    sheet.add_waypoints(panel.answer.solution.waypoints);
    for (const Cell via : scene.query.via) sheet.add_mark(Badge::kVia, via);
    for (const Cell goal : scene.query.goals) sheet.add_mark(Badge::kGoal, goal);
    sheet.add_mark(Badge::kStart, scene.query.start);
    for (const Cell wall : panel.breach()) sheet.add_mark(Badge::kBreach, wall);
  }
  sheet.explain_mark(Badge::kStart, "start");
  sheet.explain_mark(Badge::kGoal, "goal");
  if (!scene.query.via.empty()) sheet.explain_mark(Badge::kVia, "via");
  if (any([](const Panel& panel) { return panel.answer.has_route(); })) sheet.explain_route("route");
  if (any([](const Panel& panel) { return !panel.answer.solution.waypoints.empty(); }))
    sheet.explain_waypoints("waypoints");
  if (any([](const Panel& panel) { return !panel.breach().empty(); })) sheet.explain_mark(Badge::kBreach, "breach");
  sheet.explain_scale("expanded first", "last");
  return sheet.finish();
}

Drawing draw_field(const FieldReport& report) {
  constexpr int kPixelsForArrows = 14;
  const CostField& field = report.field;
  const Grid& grid = field.grid();
  const std::string heading = fmt::format("cost {} on {}", report.outward ? "from the start" : "to the goal",
                                          file_name(report.context.map.name));
  Sheet sheet(grid, 1, heading);
  const auto for_each_reached = [&](auto visit) {
    for (int row = 0; row < grid.rows(); ++row) {
      for (int col = 0; col < grid.cols(); ++col) {
        if (const auto cost = field.cost({row, col}))
          visit(Cell(row, col), static_cast<float>(*cost > 0 ? *cost / field.highest_cost() : 0));
      }
    }
  };
  std::vector<float> heat(sheet.view().blocks.size(), -1);
  for_each_reached([&](Cell cell, float share) { heat[sheet.view().index(cell)] = share; });
  sheet.add_panel(
      heading, fmt::format("{} of {} open cells reached", grouped(field.reached()), grouped(grid.open_cells())), heat);
  if (sheet.pixels_a_cell() >= kPixelsForArrows) {
    for_each_reached([&](Cell cell, float share) {
      const Colour ground = block_colour(sheet.view().blocks[sheet.view().index(cell)], share);
      if (field.next(cell) != kNoDirection) sheet.add_arrow(cell, field.next(cell), ground.green < 140 ? kPaper : kInk);
    });
  }
  const Badge mark = report.outward ? Badge::kStart : Badge::kGoal;
  for (const Cell root : report.roots) sheet.add_mark(mark, root);
  sheet.explain_mark(mark, report.outward ? "start" : "goal");
  sheet.explain_scale("cost 0", short_number(field.highest_cost()));
  return sheet.finish();
}

}  // namespace gridpath
