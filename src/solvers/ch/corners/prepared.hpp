#pragma once

#include "solvers/ch/corners/labels.hpp"

namespace gridpath {

/// All that `ch` prepares for a map, built or taken from an index file.
struct Ch {
  Ch(const SolverSetup& setup, const Preparation& preparation);

  [[nodiscard]] bool is_labelled(uint32_t rank) const { return hierarchy.from_top(rank) < labels.count(); }
  [[nodiscard]] bool is_all_labelled() const { return labels.count() == hierarchy.cell_of_rank.size(); }

  bool has_diagonals;
  Subgoals subgoals;
  Hierarchy hierarchy;
  Labels labels;
};

}  // namespace gridpath
