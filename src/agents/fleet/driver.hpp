#pragma once

#include "agents/fleet/goal_tables.hpp"
#include "agents/fleet/improver.hpp"
#include "agents/fleet/unblocking.hpp"
#include "support/stopwatch.hpp"
#include "support/thread_pool.hpp"

namespace gridpath::agents {

/// Moves robots toward their goals, a step at a time. It says who is urgent, and spends the time on the window.
class Driver {
 public:
  /// With a `step_time` of 0 ms, each step gets a fixed amount of work.
  Driver(const Lanes& lanes, std::span<const Pose> starts, double step_time, uint64_t seed, unsigned threads);

  [[nodiscard]] const Window& window() const { return window_; }
  [[nodiscard]] Pose pose(Agent robot) const { return window_.path(robot)[0]; }
  [[nodiscard]] Vertex goal(Agent robot) const { return progress_[robot].goal; }

  /// `kNowhere` is no goal.
  void aim(Agent robot, Vertex goal);
  /// Between aiming and what follows. False if a way is too heavy for a table.
  bool count_tables() { return tables_.count(threads_); }
  [[nodiscard]] bool can_arrive(Agent robot) const {
    return progress_[robot].table == nullptr || progress_[robot].table[window_.lanes.entry(pose(robot))] != kNoWay;
  }

  /// The robots that are `still` neither move nor turn. The step's time is by `clock`.
  void step(std::span<const Agent> still, const Stopwatch& clock);

 private:
  struct Progress {
    Vertex goal = kNowhere;
    const Steps* table = nullptr;
    /// A table of its own, round those that have stood for long.
    std::vector<Steps> detour{};
    /// The least weight that has been left to it.
    int best = kNoWay;
    /// About how many steps it has lately come no nearer than that.
    float stall = 0;
    /// With the right of way, the steps that it has still to gain.
    int owed = 0;
    /// As `best`, but for good; and the steps since.
    int record = kNoWay;
    int since_record = 0;
  };

  [[nodiscard]] int weight_left(Agent robot) const;
  [[nodiscard]] bool is_leaving_dead_end(Agent robot) const;
  void choose_table(Agent robot, std::span<const Vertex> blocked);
  void note_progress(Agent robot);
  void rank_right_of_way();
  void unblock();
  void improve_in_regions(ThreadPool& pool, float temperature, double until, const Stopwatch& clock);

  double step_time_;
  /// The stall that earns the right of way. In a crowd, waiting is usual and making way is dear.
  float patience_;
  Window window_;
  GoalTables tables_;
  unsigned threads_;
  std::vector<WindowImprover> improvers_;
  Random random_;
  uint64_t steps_ = 0;
  std::vector<Progress> progress_;
  /// Robots that have been stalled for long. The first outweighs all others.
  std::vector<Agent> right_of_way_;
  Agent leader_ = kNobody;
  Unblocking unblocking_;
  /// The latest step at which a robot got a goal, or an unblocking began.
  uint64_t last_news_ = 0;
  std::vector<Agent> by_vertex_;
  /// By robot, the steps for which it has been pinned.
  std::vector<int> stood_;
  Lanes::Scratch scratch_;
};

}  // namespace gridpath::agents
