// A fleet's step from end to end: tasks are given out, robots aimed and driven, and what they did is checked.

#include "planning/asks/fleet_state.hpp"

#include "planning/checks.hpp"
#include "planning/query_options.hpp"

namespace gridpath {
namespace {

AgentsQuery team_of(const FleetQuery& query) {
  for (const OptionRow<FleetQuery>& row : query_options<FleetQuery>()) row.validate(query);
  if (query.starts.empty())
    throw Error(Code::kMissingPoint, "the fleet has no robots; give at least one a start", {{"point", "start"}});
  return {.starts = query.starts,
          .goals = query.starts,
          .radius = query.radius,
          .unit_size = query.unit_size,
          .terrain = query.terrain,
          .avoid = query.avoid};
}

agents::Roads roads_for(const FleetQuery& query, const World& world) {
  agents::Roads roads(world);
  for (agents::Vertex from = 0; from < roads.size(); ++from) {
    const auto has_no_letter = [&](agents::Vertex to) {
      return std::ranges::count(agents::kHeadings, world.geometry().direction_to(roads.cell(from), roads.cell(to))) ==
             0;
    };
    if (world.geometry().is_hex() || std::ranges::any_of(roads.next(from), has_no_letter))
      throw Error(Code::kUnsupported,
                  "a fleet does not support hexagons or links that leap, as its moves are north, east, south and west; "
                  "plan for agents instead");
  }
  const uint64_t most = 3'000'000'000 / (roads.size() * (query.turning ? 4 : 1));
  if (query.starts.size() > most)
    throw Error(Code::kOverLimit, fmt::format("the robots' tables of distances would be over the limit of 6 GB; use at "
                                              "most {} on this map, or a coarser one",
                                              most));
  return roads;
}

std::vector<agents::Pose> facing_east(const agents::Roads& roads, std::span<const Cell> cells) {
  std::vector<agents::Pose> poses;
  poses.reserve(cells.size());
  for (const Cell cell : cells) poses.push_back(agents::pose_of(roads.vertex(cell), 0));
  return poses;
}

Notice task_out_of_reach(Cell cell, std::optional<size_t> robot) {
  return {Code::kNoRoute, fmt::format("the task was left out, as {} reach {}; move it, or open a way there and back",
                                      robot ? fmt::format("robot {} cannot", *robot) : "no robot can", mention(cell))};
}

}  // namespace

Fleet::State::State(Engines& engines, FleetQuery asked)
    : query(std::move(asked)),
      threads(engines.threads()),
      ground(engines, team_of(query), "robot"),
      roads(roads_for(query, *ground.world)),
      lanes(*ground.world, roads, query.turning, query.starts.size()),
      dispatcher(lanes, query.starts.size()),
      driver(lanes, facing_east(roads, query.starts), query.step_time, query.seed, threads),
      check(*ground.world, query.starts, query.turning),
      next_{.warnings = ground.warnings} {}

void Fleet::State::require_robot(size_t robot) const {
  if (robot >= query.starts.size())
    throw Error(Code::kBadValue, fmt::format("there is no robot {}; give 0 to {}", static_cast<int64_t>(robot),
                                             query.starts.size() - 1));
}

std::optional<size_t> Fleet::State::robot_for(const Task& task) const {
  return task.robot || query.assign != "fixed" ? task.robot : added % query.starts.size();
}

void Fleet::State::drop(size_t task, std::optional<size_t> robot, Notice why) {
  why.facts["task"] = std::to_string(task);
  next_.dropped.push_back({task, robot});
  next_.warnings.push_back(std::move(why));
}

/// Gives each robot its goal, and returns those that are waiting on theirs.
std::vector<agents::Agent> Fleet::State::aim(std::span<const size_t> held) {
  for (const agents::Job& job : dispatcher.assign(driver.window(), held, steps))
    drop(job.number, std::nullopt, task_out_of_reach(roads.cell(job.stops.front().vertex), std::nullopt));
  std::vector<agents::Agent> waiting;
  for (agents::Agent robot = 0; robot < driver.window().robots(); ++robot) {
    const agents::Job* const job = dispatcher.job_of(robot);
    const agents::Vertex goal = job == nullptr ? agents::kNowhere : job->stops.front().vertex;
    if (goal != driver.goal(robot)) driver.aim(robot, goal);
    if (job != nullptr && job->is_waiting) waiting.push_back(robot);
  }
  if (!driver.count_tables())
    throw Error(Code::kOverLimit,
                "a way on this map is over a fleet's limit of some thousands of steps; use a coarser map");
  for (agents::Agent robot = 0; robot < driver.window().robots(); ++robot) {
    if (driver.can_arrive(robot)) continue;
    drop(dispatcher.job_of(robot)->number, robot, task_out_of_reach(roads.cell(driver.goal(robot)), robot));
    dispatcher.end_job(robot);
    driver.aim(robot, agents::kNowhere);
  }
  return waiting;
}

char Fleet::State::action(agents::Pose from, agents::Pose to) const {
  if (query.turning) return agents::vertex_of(from) != agents::vertex_of(to) ? 'F' : "WR?C"[(to - from) % 4];
  char letter = '.';
  lanes.for_each_move(from,
                      [&](agents::Pose move, agents::Pose after) { letter = after == to ? "ESWN"[move % 4] : letter; });
  return letter;
}

/// By where the check says that they are.
void Fleet::State::note_arrivals() {
  for (agents::Agent robot = 0; robot < driver.window().robots(); ++robot) {
    agents::Job* const job = dispatcher.job_of(robot);
    if (job == nullptr || roads.cell(job->stops.front().vertex) != check.cells[robot]) continue;
    job->may_change_hands = false;
    job->is_waiting = job->stops.front().wait-- > 0;
    if (!job->is_waiting) job->stops.pop_front();
    if (!job->stops.empty()) continue;
    next_.done.push_back({job->number, robot});
    dispatcher.end_job(robot);
    ++done;
  }
}

std::optional<Notice> Fleet::State::why_unreachable(const Task& task) const {
  const Grid& grid = *ground.grid;
  if (task.cells.empty()) throw Error(Code::kMissingPoint, "the task has no cell; give it one or more");
  if ((!task.waits.empty() && task.waits.size() != task.cells.size()) ||
      std::ranges::any_of(task.waits, [](int64_t wait) { return wait < 0; }))
    throw Error(Code::kBadValue, "the task's waits do not fit; give one for each cell, in steps from 0");
  if (task.robot) require_robot(*task.robot);
  for (const Cell cell : task.cells) require_on_map(cell, grid.rows(), grid.cols(), "task's cell");

  const std::optional<size_t> robot = robot_for(task);
  std::span<const Cell> from = robot ? std::span(check.cells).subspan(*robot, 1) : check.cells;
  for (const Cell& cell : task.cells) {
    const auto leads_there = [&](Cell one) { return lanes.may_lead(roads.vertex(one), roads.vertex(cell)); };
    if (!grid.open(cell) || std::ranges::none_of(from, leads_there)) return task_out_of_reach(cell, robot);
    from = {&cell, 1};
  }
  return std::nullopt;
}

size_t Fleet::State::add(const Task& task) {
  const std::optional<size_t> robot = robot_for(task);
  if (const auto why = why_unreachable(task)) {
    drop(added, robot, *why);
    return added++;
  }
  agents::Job job{added, {}, steps};
  for (size_t at = 0; at < task.cells.size(); ++at)
    job.stops.push_back({roads.vertex(task.cells[at]), task.waits.empty() ? 0 : task.waits[at]});
  dispatcher.add(std::move(job), static_cast<agents::Agent>(robot.value_or(agents::kNobody)));
  return added++;
}

FleetStep Fleet::State::step(std::span<const size_t> held) {
  for (const size_t robot : held) require_robot(robot);
  if (!is_guided_ && added > done + dropped + next_.dropped.size()) {
    agents::guide(lanes, query.starts.size(), dispatcher.stops(), query.seed, threads);
    is_guided_ = true;
  }
  const Stopwatch clock;
  std::vector<agents::Agent> still = aim(held);
  still.insert(still.end(), held.begin(), held.end());
  std::vector<agents::Pose> before(query.starts.size());
  for (agents::Agent robot = 0; robot < driver.window().robots(); ++robot) before[robot] = driver.pose(robot);
  driver.step(still, clock);
  for (agents::Agent robot = 0; robot < driver.window().robots(); ++robot)
    next_.actions += action(before[robot], driver.pose(robot));
  if (const auto fault = check.carry_out(next_.actions, held, ++steps))
    throw Error(Code::kWrongAnswer,
                fmt::format("the step failed its check, and was withheld: {}; please report this as a bug", *fault));
  note_arrivals();
  dropped += next_.dropped.size();
  return std::exchange(next_, {});
}

}  // namespace gridpath
