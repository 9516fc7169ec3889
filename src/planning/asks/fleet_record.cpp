#include "planning/asks/fleet_record.hpp"

namespace gridpath {

FleetRecord::FleetRecord(const Fleet& fleet, FleetQuery asked, Snapshot taken)
    : query(std::move(asked)),
      snapshot(std::move(taken)),
      traffic(snapshot.grid->cells()),
      waiting(traffic.size()),
      cells(fleet.cells()),
      paths(cells.size()),
      headings(cells.size()),
      goals(cells.size()) {
  add(fleet, {});
}

void FleetRecord::add(const Fleet& fleet, const FleetStep& step) {
  constexpr size_t kMostPlayed = 4'000'000;
  const auto number_of = [&](Cell cell) { return int64_t{cell.row()} * snapshot.grid->cols() + cell.col(); };
  const std::vector<Cell> before = std::exchange(cells, fleet.cells());
  const std::string facing = fleet.headings();
  const bool is_played = done.size() * cells.size() < kMostPlayed;
  if (is_played) done.push_back(fleet.tasks_done());
  for (size_t robot = 0; robot < cells.size(); ++robot) {
    const std::optional<Cell> goal = fleet.goal(robot);
    if (cells[robot] != before[robot]) ++traffic[number_of(cells[robot])];
    if (goal && !step.actions.empty() && step.actions[robot] == (facing.empty() ? '.' : 'W'))
      ++waiting[number_of(cells[robot])];
    if (!is_played) continue;
    paths[robot].push_back(cells[robot]);
    if (!facing.empty()) headings[robot] += facing[robot];
    const int64_t target = goal ? number_of(*goal) : -1;
    if (goals[robot].empty() || goals[robot].back() != target)
      goals[robot].insert(goals[robot].end(), {fleet.steps(), target});
  }
}

}  // namespace gridpath
