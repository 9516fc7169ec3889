#include "agents/fleet/driver.hpp"

#include <numeric>

#include "support/sort.hpp"

namespace gridpath::agents {
namespace {

/// A longer window sees more, and takes longer to fill well, above all in a crowd.
int horizon_for(const Lanes& lanes, double microseconds_a_robot) {
  const int steps = microseconds_a_robot < 80 ? 5 : microseconds_a_robot < 180 ? 6 : 8;
  return !lanes.turning() ? steps - 2 : lanes.density() > 0.6F ? steps - 1 : steps;
}

}  // namespace

Driver::Driver(const Lanes& lanes, std::span<const Pose> starts, double step_time, uint64_t seed, unsigned threads)
    : step_time_(step_time),
      patience_(std::max(20.0F, 400 * lanes.density() * lanes.density() * std::max(1.0F, 3 * lanes.density()))),
      window_(lanes, starts, horizon_for(lanes, 1e3 * step_time * threads / static_cast<double>(starts.size()))),
      tables_(lanes, starts.size()),
      threads_(threads),
      random_(seed),
      progress_(starts.size()),
      stood_(starts.size()) {
  constexpr size_t kRobotsWorthARegion = 40;
  const size_t regions = step_time > 0 ? std::clamp<size_t>(starts.size() / kRobotsWorthARegion, 1, threads) : 1;
  while (improvers_.size() < regions) improvers_.emplace_back(window_, random_.next());
}

void Driver::aim(Agent robot, Vertex goal) {
  window_.aims[robot].table = goal == kNowhere ? nullptr : tables_.take(goal);
  if (progress_[robot].goal != kNowhere) tables_.give_back(progress_[robot].goal);
  last_news_ = steps_;
  progress_[robot] = {goal, window_.aims[robot].table};
}

int Driver::weight_left(Agent robot) const {
  const Steps* const table = window_.aims[robot].table;
  return table == nullptr ? 0 : table[window_.lanes.entry(pose(robot))];
}

bool Driver::is_leaving_dead_end(Agent robot) const {
  const Lanes& lanes = window_.lanes;
  const Vertex here = vertex_of(pose(robot));
  const Steps* const table = window_.aims[robot].table;
  for (Heading heading = 0; lanes.depth(here) > 0 && heading < 4; ++heading) {
    const Vertex next = lanes.ahead(pose_of(here, heading));
    if (next != kNowhere && lanes.depth(next) < lanes.depth(here))
      return table == nullptr ||
             table[lanes.entry(pose_of(next, heading))] < table[lanes.entry(pose_of(here, heading))];
  }
  return false;
}

/// Robots that stand for long may bar the lightest way. One that is stalled then looks for a way round, now and then.
void Driver::choose_table(Agent robot, std::span<const Vertex> blocked) {
  constexpr float kWorthALook = 6;
  Progress& own = progress_[robot];
  const Steps*& table = window_.aims[robot].table;
  const Lanes& lanes = window_.lanes;
  if (own.table == nullptr) return;
  const bool looks = !blocked.empty() && (own.stall >= kWorthALook || own.owed > 0) && (steps_ + robot) % 16 == 0;
  if (!looks && table == own.table) return;
  const int before = weight_left(robot);
  if (looks) {
    own.detour.resize(lanes.table_size());
    table = lanes.count(own.goal, own.detour.data(), scratch_, blocked) ? own.detour.data() : own.table;
  }
  if (blocked.empty() || weight_left(robot) == kNoWay) table = own.table;
  if (weight_left(robot) != before) own.best = weight_left(robot);
}

/// A robot on its way out of a dead end goes before those that want in, as pushing it could not help them.
void Driver::note_progress(Agent robot) {
  constexpr int kOwed = 8;
  Progress& own = progress_[robot];
  const Lanes& lanes = window_.lanes;
  const Vertex here = vertex_of(pose(robot));
  const int left = own.goal == kNowhere ? lanes.depth(here) : weight_left(robot);
  const bool is_leaving = is_leaving_dead_end(robot);
  const bool is_kept_back = own.table != nullptr && left >= own.record && !window_.aims[robot].is_pinned;
  own.since_record = is_kept_back ? own.since_record + 1 : 0;
  own.record = std::min(own.record, left);
  if (left < own.best || left == 0) {
    own.best = left;
    own.stall *= 0.8F;
    const auto exits = std::ranges::count_if(
        std::array{0, 1, 2, 3}, [&](Heading heading) { return lanes.ahead(pose_of(here, heading)) != kNowhere; });
    // It keeps any right of way to the end of a corridor.
    own.owed = left == 0 ? 0 : std::max(own.owed - 1, exits > 2 ? 0 : std::min(own.owed, 1));
  } else if (!window_.aims[robot].is_pinned) {
    own.stall = std::min(patience_, own.stall * (is_leaving ? 1.2F : 1) + 1);
  }
  if (own.stall >= patience_ && (own.owed == 0 || is_leaving)) {
    std::erase(right_of_way_, robot);
    // A leader that is getting on keeps its place.
    const bool is_second = !right_of_way_.empty() && progress_[right_of_way_.front()].stall < 4;
    right_of_way_.insert(is_leaving ? right_of_way_.begin() + (is_second ? 1 : 0) : right_of_way_.end(), robot);
    own.owed = kOwed;
    own.stall = 0;
  }
  // Chance, drawn anew now and then, decides between two that stall each other.
  const float luck = static_cast<float>(Random(steps_ / 32 << 16 | robot).below(256)) / 128;
  const float stall = own.stall / patience_;
  // One that is nearly there is soon on a new task.
  const float nearness = 1 / (1 + static_cast<float>(left) / (10 * Lanes::kStep));
  window_.aims[robot].urgency = (1 + luck * luck * stall * stall) * (1 + 0.6F * nearness);
}

/// A leader that gets nowhere goes to the back, as another may have to move first.
void Driver::rank_right_of_way() {
  constexpr float kLeadersPatience = 16;
  std::erase_if(right_of_way_, [&](Agent robot) { return progress_[robot].owed == 0; });
  if (!right_of_way_.empty() && right_of_way_.front() == leader_ && progress_[leader_].stall > kLeadersPatience)
    std::ranges::rotate(right_of_way_, right_of_way_.begin() + 1);
  const Agent first = right_of_way_.empty() ? kNobody : right_of_way_.front();
  if (std::exchange(leader_, first) != first && first != kNobody) {
    progress_[first].stall = 0;
    progress_[first].best = kNoWay;
  }
  for (float urgency = 0x1p21F; const Agent robot : right_of_way_) {
    window_.aims[robot].urgency = std::max(window_.aims[robot].urgency, urgency);
    urgency /= 128;
  }
}

/// It is for the one that has been kept back the longest, and comes sooner if no other robot arrives either.
void Driver::unblock() {
  if (!unblocking_.is_under_way()) {
    const auto worst = std::ranges::max_element(progress_, {}, &Progress::since_record);
    const bool is_quiet = static_cast<float>(steps_ - last_news_) > 2 * patience_;
    if (static_cast<float>(worst->since_record) < (is_quiet ? 2 : 15) * patience_) return;
    worst->since_record = 0;
    last_news_ = steps_;
    unblocking_.plan(window_, static_cast<Agent>(worst - progress_.begin()));
  }
  unblocking_.carry_on(window_);
}

void Driver::step(std::span<const Agent> still, const Stopwatch& clock) {
  constexpr size_t kShare = 256;
  constexpr int kLongStand = 8;
  const Agent robots = window_.robots();
  for (Window::Aim& aim : window_.aims) aim.is_pinned = false;
  for (const Agent robot : still) window_.aims[robot].is_pinned = true;
  for (const Agent robot : still) window_.stop(robot);
  std::vector<Vertex> blocked;
  for (Agent robot = 0; robot < robots; ++robot) {
    stood_[robot] = window_.aims[robot].is_pinned ? std::min(stood_[robot] + 1, kLongStand) : 0;
    if (stood_[robot] == kLongStand) blocked.push_back(vertex_of(pose(robot)));
  }
  for (Agent robot = 0; robot < robots; ++robot) choose_table(robot, blocked);
  // No thread outlives a step, as a process may fork between two.
  ThreadPool pool(improvers_.size());
  pool.for_each((robots + kShare - 1) / kShare, [&](size_t share, unsigned /*worker*/) {
    for (size_t robot = share * kShare; robot < std::min<size_t>(robots, (share + 1) * kShare); ++robot)
      window_.regrets[robot] = window_.regret_of(static_cast<Agent>(robot));
  });
  for (Agent robot = 0; robot < robots; ++robot) note_progress(robot);
  rank_right_of_way();

  by_vertex_.resize(robots);
  std::iota(by_vertex_.begin(), by_vertex_.end(), Agent{0});
  sort_all(by_vertex_, std::ranges::less(), [&](Agent robot) { return pose(robot); });
  const int rounds = step_time_ > 0 ? 8 : 6;
  const double began = clock.microseconds();
  for (int round = 1; round <= rounds; ++round) {
    const double share = 1.0 * round / rounds;
    improve_in_regions(pool, static_cast<float>(0.14 * (1 - share) + 0.01), began + (1e3 * step_time_ - began) * share,
                       clock);
  }
  unblock();
  window_.advance();
  ++steps_;
}

/// The regions have as many robots each, and their borders lie elsewhere each time.
void Driver::improve_in_regions(ThreadPool& pool, float temperature, double until, const Stopwatch& clock) {
  const size_t robots = window_.robots();
  const auto all = static_cast<Vertex>(window_.lanes.vertices());
  const size_t offset = random_.below(static_cast<int>(robots));
  const auto robot_at = [&](size_t place) { return by_vertex_[(offset + place) % robots]; };
  const auto first_of = [&](size_t region) { return region * robots / improvers_.size(); };
  for (size_t region = 0; region < improvers_.size(); ++region) {
    const Vertex from = vertex_of(pose(robot_at(first_of(region))));
    const Vertex to = vertex_of(pose(robot_at(first_of(region + 1))));
    improvers_[region].confine_to({from, to > from ? to - from : to + all - from, all});
  }
  pool.for_each(improvers_.size(), [&](size_t region, unsigned /*worker*/) {
    WindowImprover& improver = improvers_[region];
    const size_t first = first_of(region);
    const size_t count = first_of(region + 1) - first;
    // Some work is done however late it is. Neighbours are tried in turn, as they share memory.
    const size_t least = step_time_ > 0 ? (count + 7) / 8 : count;
    size_t at = 0;
    for (size_t tries = 0; tries < least || (step_time_ > 0 && (tries % 16 != 0 || clock.microseconds() < until));
         ++tries) {
      at = tries % 16 == 0 ? improver.random().below(static_cast<int>(count)) : (at + 1) % count;
      improver.improve(robot_at(first + at), temperature);
    }
  });
}

}  // namespace gridpath::agents
