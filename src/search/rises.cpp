#include "search/rises.hpp"

#include <bit>
#include <set>

namespace gridpath {

Rises::Rises(const Grid& grid, const SuccessorTable& successors, const Norm& norm) {
  // Every sector has a cell this near the goal.
  constexpr int kReach = 3;
  const Cell goal(kReach + 1, kReach + 1);
  const LinearEstimate estimate(norm, goal);
  const Rules& rules = successors.setting().rules;
  const WholeLengths lengths(rules);
  const auto for_each_step = [&](auto visit) {
    for (int rows = -kReach; rows <= kReach; ++rows) {
      for (int cols = -kReach; cols <= kReach; ++cols) {
        const Cell from(goal.row() + rows, goal.col() + cols);
        for (const Direction direction : std::span(kDirections).first(rules.moves)) {
          const Cell to = moved(from, direction);
          visit(steps_[sector(rows, cols)][direction], direction,
                lengths.between(from, to) + estimate(to) - estimate(from));
        }
      }
    }
  };
  std::set<uint64_t> amounts{0};
  for_each_step([&](Step& /*step*/, Direction /*direction*/, uint64_t rise) { amounts.insert(rise); });
  for_each_step([&](Step& step, Direction direction, uint64_t rise) {
    const auto lane = static_cast<uint32_t>(std::distance(amounts.begin(), amounts.find(rise)));
    by_lane_.at(lane) = rise;
    step = {(Position{kStride[direction]} << 32) + grid.offset(direction), {rise, direction}, lane};
  });
  list_moves(successors);
}

void Rises::list_moves(const SuccessorTable& successors) {
  for (unsigned neighbours = 0; neighbours < moves_.size(); ++neighbours) {
    for (const Direction arrival : DirectionsIn(2 * bit(kNoDirection) - 1)) {
      Moves& listed = moves_[neighbours][arrival];
      listed.fill(kNoDirection);
      size_t count = 0;
      for (const Direction move : DirectionsIn(successors(arrival, neighbours))) listed[count++] = move;
    }
  }
}

}  // namespace gridpath
