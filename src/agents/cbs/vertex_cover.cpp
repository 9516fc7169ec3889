#include "agents/cbs/vertex_cover.hpp"

#include <algorithm>
#include <climits>
#include <ranges>
#include <vector>

#include "support/sort.hpp"

namespace gridpath::agents {
namespace {

/// Branch and bound on one connected group at a time.
class Cover {
 public:
  Cover(std::span<const Dependency> dependencies, size_t agents)
      : edges_(agents), share_(agents, kUnseen), owed_(agents) {
    for (const auto& [one, other, delay] : dependencies) {
      edges_[one].push_back({other, delay});
      edges_[other].push_back({one, delay});
    }
  }

  int total() {
    constexpr int kMostBranches = 2000;
    int sum = 0;
    for (size_t agent = 0; agent < edges_.size(); ++agent) {
      if (share_[agent] != kUnseen || edges_[agent].empty()) continue;
      gather_group(agent);
      best_ = INT_MAX;
      branches_left_ = kMostBranches;
      branch(0, 0);
      sum += branches_left_ > 0 ? best_ : bound_from(0);
    }
    return sum;
  }

 private:
  static constexpr int kUnseen = -2;
  static constexpr int kUndecided = -1;

  struct Edge {
    size_t to;
    int delay;
  };

  void gather_group(size_t first) {
    group_.assign(1, first);
    share_[first] = kUndecided;
    for (size_t at = 0; at < group_.size(); ++at) {
      for (const Edge& edge : edges_[group_[at]]) {
        if (share_[edge.to] != kUnseen) continue;
        share_[edge.to] = kUndecided;
        group_.push_back(edge.to);
      }
    }
    sort_all(group_, std::greater(), [&](size_t agent) { return std::pair(edges_[agent].size(), agent); });
  }

  /// What an agent must take, given the shares that are decided.
  [[nodiscard]] int least_share(size_t agent) const {
    int least = 0;
    for (const auto [to, delay] : edges_[agent]) least = share_[to] < 0 ? least : std::max(least, delay - share_[to]);
    return least;
  }

  /// The undecided take their least shares, and what is then left of edges that have no end in common.
  int bound_from(size_t first) {
    const std::span rest = std::span(group_).subspan(first);
    int sum = 0;
    for (const size_t agent : rest) sum += owed_[agent] = least_share(agent);
    for (const size_t agent : std::views::reverse(rest)) {
      for (const auto [to, delay] : edges_[agent]) {
        if (share_[to] >= 0 || owed_[to] < 0 || owed_[agent] < 0 || delay <= owed_[to] + owed_[agent]) continue;
        sum += delay - owed_[to] - owed_[agent];
        owed_[to] = owed_[agent] = -1;
      }
    }
    return sum;
  }

  void branch(size_t at, int sum) {
    if (--branches_left_ <= 0 || sum + bound_from(at) >= best_) return;
    if (at == group_.size()) {
      best_ = sum;
      return;
    }
    const size_t agent = group_[at];
    const int least = least_share(agent);
    int most = least;
    for (const auto [to, delay] : edges_[agent]) most = share_[to] < 0 ? std::max(most, delay) : most;
    for (share_[agent] = most; share_[agent] >= least; --share_[agent]) branch(at + 1, sum + share_[agent]);
    share_[agent] = kUndecided;
  }

  std::vector<std::vector<Edge>> edges_;
  std::vector<int> share_;
  std::vector<int> owed_;
  std::vector<size_t> group_;
  int best_ = 0;
  int branches_left_ = 0;
};

}  // namespace

int least_total_delay(std::span<const Dependency> dependencies, size_t agents) {
  return Cover(dependencies, agents).total();
}

}  // namespace gridpath::agents
