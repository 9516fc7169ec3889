#include "agents/check.hpp"
#include "agents/fleet/dispatcher.hpp"
#include "agents/fleet/driver.hpp"
#include "planning/asks/team_ground.hpp"
#include "planning/checks.hpp"
#include "planning/inside.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

void check_fleet(const FleetQuery& query, const World& world, const agents::Roads& roads) {
  constexpr std::array<std::string_view, 2> kAssignments{"nearest", "fixed"};
  choose("assign", query.assign, kAssignments);
  if (std::isnan(query.step_time) || query.step_time < 0 || query.step_time > 3.6e6)
    throw Error(Code::kBadValue, phrase("`step_time` is out of range; give up to 3,600,000 ms"),
                {{"option", "step_time"}});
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
}

}  // namespace

struct Fleet::State {
  State(Engines& engines, FleetQuery asked)
      : query(std::move(asked)),
        threads(engines.threads()),
        ground(engines, {.starts = query.starts,
                         .goals = query.starts,
                         .seed = query.seed,
                         .terrain = query.terrain,
                         .avoid = query.avoid}),
        roads(*ground.world),
        lanes((check_fleet(query, *ground.world, roads), *ground.world), roads, query.turning, query.starts.size()),
        dispatcher(lanes, query.starts.size()),
        driver(lanes, first_poses(), query.step_time, query.seed, threads),
        check(*ground.world, query.starts, query.turning),
        next{.warnings = ground.warnings} {}

  [[nodiscard]] std::vector<agents::Pose> first_poses() const {
    std::vector<agents::Pose> poses;
    poses.reserve(query.starts.size());
    for (const Cell start : query.starts) poses.push_back(agents::pose_of(roads.vertex(start), 0));
    return poses;
  }

  void require_robot(size_t robot) const {
    if (robot >= query.starts.size())
      throw Error(Code::kBadValue, fmt::format("there is no robot {}; give 0 to {}", static_cast<int64_t>(robot),
                                               query.starts.size() - 1));
  }

  [[nodiscard]] std::optional<size_t> robot_for(const Task& task) const {
    return task.robot || query.assign != "fixed" ? task.robot : added % query.starts.size();
  }

  static Notice out_of_reach(Cell cell, std::optional<size_t> robot) {
    return {Code::kNoRoute,
            fmt::format("the task was left out, as {} reach {}; move it, or open a way there and back",
                        robot ? fmt::format("robot {} cannot", *robot) : "no robot can", mention(cell))};
  }

  void drop(size_t task, std::optional<size_t> robot, Notice why) {
    why.facts["task"] = std::to_string(task);
    next.dropped.push_back({task, robot});
    next.warnings.push_back(std::move(why));
    ++dropped;
  }

  /// Gives each robot its goal, and returns those that are waiting on theirs.
  std::vector<agents::Agent> aim(std::span<const size_t> held) {
    for (const agents::Job& job : dispatcher.assign(driver.window(), held, steps))
      drop(job.number, std::nullopt, out_of_reach(roads.cell(job.stops.front().vertex), std::nullopt));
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
      drop(dispatcher.job_of(robot)->number, robot, out_of_reach(roads.cell(driver.goal(robot)), robot));
      dispatcher.end_job(robot);
      driver.aim(robot, agents::kNowhere);
    }
    return waiting;
  }

  [[nodiscard]] char action(agents::Pose from, agents::Pose to) const {
    if (query.turning) return agents::vertex_of(from) != agents::vertex_of(to) ? 'F' : "WR?C"[(to - from) % 4];
    char letter = '.';
    lanes.for_each_move(
        from, [&](agents::Pose move, agents::Pose after) { letter = after == to ? "ESWN"[move % 4] : letter; });
    return letter;
  }

  /// By where the check says that they are.
  void note_arrivals() {
    for (agents::Agent robot = 0; robot < driver.window().robots(); ++robot) {
      agents::Job* const job = dispatcher.job_of(robot);
      if (job == nullptr || roads.cell(job->stops.front().vertex) != check.cells[robot]) continue;
      job->may_change_hands = false;
      job->is_waiting = job->stops.front().wait-- > 0;
      if (!job->is_waiting) job->stops.pop_front();
      if (!job->stops.empty()) continue;
      next.done.push_back({job->number, robot});
      dispatcher.end_job(robot);
      ++done;
    }
  }

  FleetQuery query;
  unsigned threads;
  TeamGround ground;
  agents::Roads roads;
  agents::Lanes lanes;
  agents::Dispatcher dispatcher;
  agents::Driver driver;
  agents::FleetCheck check;
  /// What the next step has to tell.
  FleetStep next;
  bool is_guided = false;
  int64_t steps = 0;
  size_t added = 0;
  size_t done = 0;
  size_t dropped = 0;
};

