#include "agents/lns/interval_search.hpp"

namespace gridpath::agents {

bool IntervalSearch::find(const Errand& errand, int deadline, int haste, Path& path) {
  constexpr size_t kMostNodes = 1'000'000;
  const Timetable::Stay* const for_good = &timetable_.at(errand.goal).back();
  to_goal_ = errand.to_goal;
  haste_ = haste;
  deadline_ = std::min(deadline, kLastTime);
  soonest_ = std::max(Timetable::opening(for_good), errand.alone());
  if (soonest_ > deadline_) return false;
  ++search_;
  nodes_.resize(1);
  buckets_.assign(deadline_ + deadline_ * haste / 16 + 1, 0);
  lowest_ = buckets_.size();
  offer(errand.start, timetable_.after(errand.start, 0), 0, 0);
  uint32_t found = 0;
  while (found == 0 && lowest_ < buckets_.size() && nodes_.size() < kMostNodes) {
    const uint32_t number = buckets_[lowest_];
    if (number == 0) {
      ++lowest_;
      continue;
    }
    const Node& node = nodes_[number];
    buckets_[lowest_] = node.next_in_bucket;
    if (node.stay->reached < node.time) continue;
    if (node.stay == for_good) {
      found = number;
    } else {
      expand(number);
    }
  }
  work_ += nodes_.size();
  if (found != 0) trace_back(found, path);
  return found != 0;
}

void IntervalSearch::expand(uint32_t number) {
  const Node node = nodes_[number];
  const int pushed_out = node.stay->first;
  const Vertex pusher_from = node.stay->came_from;
  const int earliest = node.time + 1;
  const std::span next = roads_.next(node.vertex);
  for (const Vertex vertex : next) timetable_.prefetch(vertex);
  // The last offer is the first to be followed. That is straight on, or else by chance.
  const Vertex onward = number > 1 ? roads_.onward(nodes_[node.parent].vertex, node.vertex) : kNowhere;
  size_t at = onward == kNowhere ? random_.below(static_cast<int>(next.size()))
                                 : (std::ranges::find(next, onward) - next.begin() + 1) % next.size();
  for (size_t left = next.size(); left > 0; --left, at = at + 1 == next.size() ? 0 : at + 1) {
    const Vertex vertex = next[at];
    const int latest = std::min(pushed_out - (vertex == pusher_from ? 1 : 0), deadline_ - to_goal_[vertex]);
    if (latest < earliest) continue;
    for (Timetable::Stay* stay = timetable_.after(vertex, earliest);; ++stay) {
      const int time = std::max(earliest, Timetable::opening(stay));
      if (time > latest) break;
      if (time < stay->first) offer(vertex, stay, time, number);
      if (stay->first >= latest) break;
    }
  }
}

inline void IntervalSearch::offer(Vertex vertex, Timetable::Stay* stay, int time, uint32_t parent) {
  if (stay->search == search_ && stay->reached <= time) return;
  stay->search = search_;
  stay->reached = static_cast<uint16_t>(time);
  const int h = to_goal_[vertex];
  const size_t bucket = time + h > soonest_ ? time + h + h * haste_ / 16 : h;
  nodes_.push_back({stay, vertex, time, parent, buckets_[bucket]});
  buckets_[bucket] = static_cast<uint32_t>(nodes_.size() - 1);
  lowest_ = std::min(lowest_, bucket);
}

void IntervalSearch::trace_back(uint32_t number, Path& path) const {
  path.resize(nodes_[number].time + 1);
  for (auto end = path.end(); number != 0; number = nodes_[number].parent) {
    const auto begin = path.begin() + nodes_[number].time;
    std::fill(begin, std::exchange(end, begin), nodes_[number].vertex);
  }
}

}  // namespace gridpath::agents
