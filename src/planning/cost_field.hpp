#pragma once

#include <optional>
#include <span>
#include <variant>

#include "search/grid_workspace.hpp"

namespace gridpath {

/// The cost between every cell and the nearest of some roots, and the step toward that root.
/// The search's own node table is the result, so nothing is copied.
class CostField {
 public:
  /// `Flow::kBackward` gives the cost of getting to the roots, and `Flow::kForward` of coming from them.
  /// The roots are open cells. Cells that cost more than `max_cost` count as unreachable.
  CostField(const Grid& grid, const Rules& rules, std::span<const Cell> roots, Flow flow, double max_cost);
  CostField(const CostField&) = delete;
  CostField& operator=(const CostField&) = delete;
  ~CostField() = default;

  [[nodiscard]] const Grid& grid() const { return pricing_.grid(); }
  [[nodiscard]] std::optional<double> cost(Cell cell) const;

  /// For a cell that has a cost. `kNoDirection` at a root.
  [[nodiscard]] Direction next(Cell cell) const;

  [[nodiscard]] size_t reached() const { return reached_; }
  [[nodiscard]] double highest_cost() const { return highest_; }

 private:
  template <Flow kFlow>
  void spread(std::span<const Cell> roots);

  Pricing pricing_;
  double max_cost_;
  std::variant<NodeTable<uint64_t>, NodeTable<double>> nodes_{NodeTable<uint64_t>(0)};
  size_t reached_ = 0;
  double highest_ = 0;
};

}  // namespace gridpath