Fleet Inside::fleet(Engines& engines, const FleetQuery& query) {
  return Fleet(std::make_unique<Fleet::State>(engines, query));
}
Fleet Pathfinder::fleet(const FleetQuery& query) const { return Inside::fleet(Inside::of(*this), query); }

Fleet::Fleet(std::unique_ptr<State> state) : state_(std::move(state)) {}
Fleet::Fleet(Fleet&& other) noexcept = default;
Fleet& Fleet::operator=(Fleet&& other) noexcept = default;
Fleet::~Fleet() = default;

Fleet::State& Fleet::state() const {
  if (!state_) throw Error(Code::kMisuse, "this fleet has been moved from; use the one that it was moved to");
  return *state_;
}

std::optional<Notice> Fleet::why_unreachable(const Task& task) const {
  const State& own = state();
  const Grid& grid = *own.ground.grid;
  if (task.cells.empty()) throw Error(Code::kMissingPoint, "the task has no cell; give it one or more");
  if ((!task.waits.empty() && task.waits.size() != task.cells.size()) ||
      std::ranges::any_of(task.waits, [](int64_t wait) { return wait < 0; }))
    throw Error(Code::kBadValue, "the task's waits do not fit; give one for each cell, in steps from 0");
  if (task.robot) own.require_robot(*task.robot);
  for (const Cell cell : task.cells) require_on_map(cell, grid.rows(), grid.cols(), "task's cell");

  const std::optional<size_t> robot = own.robot_for(task);
  std::span<const Cell> from = robot ? std::span(own.check.cells).subspan(*robot, 1) : own.check.cells;
  for (const Cell& cell : task.cells) {
    const auto leads_there = [&](Cell one) {
      return own.lanes.may_lead(own.roads.vertex(one), own.roads.vertex(cell));
    };
    if (!grid.open(cell) || std::ranges::none_of(from, leads_there)) return State::out_of_reach(cell, robot);
    from = {&cell, 1};
  }
  return std::nullopt;
}

size_t Fleet::add(const Task& task) {
  State& own = state();
  const std::optional<size_t> robot = own.robot_for(task);
  if (const auto why = why_unreachable(task)) {
    own.drop(own.added, robot, *why);
    return own.added++;
  }
  agents::Job job{own.added, {}, own.steps};
  for (size_t at = 0; at < task.cells.size(); ++at)
    job.stops.push_back({own.roads.vertex(task.cells[at]), task.waits.empty() ? 0 : task.waits[at]});
  own.dispatcher.add(std::move(job), static_cast<agents::Agent>(robot.value_or(agents::kNobody)));
  return own.added++;
}

FleetStep Fleet::step(const std::vector<size_t>& held) {
  State& own = state();
  for (const size_t robot : held) own.require_robot(robot);
  if (!own.is_guided && tasks_open() > 0) {
    agents::guide(own.lanes, own.query.starts.size(), own.dispatcher.stops(), own.query.seed, own.threads);
    own.is_guided = true;
  }
  const Stopwatch clock;
  std::vector<agents::Agent> still = own.aim(held);
  still.insert(still.end(), held.begin(), held.end());
  std::vector<agents::Pose> before(own.query.starts.size());
  for (agents::Agent robot = 0; robot < own.driver.window().robots(); ++robot) before[robot] = own.driver.pose(robot);
  own.driver.step(still, clock);
  for (agents::Agent robot = 0; robot < own.driver.window().robots(); ++robot)
    own.next.actions += own.action(before[robot], own.driver.pose(robot));
  if (const auto fault = own.check.carry_out(own.next.actions, held, ++own.steps))
    throw Error(Code::kWrongAnswer,
                fmt::format("the step failed its check, and was withheld: {}; please report this as a bug", *fault));
  own.note_arrivals();
  return std::exchange(own.next, {});
}

std::vector<Cell> Fleet::cells() const { return state().check.cells; }
std::string Fleet::headings() const { return state().check.headings; }

std::optional<Cell> Fleet::goal(size_t robot) const {
  state().require_robot(robot);
  const agents::Job* const job = state().dispatcher.job_of(static_cast<agents::Agent>(robot));
  return job == nullptr ? std::nullopt : std::optional(state().roads.cell(job->stops.front().vertex));
}

int64_t Fleet::steps() const { return state().steps; }
size_t Fleet::tasks_done() const { return state().done; }
size_t Fleet::tasks_open() const { return state().added - state().done - state().dropped; }

}  // namespace gridpath
