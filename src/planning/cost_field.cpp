#include "planning/cost_field.hpp"

namespace gridpath {

CostField::CostField(Sweep& sweep, std::shared_ptr<const Leg> ends, double max_cost)
    : tiles_(sweep.snapshot()),
      far_parents_(sweep.far_parents()),
      ends_(std::move(ends)),
      least_cost_(least_goal_cost(*ends_)),
      max_cost_(max_cost) {}

void CostField::write_costs(double* costs) const {
  const Tiling& tiling = tiles_.tiling();
  for (uint32_t number = 0; number < tiling.count(); ++number) {
    const Window part = tiling.own_part(tiling.window(number));
    const Tile* const tile = tiles_.find(number);
    for (int row = 0; row < part.rows; ++row) {
      double* const line = costs + index(part.cell(row, 0));
      for (int col = 0; col < part.cols; ++col)
        line[col] = tile != nullptr ? true_cost(tile->g.at(row, col)) : kUnreachable;
    }
  }
}

/// A straight step comes first, so that of the many equal routes over open ground the field takes one that turns once.
Direction CostField::way_to_near_parent(Cell cell) const {
  uint8_t parent = Tile::kNoParent;
  tiles_.tiling().for_each_place(cell, [&](Tiling::Place place) {
    parent = std::min(parent, tiles_.find(place.tile)->parents[place.row][place.col]);
  });
  return parent == Tile::kNoParent ? kNoDirection : static_cast<Direction>(parent);
}

const FarParent* CostField::far_parent(Cell cell) const {
  const auto found = far_parents_.find(bits_of(cell));
  return found != far_parents_.end() && found->second.g == tiles_.cost(cell) ? &found->second : nullptr;
}

std::optional<Cell> CostField::next(Cell cell) const {
  if (const Direction near = way_to_near_parent(cell); near != kNoDirection) return moved(cell, near);
  const FarParent* const far = far_parent(cell);
  return far != nullptr ? std::optional(far->cell) : std::nullopt;
}

Direction CostField::way(Cell cell) const {
  if (const Direction near = way_to_near_parent(cell); near != kNoDirection)
    return geometry().is_hex() ? geometry().direction_to(cell, moved(cell, near))
                               : direction_between(cell, moved(cell, near));
  const FarParent* const far = far_parent(cell);
  return far != nullptr ? far->way : kNoDirection;
}

size_t CostField::goal(Cell cell) const {
  if (ends_->goals.size() == 1) return 0;
  std::call_once(goals_found_, [&] { find_goals(); });
  return goal_at_[index(cell)] - 1;
}

void CostField::find_goals() const {
  goal_at_ = ZeroedArray<uint32_t>(index({rows(), 0}));
  for (size_t goal = ends_->goals.size(); goal-- > 0;) {
    const Cell cell = ends_->goals[goal];
    if (tiles_.cost(cell) == ends_->cost_of_goal(goal) - least_cost_ && !next(cell))
      goal_at_[index(cell)] = static_cast<uint32_t>(goal + 1);
  }
  std::vector<size_t> trail;
  for_each_reached([&](Cell at, double /*cost*/) {
    for (std::optional<Cell> onward; goal_at_[index(at)] == 0 && (onward = next(at)); at = *onward)
      trail.push_back(index(at));
    if (goal_at_[index(at)] == 0) goal_at_[index(at)] = static_cast<uint32_t>(goal_at(at, *ends_, geometry()) + 1);
    for (const size_t passed : trail) goal_at_[passed] = goal_at_[index(at)];
    trail.clear();
  });
}

size_t CostField::reached() const {
  size_t count = 0;
  for_each_reached([&](Cell /*cell*/, double /*cost*/) { ++count; });
  return count;
}

std::pair<double, double> CostField::cost_range() const {
  std::pair range(0.0, 0.0);
  for_each_reached([&](Cell /*cell*/, double cost) {
    range = {std::min(range.first, cost), std::max(range.second, cost)};
  });
  return range;
}

}  // namespace gridpath
