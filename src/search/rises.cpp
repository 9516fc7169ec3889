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
        for (Direction direction = 0; direction < static_cast<unsigned>(rules.moves); ++direction) {
          const Cell to = from.step(direction);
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
    step = {(Position{Cell(0, 0).step(direction).bits()} << 32) + grid.offset(direction), {rise, direction}, lane};
  });
  list_moves(successors);
}

void Rises::list_moves(const SuccessorTable& successors) {
  for (unsigned neighbours = 0; neighbours < moves_.size(); ++neighbours) {
    for (Direction arrival = 0; arrival <= kNoDirection; ++arrival) {
      Moves& listed = moves_[neighbours][arrival];
      listed.fill(kNoDirection);
      size_t count = 0;
      for (unsigned moves = successors(arrival, neighbours); moves != 0; moves &= moves - 1)
        listed[count++] = std::countr_zero(moves);
    }
  }
}

}  // namespace gridpath
