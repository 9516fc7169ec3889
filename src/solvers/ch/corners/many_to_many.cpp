// Many costs at once (Knopp and others, 2007). Each target leaves its distance in a bucket at every hub that it climbs
// to, and each source reads the buckets of its own hubs.

#include <queue>

#include "solvers/ch/corners/prepared.hpp"
#include "support/interruption.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

constexpr uint64_t kUnclimbed = uint64_t{1} << 62;

/// A hub, by its place from the top, or a target; and the distance to it.
struct Reached {
  uint32_t number;
  uint64_t distance;
};

class Climber {
 public:
  explicit Climber(const Ch& ch) : ch_(ch), distances_(ch.hierarchy.cell_of_rank.size(), kUnclimbed) {}

  /// Every hub that a cell's shortest routes can have for their highest.
  std::vector<Reached> hubs_of(Cell cell) {
    const Subgoals& subgoals = ch_.subgoals;
    const Hierarchy& hierarchy = ch_.hierarchy;
    const auto join = [&](Cell subgoal) {
      climb_to(hierarchy.from_top(hierarchy.rank_of_corner[subgoals.corners().number(subgoal)]),
               subgoals.lengths().between(cell, subgoal));
    };
    subgoals.look_straight(cell, join);
    for (const Direction diagonal : kDiagonals) subgoals.sweep(cell, diagonal, join, Subgoals::kAnywhere);
    while (!open_.empty()) {
      const auto [distance, hub] = open_.top();
      open_.pop();
      if (distance > distances_[hub]) continue;
      if (hub < ch_.labels.count()) {
        for (const Labels::Entry entry : ch_.labels.of(hub)) reach(entry.hub(), distance + entry.distance());
        continue;
      }
      for (const Hierarchy::Edge& edge : hierarchy.edges_of(hierarchy.from_top(hub)))
        climb_to(hierarchy.from_top(edge.upper), distance + edge.length);
    }
    std::vector<Reached> hubs;
    for (const uint32_t hub : reached_) {
      if (!has_shorter_way(hub)) hubs.push_back({hub, distances_[hub]});
    }
    for (const uint32_t hub : std::exchange(reached_, {})) distances_[hub] = kUnclimbed;
    return hubs;
  }

 private:
  bool reach(uint32_t hub, uint64_t distance) {
    if (distance >= distances_[hub]) return false;
    if (std::exchange(distances_[hub], distance) == kUnclimbed) reached_.push_back(hub);
    return true;
  }

  void climb_to(uint32_t hub, uint64_t distance) {
    if (reach(hub, distance)) open_.emplace(distance, hub);
  }

  [[nodiscard]] bool has_shorter_way(uint32_t hub) const {
    const auto is_shorter = [&](uint32_t higher, uint64_t down) { return distances_[higher] + down < distances_[hub]; };
    if (hub < ch_.labels.count())
      return std::ranges::any_of(ch_.labels.of(hub),
                                 [&](Labels::Entry over) { return is_shorter(over.hub(), over.distance()); });
    return std::ranges::any_of(ch_.hierarchy.edges_of(ch_.hierarchy.from_top(hub)), [&](const Hierarchy::Edge& edge) {
      return is_shorter(ch_.hierarchy.from_top(edge.upper), edge.length);
    });
  }

  const Ch& ch_;
  std::vector<uint64_t> distances_;
  std::vector<uint32_t> reached_;
  std::priority_queue<std::pair<uint64_t, uint32_t>, std::vector<std::pair<uint64_t, uint32_t>>, std::greater<>> open_;
};

}  // namespace

std::vector<double> Ch::costs(std::span<const Cell> sources, std::span<const Cell> targets, unsigned threads) const {
  ThreadPool pool(threads);
  std::vector<Climber> climbers(pool.workers(), Climber(*this));
  std::vector<std::vector<Reached>> hubs(targets.size());
  pool.for_each(targets.size(),
                [&](size_t target, unsigned worker) { hubs[target] = climbers[worker].hubs_of(targets[target]); });
  std::vector<std::vector<Reached>> buckets(hierarchy.cell_of_rank.size());
  for (uint32_t target = 0; target < targets.size(); ++target) {
    for (const auto [hub, distance] : std::exchange(hubs[target], {})) buckets[hub].push_back({target, distance});
  }

  const WholeLengths& lengths = subgoals.lengths();
  const double unit = subgoals.grid().cheapest() / static_cast<double>(lengths.straight);
  std::vector<double> table(sources.size() * targets.size());
  pool.for_each(sources.size(), [&](size_t source, unsigned worker) {
    Interruption::poll();
    std::vector<uint64_t> row(targets.size(), kUnclimbed);
    for (const auto [hub, up] : climbers[worker].hubs_of(sources[source])) {
      for (const auto [target, down] : buckets[hub]) row[target] = std::min(row[target], up + down);
    }
    for (size_t target = 0; target < targets.size(); ++target) {
      const uint64_t direct = lengths.between(sources[source], targets[target]);
      if (row[target] > direct && subgoals.in_plain_reach(sources[source], targets[target])) row[target] = direct;
      table[source * targets.size() + target] =
          row[target] == kUnclimbed ? HUGE_VAL : static_cast<double>(row[target]) * unit;
    }
  });
  return table;
}

}  // namespace gridpath
