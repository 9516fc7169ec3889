#include "agents/check.hpp"

#include <fmt/format.h>

#include <utility>

namespace gridpath::agents {
namespace {

std::optional<std::string> fault_of_path(const World& world, std::span<const Cell> path, Cell start, Cell goal) {
  if (path.empty() || path.front() != start || path.back() != goal) return "has the wrong ends";
  if (path.size() > 1 && path.end()[-2] == goal) return "goes on after its last arrival";
  for (size_t time = 0; time < path.size(); ++time) {
    if (!world.grid().contains(path[time]) || !world.grid().open(path[time]))
      return fmt::format("is on no open cell at time {}", time);
    if (time == 0 || path[time] == path[time - 1]) continue;
    bool is_step = false;
    world.for_each_step_between(path[time - 1], path[time], [&](const World::Step& /*step*/) { is_step = true; });
    if (!is_step) return fmt::format("makes no legal step at time {}", time);
  }
  return std::nullopt;
}

std::optional<std::string> first_collision(const Grid& grid, std::span<const std::vector<Cell>> paths, size_t end) {
  CollisionCheck check(grid);
  std::vector<Cell> before(paths.size());
  std::vector<Cell> now(paths.size());
  for (size_t time = 0; time <= end; ++time, before.swap(now)) {
    for (size_t agent = 0; agent < paths.size(); ++agent)
      now[agent] = paths[agent][std::min(time, paths[agent].size() - 1)];
    if (auto fault = check.between(time == 0 ? now : before, now, time)) return fault;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> CollisionCheck::between(std::span<const Cell> before, std::span<const Cell> now,
                                                   size_t time) {
  for (size_t agent = 0; agent < now.size(); ++agent) {
    const uint32_t other = std::exchange(occupants_[grid_.index(now[agent])], agent + 1);
    if (other != 0) return fmt::format("agents {} and {} share a cell at time {}", other - 1, agent, time);
  }
  for (size_t agent = 0; agent < now.size(); ++agent) {
    const uint32_t other = occupants_[grid_.index(before[agent])];
    if (other != 0 && other != agent + 1 && before[other - 1] == now[agent])
      return fmt::format("agents {} and {} swap cells at time {}", agent, other - 1, time);
  }
  for (const Cell cell : now) occupants_[grid_.index(cell)] = 0;
  return std::nullopt;
}

std::optional<std::string> FleetCheck::carry_out(std::string_view actions, std::span<const size_t> held, size_t time) {
  constexpr std::string_view kClockwise = "NESWN";
  constexpr std::array kWays{kNorth, kEast, kSouth, kWest};
  const char wait = headings.empty() ? '.' : 'W';
  const std::vector<Cell> before = cells;
  for (const size_t robot : held) {
    if (actions[robot] != wait) return fmt::format("robot {} is held up, but does not wait at time {}", robot, time);
  }
  for (size_t robot = 0; robot < cells.size(); ++robot) {
    const char action = actions[robot];
    if (action == wait) continue;
    if (!headings.empty() && action != 'F') {
      headings[robot] = kClockwise[(kClockwise.find(headings[robot]) + (action == 'R' ? 1 : 3)) % 4];
      continue;
    }
    const Direction way = kWays.at(kClockwise.find(headings.empty() ? action : headings[robot]));
    world_.for_each_step(before[robot], Flow::kForward, [&](const World::Step& step) {
      if (world_.geometry().direction_to(before[robot], step.cell) == way) cells[robot] = step.cell;
    });
    if (cells[robot] == before[robot]) return fmt::format("robot {} makes no legal step at time {}", robot, time);
  }
  return collisions_.between(before, cells, time);
}

std::optional<std::string> find_fault(const World& world, const AgentsQuery& query, const AgentsPlan& plan) {
  if (plan.paths.size() != query.starts.size()) return "it has the wrong number of paths";
  int64_t sum = 0;
  int64_t latest = 0;
  for (size_t agent = 0; agent < plan.paths.size(); ++agent) {
    if (const auto fault = fault_of_path(world, plan.paths[agent], query.starts[agent], query.goals[agent]))
      return fmt::format("agent {} {}", agent, *fault);
    sum += std::ssize(plan.paths[agent]) - 1;
    latest = std::max<int64_t>(latest, std::ssize(plan.paths[agent]) - 1);
  }
  if (plan.sum_of_costs != sum || plan.makespan != latest) return "its costs are not those of its paths";
  if (plan.lower_bound > sum) return "it costs less than its lower bound";
  return first_collision(world.grid(), plan.paths, latest);
}

}  // namespace gridpath::agents
