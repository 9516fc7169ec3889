#pragma once

#include "solvers/ch/corners/labels.hpp"
#include "solvers/ch/corners/subgoals.hpp"

namespace gridpath {

/// All that `ch` prepares for a map, built or taken from an index file.
struct Ch final : ManyToMany {
  Ch(const SolverSetup& setup, const Preparation& preparation);

  [[nodiscard]] bool is_labelled(uint32_t rank) const { return hierarchy.from_top(rank) < labels.count(); }
  [[nodiscard]] bool is_all_labelled() const { return labels.count() == hierarchy.cell_of_rank.size(); }

  /// Every point would climb to all of a core.
  [[nodiscard]] bool is_quick() const override { return labels.count() > 0 || !hierarchy.has_core(); }
  /// In many_to_many.cpp.
  [[nodiscard]] std::vector<double> costs(std::span<const Cell> sources, std::span<const Cell> targets,
                                          unsigned threads) const override;

  bool has_diagonals;
  Subgoals subgoals;
  Hierarchy hierarchy;
  Labels labels;
};

}  // namespace gridpath
