#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "search/grid_workspace.hpp"
#include "search/node_table.hpp"
#include "search/world_workspace.hpp"

namespace gridpath {

/// What a flood leaves: its own node table, so that nothing is copied. It outlives the grid.
struct FloodTree {
  std::variant<CellTable<uint64_t>, CellTable<double>, WorldTree> nodes;
  /// The true cost of one unit of g.
  double unit;
  /// How many cells it settled, and the cost of the last.
  size_t reached;
  double highest;
};

/// One thread's means to flood a world again and again, in the quickest way that it allows.
class Flooder {
 public:
  using Settle = std::function<bool(Cell, double)>;

  /// `pricing` is `Pricing::of(world)`, which threads may share.
  Flooder(const World& world, const Pricing* pricing, Flow flow) : world_(world), pricing_(pricing), flow_(flow) {}

  /// Settles every cell that costs no more than `max_cost`.
  [[nodiscard]] FloodTree spread(std::span<const Cell> roots, double max_cost);

  /// As `WorldWorkspace::flood`.
  uint64_t flood(std::span<const Cell> roots, const Settle& settle, const uint8_t* marks = nullptr);

  /// The same forward with turn costs, from any heading. A cell may be settled again with another heading.
  uint64_t flood_with_turns(std::span<const Cell> roots, const Settle& settle, const uint8_t* marks);

 private:
  const World& world_;
  const Pricing* pricing_;
  Flow flow_;
  std::unique_ptr<GridWorkspace<Flow::kForward>> forward_;
  std::unique_ptr<GridWorkspace<Flow::kBackward>> backward_;
  std::unique_ptr<WorldWorkspace> in_world_;
  std::optional<NodeTable<double>> poses_;
};

}  // namespace gridpath
