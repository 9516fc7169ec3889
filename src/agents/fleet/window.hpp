#pragma once

#include "agents/fleet/lanes.hpp"
#include "agents/team.hpp"

namespace gridpath::agents {

/// Every robot's path for the next few steps. Those that have been put in never collide.
class Window {
 public:
  static constexpr int kSlots = 16;
  /// By time, from now.
  using Path = std::array<Pose, kSlots>;

  /// What a robot wants.
  struct Aim {
    /// The weights of the ways to its goal. Null if it has none.
    const Steps* table = nullptr;
    /// What its regret counts for.
    float urgency = 1;
    /// It may not move at all.
    bool is_pinned = false;
  };

  Window(const Lanes& own, std::span<const Pose> starts, int steps);

  [[nodiscard]] Agent robots() const { return static_cast<Agent>(paths_.size()); }
  [[nodiscard]] const Path& path(Agent robot) const { return paths_[robot]; }
  [[nodiscard]] Agent at(Vertex vertex, int time) const { return cells_[vertex][slot(time)]; }

  void lift(Agent robot) { mark(robot, kNobody); }
  void put(Agent robot, const Path& path) {
    paths_[robot] = path;
    mark(robot, robot);
  }
  /// Keeps a robot where it is, and with it those whose way it then blocks.
  void stop(Agent robot);
  /// Takes the first step. Each path gets a wait at its end.
  void advance();

  /// What a step loses on the lightest way to the goal, which an earlier step does a little more. A robot with no goal
  /// wants to be out of any dead end. `move` is `kNowhere` for a wait or a turn.
  [[nodiscard]] int regret(const Steps* table, bool has_arrived, Pose from, Pose to, Pose move, int time) const {
    constexpr int kFlat = 14;
    const int share = kFlat + horizon - time;
    const int fuss = from == to ? 0 : 2;
    if (has_arrived) return fuss;
    if (table == nullptr) {
      const int depth = lanes.depth(vertex_of(from));
      return fuss + share * Lanes::kStep * std::max(0, lanes.depth(vertex_of(to)) - std::max(depth - 1, 0));
    }
    const int weight = move == kNowhere ? Lanes::kStep : lanes.weight(move);
    return share * (weight + table[lanes.entry(to)] - table[lanes.entry(from)]);
  }
  [[nodiscard]] bool is_goal(const Steps* table, Pose pose) const {
    return table != nullptr && table[lanes.entry(pose)] == 0;
  }
  [[nodiscard]] int regret_of(Agent robot) const;

  const Lanes& lanes;
  const int horizon;
  std::vector<Aim> aims;
  /// Of each robot's path.
  std::vector<int> regrets;

 private:
  [[nodiscard]] unsigned slot(int time) const { return (now_ + time) % kSlots; }
  void mark(Agent robot, Agent as) {
    for (int time = 1; time <= horizon; ++time) cells_[vertex_of(paths_[robot][time])][slot(time)] = as;
  }

  std::vector<Path> paths_;
  /// Who is on each vertex, in a ring of times.
  std::vector<std::array<Agent, kSlots>> cells_;
  unsigned now_ = 0;
};

}  // namespace gridpath::agents
