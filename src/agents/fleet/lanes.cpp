#include "agents/fleet/lanes.hpp"

namespace gridpath::agents {

Lanes::Lanes(const World& world, const Roads& roads, bool turning, size_t robots)
    : roads_(roads),
      components_(world),
      parts_(roads.size()),
      sizes_(roads.size()),
      density_(static_cast<float>(robots) / static_cast<float>(roads.size())),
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
  find_bays(std::min<size_t>(robots + 1, 256));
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
  // The tips go first, all together, so that what is left of a tree is its middle.
  for (Vertex vertex = 0; vertex < vertices(); ++vertex) {
    if (std::ranges::count(std::span(ahead_).subspan(pose_of(vertex, 0), 4), kNowhere) == 3) take_if_last(vertex);
  }
  for (size_t at = 0; at < taken.size();) take_if_last(taken[at++].second);
  for (size_t at = taken.size(); at-- > 0;) depths_[taken[at].first] = depths_[taken[at].second] + 1;
}

/// A bay has one way out, and is so small that robots could fill it. It counts as a dead end.
void Lanes::find_bays(size_t most) {
  const std::vector<int> in_dead_end = depths_;
  std::vector<Pose> met_from(vertices(), kNowhere);
  std::vector<std::pair<Vertex, int>> bay;
  const auto is_bay = [&](Pose way_in) {
    const Vertex door = vertex_of(way_in);
    met_from[ahead_[way_in]] = way_in;
    bay.assign(1, {ahead_[way_in], 1});
    for (size_t at = 0; at < bay.size(); ++at) {
      const auto [vertex, depth] = bay[at];
      for (const Vertex next : std::span(ahead_).subspan(pose_of(vertex, 0), 4)) {
        if (next == door && at > 0) return false;
        if (next != kNowhere && next != door && std::exchange(met_from[next], way_in) != way_in)
          bay.emplace_back(next, depth + 1);
      }
      if (bay.size() > most || 2 * bay.size() >= sizes_[parts_[door]]) return false;
    }
    return true;
  };
  for (Pose way_in = 0; way_in < ahead_.size(); ++way_in) {
    if (ahead_[way_in] == kNowhere || in_dead_end[ahead_[way_in]] > 0 || !is_bay(way_in)) continue;
    for (const auto& [vertex, depth] : bay) depths_[vertex] = std::max(depths_[vertex], depth);
  }
}

bool Lanes::count(Vertex goal, Steps* table, Scratch& scratch, std::span<const Vertex> closed) const {
  const auto mark_closed = [&](Steps weight) {
    for (const Vertex vertex : closed) std::fill_n(table + entry(pose_of(vertex, 0)), 4 >> shift_, weight);
  };
  std::fill_n(table, table_size(), kNoWay);
  mark_closed(0);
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
  mark_closed(kNoWay);
  return weight + kHeaviest < kNoWay;
}

}  // namespace gridpath::agents
