#include "planning/cost_field.hpp"

#include "search/flood.hpp"

namespace gridpath {

CostField::CostField(const Grid& grid, const Rules& rules, std::span<const Cell> roots, Flow flow, double max_cost)
    : rows_(grid.rows()), cols_(grid.cols()), max_cost_(max_cost * (1 + 1e-9)) {
  const Stopwatch clock;
  const Pricing pricing(grid, rules);
  unit_ = pricing.scale().unit;
  flow == Flow::kForward ? spread<Flow::kForward>(pricing, roots) : spread<Flow::kBackward>(pricing, roots);
  search_us_ = clock.microseconds();
}

template <Flow kFlow>
void CostField::spread(const Pricing& pricing, std::span<const Cell> roots) {
  GridWorkspace<kFlow> workspace(pricing);
  if (std::isinf(max_cost_)) workspace.warm();
  size_t reached = 0;
  double highest = 0;
  flood(pricing, workspace, roots, pricing.grid().neighbours(), [&](Cell /*cell*/, double cost, Direction /*arrival*/) {
    if (cost > max_cost_) return false;
    ++reached;
    highest = cost;
    return true;
  });
  reached_ = reached;
  highest_ = highest;
  if (pricing.is_whole()) {
    nodes_ = std::move(workspace.template nodes<uint64_t>());
  } else {
    nodes_ = std::move(workspace.template nodes<double>());
  }
}

double CostField::cost(Cell cell) const {
  return std::visit(
      [&](const auto& nodes) {
        const double cost = static_cast<double>(nodes.g(index(cell))) * unit_;
        return nodes.seen(index(cell)) && cost <= max_cost_ ? cost : kUnreachable;
      },
      nodes_);
}

Direction CostField::next(Cell cell) const {
  const Direction arrival = std::visit([&](const auto& nodes) { return nodes.arrival(index(cell)); }, nodes_);
  return arrival == kNoDirection ? arrival : opposite(arrival);
}

}  // namespace gridpath
