#include "agents/fleet/lanes.hpp"

namespace gridpath::agents {

Lanes::Lanes(const World& world, const Roads& roads, bool turning)
    : roads_(roads),
      components_(world),
      parts_(roads.size()),
      sizes_(roads.size()),
      shift_(turning ? 0 : 2),
      ahead_(4 * roads.size(), kNowhere),
      behind_(ahead_.size(), kNowhere),
      weights_(ahead_.size(), kStep),
      depths_(roads.size()) {
  for (Vertex vertex = 0; vertex < roads.size(); ++vertex)
    ++sizes_[parts_[vertex] = components_.of(roads.cell(vertex)).value()];
  for (Vertex from = 0; from < roads.size(); ++from) {
    for (const Vertex to : roads.next(from)) {
      const Direction way = world.geometry().direction_to(roads.cell(from), roads.cell(to));
      const auto heading = static_cast<Heading>(std::ranges::find(kHeadings, way) - kHeadings.begin());
      if (heading == kHeadings.size() || sizes_[parts_[to]] < sizes_[parts_[from]]) continue;
      ahead_[pose_of(from, heading)] = to;
      behind_[pose_of(to, heading)] = pose_of(from, heading);
    }
  }
  find_dead_ends();
}

bool Lanes::may_lead(Vertex from, Vertex to) const {
  return parts_[from] == parts_[to] ||
         (sizes_[parts_[from]] <= sizes_[parts_[to]] && components_.joined(roads_.cell(from), roads_.cell(to)));
}

/// They are what goes if vertices are taken away, again and again, whose one way out is also a way in.
void Lanes::find_dead_ends() {
  std::vector<std::pair<Vertex, Vertex>> taken;
  const auto take_if_last = [&](Vertex vertex) {
    Vertex only = kNowhere;
    for (Heading heading = 0; heading < 4; ++heading) {
      const Vertex other = ahead_[pose_of(vertex, heading)];
      if (other != kNowhere && depths_[other] == 0 && std::exchange(only, other) != kNowhere) return kNowhere;
    }
    if (only == kNowhere || depths_[vertex] > 0 || !roads_.leads(only, vertex)) return kNowhere;
    depths_[vertex] = 1;
    return taken.emplace_back(vertex, only).second;
  };
  for (Vertex vertex = 0; vertex < vertices(); ++vertex) take_if_last(vertex);
  for (size_t at = 0; at < taken.size(); ++at) take_if_last(taken[at].second);
  for (size_t at = taken.size(); at-- > 0;) depths_[taken[at].first] = depths_[taken[at].second] + 1;
}

bool Lanes::count(Vertex goal, Steps* table, Scratch& scratch) const {
  std::fill_n(table, table_size(), kNoWay);
  scratch.order.clear();
  size_t waiting = 0;
  const auto reach = [&](Pose pose, int weight) {
    if (weight >= table[entry(pose)]) return;
    table[entry(pose)] = static_cast<Steps>(weight);
    scratch.buckets[weight & kHeaviest].push_back(pose);
    ++waiting;
  };
  for (Heading heading = 0; heading < 4; ++heading) reach(pose_of(goal, heading), 0);
  int weight = 0;
  for (; waiting > 0; ++weight) {
    std::vector<Pose>& bucket = scratch.buckets[weight & kHeaviest];
    for (const Pose pose : bucket) {
      if (table[entry(pose)] != weight) continue;
      scratch.order.push_back(pose);
      for (Pose after = pose; after < pose + (turning() ? 1 : 4); ++after) {
        const Pose move = behind_[after];
        if (move != kNowhere) reach(pose_of(vertex_of(move), heading_of(pose)), weight + weights_[move]);
      }
      if (!turning()) continue;
      reach(turned(pose, 1), weight + kStep);
      reach(turned(pose, 3), weight + kStep);
    }
    waiting -= bucket.size();
    bucket.clear();
  }
  return weight + kHeaviest < kNoWay;
}

}  // namespace gridpath::agents
