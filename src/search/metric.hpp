#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "grid/grid.hpp"
#include "grid/rules.hpp"
#include "search/node.hpp"

namespace gridpath {

/// Step lengths as whole numbers, so that routes of equal cost tie exactly. Their ratio is within 2.5e-10 of the
/// diagonal cost (47321 / 33461 for the square root of 2), which keeps "optimal" true to one part in 10^9.
struct WholeLengths {
  explicit WholeLengths(const Rules& rules);

  /// The length of the shortest route on an empty map.
  [[nodiscard]] uint64_t between(Cell from, Cell to) const {
    const Gap gap(from, to);
    return gap.longer * straight + gap.shorter * (diagonal - straight);
  }

  uint64_t straight = 1;
  /// With four moves, two straight steps.
  uint64_t diagonal = 1;
};

/// What the cheapest steps of a map cost in the units of a search, which is what heuristics are scaled by.
struct Scale {
  double straight;
  double diagonal;
  /// The true cost of one unit.
  double unit;
};

/// Every step cost of a map as a whole number.
struct WholeMetric {
  /// Nothing where the costs have no common decimal unit, or where a route's total could pass 2^55.
  static std::optional<WholeMetric> of(const Grid& grid, const Rules& rules);

  /// By the kind of the cell entered, then straight or diagonal.
  std::array<std::array<uint64_t, 2>, 256> steps;
  Scale scale;
  uint64_t dearest_step;
  /// More than any route costs that visits no cell twice.
  uint64_t route_limit;
};

/// `steps(index, direction)` is the cost of entering the cell at `index`. There are three ways to price that.
template <class Steps>
concept StepPrices =
    SearchCost<typename Steps::Cost> && std::is_invocable_r_v<typename Steps::Cost, const Steps&, size_t, Direction>;

struct UnitSteps {
  using Cost = uint64_t;
  Cost operator()(size_t /*index*/, Direction /*direction*/) const { return 1; }
};

class TerrainSteps {
 public:
  using Cost = uint64_t;
  TerrainSteps(const Grid& grid, const WholeMetric& metric) : kinds_(grid.kinds()), steps_(metric.steps.data()) {}
  Cost operator()(size_t index, Direction direction) const { return steps_[kinds_[index]][direction >> 2]; }

 private:
  const Grid::Kind* kinds_;
  const std::array<Cost, 2>* steps_;
};

class RealSteps {
 public:
  using Cost = double;
  RealSteps(const Grid& grid, const Rules& rules) : grid_(&grid), lengths_{1, rules.diagonal_cost} {}
  Cost operator()(size_t index, Direction direction) const { return grid_->cost_at(index) * lengths_[direction >> 2]; }

  static Scale scale(const Grid& grid, const Rules& rules) {
    return {grid.cheapest(), grid.cheapest() * rules.diagonal_cost, 1};
  }

 private:
  const Grid* grid_;
  std::array<Cost, 2> lengths_;
};

}  // namespace gridpath
