#include "agents/fleet/dispatcher.hpp"

namespace gridpath::agents {

void Dispatcher::add(Job job, Agent robot) {
  if (robot != kNobody) return queues_[robot].push_back(std::move(job));
  job.may_change_hands = true;
  open_by_vertex_.emplace(job.stops.front().vertex, job.number);
  const size_t number = job.number;
  open_.emplace(number, std::move(job));
}

Job Dispatcher::take(size_t number) {
  Job job = std::move(open_.extract(number).mapped());
  open_by_vertex_.erase({job.stops.front().vertex, number});
  return job;
}

void Dispatcher::note_held(std::span<const size_t> held) {
  constexpr int kTooLong = 20;
  std::vector<int> now(queues_.size());
  for (const size_t robot : held) {
    now[robot] = std::min(held_for_[robot] + 1, kTooLong);
    std::list<Job>& queue = queues_[robot];
    if (now[robot] < kTooLong || queue.empty() || !queue.front().may_change_hands) continue;
    add(std::move(queue.front()), kNobody);
    queue.pop_front();
  }
  held_for_ = std::move(now);
}

/// In moves. `kNowhere` if none is wanted.
template <class IsWanted>
Vertex Dispatcher::nearest(Vertex from, Flow flow, IsWanted is_wanted) {
  met_in_[from] = ++searches_;
  queue_.assign(1, from);
  for (size_t at = 0; at < queue_.size(); ++at) {
    if (is_wanted(queue_[at])) return queue_[at];
    for (Heading heading = 0; heading < 4; ++heading) {
      const Pose pose = pose_of(queue_[at], heading);
      const Vertex next = flow == Flow::kForward ? lanes_.ahead(pose) : lanes_.behind(pose);
      if (next != kNowhere && std::exchange(met_in_[next], searches_) != searches_) queue_.push_back(next);
    }
  }
  return kNowhere;
}

/// Whichever are fewer, jobs or free robots, take the nearest of the others. So that far jobs do not starve, one turn
/// in eight goes to the oldest, once that is overdue.
std::vector<Job> Dispatcher::assign(const Window& window, std::span<const size_t> held, int64_t now) {
  constexpr int kTurns = 8;
  constexpr int64_t kOverdue = 500;
  std::vector<Job> unreachable;
  std::vector<Agent> free;
  note_held(held);
  for (Agent robot = 0; !open_.empty() && robot < window.robots(); ++robot) {
    if (is_free(robot)) free.push_back(robot);
  }
  const auto find_robot_for = [&](size_t number) {
    bool is_reachable = false;
    const Vertex found = nearest(open_.at(number).stops.front().vertex, Flow::kBackward, [&](Vertex vertex) {
      const Agent robot = window.at(vertex, 0);
      is_reachable = is_reachable || robot != kNobody;
      return robot != kNobody && is_free(robot);
    });
    if (found != kNowhere) queues_[window.at(found, 0)].push_back(take(number));
    if (!is_reachable) unreachable.push_back(take(number));
  };

  if (open_.size() <= free.size()) {
    for (auto job = open_.begin(); job != open_.end();) find_robot_for((job++)->first);
    return unreachable;
  }
  for (const Agent robot : free) {
    if (++since_oldest_ >= kTurns && !open_.empty() && now - open_.begin()->second.added_at > kOverdue) {
      since_oldest_ = 0;
      find_robot_for(open_.begin()->first);
    }
    since_oldest_ = std::min(since_oldest_, kTurns);
    if (!queues_[robot].empty()) continue;
    auto job = open_by_vertex_.end();
    const auto has_job = [&](Vertex vertex) {
      job = open_by_vertex_.lower_bound({vertex, 0});
      return job != open_by_vertex_.end() && job->first == vertex;
    };
    if (nearest(vertex_of(window.path(robot)[0]), Flow::kForward, has_job) != kNowhere)
      queues_[robot].push_back(take(job->second));
  }
  return unreachable;
}

std::vector<Vertex> Dispatcher::stops() const {
  std::vector<Vertex> all;
  const auto add_stops = [&](const Job& job) {
    std::ranges::transform(job.stops, std::back_inserter(all), &Stop::vertex);
  };
  for (const auto& [number, job] : open_) add_stops(job);
  for (const std::list<Job>& queue : queues_) std::ranges::for_each(queue, add_stops);
  return all;
}

}  // namespace gridpath::agents
