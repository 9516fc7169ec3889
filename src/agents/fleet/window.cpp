#include "agents/fleet/window.hpp"

namespace gridpath::agents {

Window::Window(const Lanes& own, std::span<const Pose> starts, int steps)
    : lanes(own),
      horizon(steps),
      aims(starts.size()),
      regrets(starts.size()),
      paths_(starts.size()),
      cells_(own.vertices()) {
  for (auto& times : cells_) times.fill(kNobody);
  for (Agent robot = 0; robot < robots(); ++robot) {
    paths_[robot].fill(starts[robot]);
    cells_[vertex_of(starts[robot])][0] = robot;
    mark(robot, robot);
  }
}

void Window::stop(Agent robot) {
  lift(robot);
  for (std::vector<Agent> lifted{robot}; !lifted.empty();) {
    const Agent next = lifted.back();
    lifted.pop_back();
    Path& path = paths_[next];
    path.fill(Pose{path[0]});
    for (int time = 1; time <= horizon; ++time) {
      if (const Agent other = at(vertex_of(path[0]), time); other != kNobody) lift(lifted.emplace_back(other));
    }
    mark(next, next);
  }
}

void Window::advance() {
  for (Agent robot = 0; robot < robots(); ++robot) {
    Path& path = paths_[robot];
    cells_[vertex_of(path[0])][slot(0)] = kNobody;
    cells_[vertex_of(path[horizon])][slot(horizon + 1)] = robot;
    std::copy_n(path.begin() + 1, horizon, path.begin());
  }
  ++now_;
}

int Window::regret_of(Agent robot) const {
  const Path& path = paths_[robot];
  const Steps* const table = aims[robot].table;
  bool has_arrived = false;
  int sum = 0;
  for (int time = 1; time <= horizon; ++time) {
    Pose taken = kNowhere;
    lanes.for_each_move(path[time - 1], [&](Pose move, Pose next) { taken = next == path[time] ? move : taken; });
    sum += regret(table, has_arrived, path[time - 1], path[time], taken, time);
    has_arrived = has_arrived || is_goal(table, path[time]);
  }
  return sum;
}

}  // namespace gridpath::agents
