#include "solvers/ch/corners/labels.hpp"

#include "solvers/index_file.hpp"
#include "support/sort.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

constexpr uint64_t kFar = uint64_t{1} << 62;

struct Draft {
  std::vector<uint32_t> first_entry{0};
  std::vector<Labels::Entry> entries;
  std::vector<Labels::Onward> onward;
  /// By entry, a mask of the directions that its climb can begin with.
  std::vector<uint16_t> first_steps;
};

struct Climb {
  uint32_t hub;
  uint64_t distance;
  Labels::Onward onward;
};

/// Makes one label from those of the nodes above.
class Labeller {
 public:
  Labeller(const Hierarchy& hierarchy, const Draft& draft, size_t hubs)
      : hierarchy_(hierarchy), draft_(draft), distances_(hubs, kFar), onward_(hubs) {}

  std::vector<Climb> label(uint32_t number) {
    hubs_.clear();
    const uint32_t rank = hierarchy_.from_top(number);
    for (uint32_t edge = hierarchy_.first_edge[rank]; edge < hierarchy_.first_edge[rank + 1]; ++edge) inherit(edge);
    sort_all(hubs_);
    std::vector<Climb> climbs;
    for (const uint32_t hub : hubs_) {
      if (!has_shorter_way(hub)) climbs.push_back({hub, distances_[hub], onward_[hub]});
    }
    for (const uint32_t hub : hubs_) distances_[hub] = kFar;
    climbs.push_back({number, 0, {kAbsent, kAbsent}});
    return climbs;
  }

 private:
  void inherit(uint32_t edge) {
    const Hierarchy::Edge& up = hierarchy_.edges[edge];
    const uint32_t above = hierarchy_.from_top(up.upper);
    for (uint32_t at = draft_.first_entry[above]; at < draft_.first_entry[above + 1]; ++at) {
      const uint32_t hub = draft_.entries[at].hub();
      const uint64_t distance = up.length + draft_.entries[at].distance();
      if (distance >= distances_[hub] || (draft_.first_steps[at] & up.wasteful_after) != 0) continue;
      if (distances_[hub] == kFar) hubs_.push_back(hub);
      distances_[hub] = distance;
      onward_[hub] = {edge, at};
    }
  }

  [[nodiscard]] bool has_shorter_way(uint32_t hub) const {
    return std::any_of(
        draft_.entries.begin() + draft_.first_entry[hub], draft_.entries.begin() + draft_.first_entry[hub + 1],
        [&, climb = distances_[hub]](Labels::Entry over) { return distances_[over.hub()] + over.distance() < climb; });
  }

  const Hierarchy& hierarchy_;
  const Draft& draft_;
  std::vector<uint64_t> distances_;
  std::vector<Labels::Onward> onward_;
  std::vector<uint32_t> hubs_;
};

/// How many nodes from `first` on have edges only to those before it, and so can be labelled at the same time.
size_t independent_nodes(const Hierarchy& hierarchy, uint32_t first, size_t most) {
  const auto is_ready = [&](const Hierarchy::Edge& edge) { return hierarchy.from_top(edge.upper) < first; };
  uint32_t count = 1;
  while (count < most && std::ranges::all_of(hierarchy.edges_of(hierarchy.from_top(first + count)), is_ready)) ++count;
  return count;
}

}  // namespace

bool Labels::fits(const Hierarchy& hierarchy) const {
  if (first_entry.empty() || count() > hierarchy.cell_of_rank.size() || onward.size() != entries.size() ||
      !is_partition(first_entry, count(), entries.size()) ||
      std::ranges::adjacent_find(first_entry) != first_entry.end())
    return false;
  bool sound = true;
  for (size_t at = 0; at < entries.size(); ++at) {
    const auto [edge, entry] = onward[at];
    sound &= entries[at].hub() < count() && (edge == kAbsent || (edge < hierarchy.edges.size() && entry < at));
  }
  return sound;
}

Labels make_labels(const Hierarchy& hierarchy, const Preparation& preparation) {
  constexpr size_t kMostAtOnce = 1024;
  const size_t most = hierarchy.has_core() ? 0 : std::min(hierarchy.cell_of_rank.size(), size_t{1} << Labels::kHubBits);

  Draft draft;
  ThreadPool pool(preparation.threads);
  std::vector<Labeller> labellers(pool.workers(), Labeller(hierarchy, draft, most));
  std::vector<std::vector<Climb>> labels;
  for (uint32_t first = 0; first < most && draft.entries.size() < preparation.most_label_entries;
       first += labels.size()) {
    labels.resize(independent_nodes(hierarchy, first, std::min(kMostAtOnce, most - first)));
    pool.for_each(labels.size(), [&](size_t at, unsigned worker) { labels[at] = labellers[worker].label(first + at); });
    const auto is_too_long = [](const Climb& climb) { return static_cast<double>(climb.distance) >= Labels::kTooLong; };
    if (std::ranges::any_of(labels, [&](const auto& label) { return std::ranges::any_of(label, is_too_long); })) break;
    for (const std::vector<Climb>& label : labels) {
      for (const auto& [hub, distance, onward] : label) {
        draft.entries.emplace_back(hub, distance);
        draft.onward.push_back(onward);
        draft.first_steps.push_back(onward.edge == kAbsent ? 0 : hierarchy.edges[onward.edge].first_steps);
      }
      draft.first_entry.push_back(static_cast<uint32_t>(draft.entries.size()));
    }
  }

  return {Table(std::move(draft.first_entry)), Table(std::move(draft.entries)), Table(std::move(draft.onward))};
}

}  // namespace gridpath
