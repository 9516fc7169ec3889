#pragma once

#include <list>
#include <map>
#include <set>

#include "agents/fleet/window.hpp"

namespace gridpath::agents {

struct Stop {
  Vertex vertex;
  int64_t wait;
};

struct Job {
  size_t number;
  /// Those that are still to come. The first one's wait is what is left of it.
  std::list<Stop> stops;
  int64_t added_at = 0;
  /// Whether its robot is waiting on the first.
  bool is_waiting = false;
  /// Until its first stop, if it was for any robot.
  bool may_change_hands = false;
};

/// Says which robot does which job.
class Dispatcher {
 public:
  Dispatcher(const Lanes& lanes, size_t robots)
      : lanes_(lanes), queues_(robots), held_for_(robots), met_in_(lanes.vertices()) {}

  /// Any robot may take one that is for `kNobody`.
  void add(Job job, Agent robot);
  /// Gives such jobs to the robots that have none, and takes them back from those that stay `held`. Returns those that
  /// no robot can reach.
  std::vector<Job> assign(const Window& window, std::span<const size_t> held, int64_t now);

  /// Null if it has none.
  Job* job_of(Agent robot) { return queues_[robot].empty() ? nullptr : &queues_[robot].front(); }
  void end_job(Agent robot) { queues_[robot].pop_front(); }
  /// Every stop of every job.
  [[nodiscard]] std::vector<Vertex> stops() const;

 private:
  template <class IsWanted>
  Vertex nearest(Vertex from, Flow flow, IsWanted is_wanted);
  Job take(size_t number);
  void note_held(std::span<const size_t> held);
  [[nodiscard]] bool is_free(Agent robot) const { return queues_[robot].empty() && held_for_[robot] == 0; }

  const Lanes& lanes_;
  std::vector<std::list<Job>> queues_;
  std::vector<int> held_for_;
  std::map<size_t, Job> open_;
  /// The first stop and the number of each of those.
  std::set<std::pair<Vertex, size_t>> open_by_vertex_;
  int since_oldest_ = 0;
  /// By vertex, the last search that came to it.
  std::vector<uint64_t> met_in_;
  uint64_t searches_ = 0;
  std::vector<Vertex> queue_;
};

}  // namespace gridpath::agents
