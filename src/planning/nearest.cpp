#include "planning/nearest.hpp"

#include <limits>

namespace gridpath {

std::optional<Query> nearest_reachable(const Query& query, const Grid& grid, const Components& components) {
  if (is_reachable(query, grid, components)) return std::nullopt;
  const auto lost = std::ranges::find_if(query.via, [&](Cell via) { return !components.joined(query.start, via); });
  const std::vector<Cell> aims = lost == query.via.end() ? query.goals : std::vector{*lost};
  Query instead = with_budget_left({query.start, {}, 0, {query.via.begin(), lost}}, query, 0, 0);
  uint64_t least = std::numeric_limits<uint64_t>::max();
  const auto home = components.of(query.start);
  for (const Components::Run& run : components.runs()) {
    if (run.component != home) continue;
    for (const Cell aim : aims) {
      const Cell cell(run.row, std::clamp<int>(aim.col(), run.first, run.last));
      const uint64_t distance = Gap(cell, aim).squared();
      if (distance < least) instead.goals.clear();
      least = std::min(least, distance);
      if (distance == least) instead.goals.push_back(cell);
    }
  }
  return instead;
}

}  // namespace gridpath
