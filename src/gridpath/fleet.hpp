#pragma once

// Robots that take task after task. docs/fleets.md is the manual, and members have the names of the JSON's keys.

#include <memory>

#include "gridpath/query.hpp"

namespace gridpath {

struct Inside;

/// In a step, each robot waits, turns, or moves to a cell that shares a side. No two share a cell or swap cells.
struct FleetQuery {
  std::vector<Cell> starts{};
  /// Robots face a way, east at first, and a quarter turn takes a step.
  bool turning = false;
  /// "nearest": free robots take the tasks that are near them. "fixed": of n robots, robot i gets tasks i, i + n and
  /// so on.
  std::string assign = "nearest";
  /// The milliseconds for each step. With 0, a seed gives the same run.
  double step_time = 0;
  int64_t seed = 0;

  /// Keep what `save_run` draws. That stops growing after 4,000,000 actions.
  bool record = false;

  /// As in an `AgentsQuery`.
  std::optional<double> radius{};
  std::optional<int> unit_size{};
  std::map<double, double> terrain{};
  std::vector<Cell> avoid{};
};

struct Task {
  /// To visit in order.
  std::vector<Cell> cells{};
  /// The steps to stay on each; or none.
  std::vector<int64_t> waits{};
  /// Who is to do it, whatever `assign` says.
  std::optional<size_t> robot{};
};

struct FleetStep {
  struct Ending {
    size_t task = 0;
    /// Nothing for one that no robot could take.
    std::optional<size_t> robot{};
  };

  /// A letter for each robot. With turning, F is forward, R clockwise, C the other way and W a wait. Without, N, E, S
  /// and W are moves, and a full stop is a wait.
  std::string actions{};
  std::vector<Ending> done{};
  /// These cannot be reached. Each has a warning.
  std::vector<Ending> dropped{};
  std::vector<Notice> warnings{};
};

/// It keeps the map as it was when the fleet was made, and may outlive its pathfinder. One thread has it at a time.
class Fleet {
 public:
  Fleet(Fleet&& other) noexcept;
  Fleet& operator=(Fleet&& other) noexcept;
  ~Fleet();

  /// Returns the task's number, from 0. One that cannot be reached is dropped in the next step.
  size_t add(const Task& task);
  /// What that step would say of it. Throws what `add` would.
  [[nodiscard]] std::optional<Notice> why_unreachable(const Task& task) const;

  /// Gives every robot's next action, and takes it as done. Those that are `held` up only wait, and the others allow
  /// for that. The first step with a task also lays out the lanes, which can take some seconds.
  FleetStep step(const std::vector<size_t>& held = {});

  /// Where the robots are; and the way that each faces, as a letter of "ESWN", if they turn.
  [[nodiscard]] std::vector<Cell> cells() const;
  [[nodiscard]] std::string headings() const;
  /// The cell that a robot is making for.
  [[nodiscard]] std::optional<Cell> goal(size_t robot) const;

  [[nodiscard]] int64_t steps() const;
  [[nodiscard]] size_t tasks_done() const;
  /// Those that no step has given as done or dropped.
  [[nodiscard]] size_t tasks_open() const;

 private:
  friend Inside;
  struct State;
  explicit Fleet(std::unique_ptr<State> state);
  [[nodiscard]] State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace gridpath
