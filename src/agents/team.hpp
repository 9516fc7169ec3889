#pragma once

// The problem that every planner is given, and the form of its answer.

#include "agents/distances.hpp"

namespace gridpath::agents {

using Agent = uint16_t;
inline constexpr Agent kNobody = UINT16_MAX;

/// An agent's vertex at each time, up to its last arrival. It stays on the last one for ever.
using Path = std::vector<Vertex>;

inline int cost_of(const Path& path) { return static_cast<int>(path.size()) - 1; }
inline Vertex vertex_at(const Path& path, int time) { return path[std::min(time, cost_of(path))]; }

inline int64_t sum_of_costs(std::span<const Path> paths) {
  int64_t sum = 0;
  for (const Path& path : paths) sum += cost_of(path);
  return sum;
}

/// One agent's job.
struct Errand {
  /// The steps that it would take alone.
  [[nodiscard]] int alone() const { return to_goal[start]; }

  Vertex start = 0;
  Vertex goal = 0;
  /// By vertex.
  const Steps* to_goal = nullptr;
};

/// No two errands share a start or a goal, and each can be done alone.
struct Team {
  [[nodiscard]] size_t size() const { return errands.size(); }
  const Errand& operator[](size_t agent) const { return errands[agent]; }

  [[nodiscard]] int64_t cost_alone() const {
    int64_t sum = 0;
    for (const Errand& errand : errands) sum += errand.alone();
    return sum;
  }

  const Roads& roads;
  std::vector<Errand> errands;
  /// For a part of a larger team, the least that the rest cost. It counts in the bounds that are reported.
  int64_t cost_of_others = 0;
};

struct Outcome {
  [[nodiscard]] bool is_settled() const { return is_impossible || !paths.empty(); }

  /// Empty without a plan.
  std::vector<Path> paths{};
  bool is_impossible = false;
  /// Without a plan, those who had not arrived when the search came nearest to one, or the group that it was for.
  std::vector<Agent> stragglers{};
};

}  // namespace gridpath::agents
