#include <set>

#include "planning/asks/asks.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"

namespace gridpath {

CostMatrix ask_matrix(const LockedEngine& engine, const MatrixQuery& query) {
  constexpr size_t kMostNamed = 8;
  const FittedMap& map = engine->map();
  CostMatrix matrix{.rows = query.sources.size() + query.source_areas.size(),
                    .cols = query.targets.size() + query.target_areas.size()};
  check_matrix_size(matrix.rows, matrix.cols);
  require_all_on_map(query.sources, map.grid(), "source");
  require_all_on_map(query.targets, map.grid(), "target");

  const Stopwatch clock;
  engine.add_warnings(matrix.warnings);
  check_conflicts(kForMatrix, {engine.options(), map}, matrix.warnings);
  std::set<Cell> blocked;
  const auto groups_of = [&](const std::vector<Cell>& cells, const CellGroups& areas) {
    CellGroups groups;
    for (const Cell cell : cells) {
      const bool open = map.grid().open(cell);
      groups.emplace_back(open ? 1 : 0, cell);
      if (!open && blocked.insert(cell).second && blocked.size() <= kMostNamed)
        matrix.warnings.push_back(map.blocked("point", cell));
    }
    for (const std::vector<Cell>& area : areas) {
      require_all_on_map(area, map.grid(), "area's cell");
      std::ranges::copy_if(area, std::back_inserter(groups.emplace_back()),
                           [&](Cell cell) { return map.grid().open(cell); });
      if (groups.back().empty() && !area.empty() && blocked.insert(area[0]).second && blocked.size() <= kMostNamed)
        matrix.warnings.push_back(
            {Code::kBlocked, fmt::format("the area at {} has no open cell, and so no routes", mention(area[0]))});
    }
    return groups;
  };
  const CellGroups sources = groups_of(query.sources, query.source_areas);
  CostTables::Table table = engine->find_costs(sources, groups_of(query.targets, query.target_areas));
  if (blocked.size() > kMostNamed)
    matrix.warnings.push_back(
        {Code::kBlocked, fmt::format("{} points are blocked in all, and have no routes", blocked.size())});
  matrix.cost = std::move(table.costs);
  matrix.algo = table.algo;
  matrix.search_us = clock.microseconds();
  return matrix;
}

}  // namespace gridpath
