#include "planning/nearest.hpp"

#include <limits>

#include "grid/cell_tree.hpp"

namespace gridpath {

std::optional<Query> nearest_reachable(const Query& query, const Grid& grid, const Components& components) {
  if (is_reachable(query, grid, components)) return std::nullopt;
  const auto lost = std::ranges::find_if(query.via, [&](Cell via) { return !components.joined(query.start, via); });
  const std::vector<Cell> aims = lost == query.via.end() ? query.goals : std::vector{*lost};
  Query instead = with_budget_left({query.start, {}, 0, {query.via.begin(), lost}}, query, 0, 0);
  uint64_t least = std::numeric_limits<uint64_t>::max();
  const auto home = components.of(query.start);
  const CellTree tree(aims);
  const auto keep = [&](Cell cell, uint64_t distance) {
    if (distance < least) instead.goals.clear();
    least = distance;
    instead.goals.push_back(cell);
  };
  for (const Components::Run& run : components.runs()) {
    if (run.component == home) tree.for_each_near({run.row, run.first}, {run.row, run.last}, least, keep);
  }
  std::ranges::sort(instead.goals);
  instead.goals.erase(std::ranges::unique(instead.goals).begin(), instead.goals.end());
  return instead;
}

}  // namespace gridpath
