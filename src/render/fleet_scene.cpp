#include "planning/inside.hpp"
#include "render/scene.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gridpath {

Scene fleet_scene(const Fleet& fleet, const StatsContext& context, bool moves) {
  const FleetRecord& record = Inside::record_of(fleet);
  const FleetQuery& query = record.query;
  Scene scene(record.snapshot, {}, context);
  const std::string outcome =
      fmt::format("{} done in {}", counted(fleet.tasks_done(), "task"), counted(fleet.steps(), "step"));
  scene.settings = {counted(query.starts.size(), "robot") + (query.turning ? " that turn" : ""),
                    fmt::format("assign {}, step time {} ms, seed {}", query.assign, query.step_time, query.seed)};
  if (!moves) {
    for (const auto& [label, unit_name, heat] :
         {std::tuple("traffic", "visits", &record.traffic), {"waiting", "steps", &record.waiting}}) {
      const std::string most = grouped(static_cast<uint64_t>(std::ranges::max(*heat)));
      scene.panels.push_back(
          {.label = label, .outcome = fmt::format("up to {} {} a cell", most, unit_name), .heat = *heat});
    }
    scene.settings.insert(scene.settings.begin(), outcome);
    scene.scale = {Symbol::kScale, "most", "least"};
    return scene;
  }

  scene.is_plan = true;
  scene.fleet = &record;
  Panel& panel = scene.panels.emplace_back(Panel{"a fleet of " + grouped(query.starts.size()), outcome});
  if (std::ssize(record.done) <= fleet.steps())
    panel.notes.push_back(fmt::format("only the first {} steps are played", grouped(record.done.size() - 1)));
  for (size_t robot = 0; robot < query.starts.size(); ++robot) {
    panel.tracks.push_back(
        {Symbol::kRoute, record.paths[robot], leaps_of(record.paths[robot], {}, scene.map().geometry()), robot});
    panel.badges.push_back({Symbol::kStart, query.starts[robot], robot});
  }
  return scene;
}

}  // namespace gridpath
