#include "solvers/ch/corners/prepared.hpp"

#include "solvers/index_file.hpp"

namespace gridpath {
namespace {

struct ChTables {
  Hierarchy hierarchy;
  Labels labels;

  void each(auto visit) { hierarchy.each(visit), labels.each(visit); }
};

/// Every number is in range, and shortcuts unpack into earlier edges, so that every loop ends.
bool fits(const Hierarchy& hierarchy, const Subgoals& subgoals) {
  const size_t nodes = subgoals.corners().size();
  if (hierarchy.rank_of_corner.size() != nodes || hierarchy.cell_of_rank.size() != nodes ||
      hierarchy.halves.size() != hierarchy.edges.size() ||
      !is_partition(hierarchy.first_edge, nodes, hierarchy.edges.size())) {
    return false;
  }
  const auto on_map = [&](Cell cell) { return subgoals.grid().contains(cell.row(), cell.col()); };
  bool sound = true;
  for (uint32_t node = 0; node < nodes; ++node) {
    sound &= hierarchy.rank_of_corner[node] < nodes && on_map(hierarchy.cell_of_rank[node]);
    for (uint32_t at = hierarchy.first_edge[node]; at < hierarchy.first_edge[node + 1]; ++at) {
      const Hierarchy::Edge& edge = hierarchy.edges[at];
      const auto& [to_lower, to_upper, middle] = hierarchy.halves[at];
      sound &= edge.upper < nodes && edge.length < uint64_t{1} << 62;
      sound &= to_lower == kAbsent || (to_lower < at && to_upper < at && on_map(middle));
    }
  }
  return sound;
}

bool fits(const Labels& labels, const Hierarchy& hierarchy) {
  if (labels.first_entry.empty() || labels.count() > hierarchy.cell_of_rank.size() ||
      labels.onward.size() != labels.entries.size() ||
      !is_partition(labels.first_entry, labels.count(), labels.entries.size()) ||
      std::ranges::adjacent_find(labels.first_entry) != labels.first_entry.end()) {
    return false;
  }
  bool sound = true;
  for (size_t at = 0; at < labels.entries.size(); ++at) {
    const auto [edge, entry] = labels.onward[at];
    sound &=
        labels.entries[at].hub() < labels.count() && (edge == kAbsent || (edge < hierarchy.edges.size() && entry < at));
  }
  return sound;
}

}  // namespace

Ch::Ch(const SolverSetup& setup, const Preparation& preparation)
    : has_diagonals(setup.rules.diagonals()), subgoals(setup.grid, setup.rules) {
  const auto all_fit = [&](const ChTables& stored) {
    return fits(stored.hierarchy, subgoals) && fits(stored.labels, stored.hierarchy);
  };
  const auto tables = load_or_build<ChTables>("ch", setup, preparation.index, all_fit, [&] {
    const Hierarchy built = contract(subgoals, preparation);
    return ChTables{built, make_labels(built, subgoals, preparation)};
  });
  hierarchy = tables.hierarchy;
  labels = tables.labels;
}

}  // namespace gridpath
