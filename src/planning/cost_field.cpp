#include "planning/cost_field.hpp"

#include "search/flood.hpp"

namespace gridpath {

CostField::CostField(const Grid& grid, const Rules& rules, std::span<const Cell> roots, Flow flow, double max_cost)
    : pricing_(grid, rules), max_cost_(max_cost * (1 + 1e-9)) {
  flow == Flow::kForward ? spread<Flow::kForward>(roots) : spread<Flow::kBackward>(roots);
}

template <Flow kFlow>
void CostField::spread(std::span<const Cell> roots) {
  GridWorkspace<kFlow> workspace(pricing_);
  if (std::isinf(max_cost_)) workspace.warm();
  size_t reached = 0;
  double highest = 0;
  flood(pricing_, workspace, roots, grid().neighbours(), [&](Cell /*cell*/, double cost, Direction /*arrival*/) {
    if (cost > max_cost_) return false;
    ++reached;
    highest = cost;
    return true;
  });
  reached_ = reached;
  highest_ = highest;
  if (pricing_.is_whole()) {
    nodes_ = std::move(workspace.template nodes<uint64_t>());
  } else {
    nodes_ = std::move(workspace.template nodes<double>());
  }
}

std::optional<double> CostField::cost(Cell cell) const {
  return std::visit(
      [&](const auto& nodes) -> std::optional<double> {
        const size_t index = grid().index(cell);
        const double cost = static_cast<double>(nodes.g(index)) * pricing_.scale().unit;
        return nodes.seen(index) && cost <= max_cost_ ? std::optional(cost) : std::nullopt;
      },
      nodes_);
}

Direction CostField::next(Cell cell) const {
  const Direction arrival = std::visit([&](const auto& nodes) { return nodes.arrival(grid().index(cell)); }, nodes_);
  return arrival == kNoDirection ? arrival : opposite(arrival);
}

}  // namespace gridpath
