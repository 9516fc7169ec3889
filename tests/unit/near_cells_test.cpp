// What makes many goals and wide footprints cheap, against the plain definitions.

#include "asking.hpp"
#include "grid/grid_builder.hpp"
#include "grid/segment.hpp"
#include "search/goal_set.hpp"

namespace gridpath::test {
namespace {

TEST(GoalSets, HoldTheCellsWithinReachOfAnyGoal) {
  Random random(61);
  for (int round = 0; round < 100; ++round) {
    const World world = random_world(random, 25, 70, Ground::kPlain);
    const Grid grid = world.grid();
    Leg query{.within = random.below(60) / 7.0};
    for (int count = random.between(1, 40); count > 0; --count) query.goals.push_back(random_cell(random, world));
    const GoalSet goals(query, grid);
    std::vector<Cell> open;
    for (const Cell cell : world.cells()) {
      const auto is_near = [&](Cell goal) {
        return std::hypot(goal.row() - cell.row(), goal.col() - cell.col()) <= query.within;
      };
      ASSERT_EQ(goals.contains(cell), std::ranges::any_of(query.goals, is_near));
      if (goals.contains(cell) && world.open(cell)) open.push_back(cell);
    }
    std::vector<Cell> listed;
    goals.for_each_open_cell([&](Cell cell) { listed.push_back(cell); });
    EXPECT_EQ(listed, open);
  }
}

TEST(Segments, StridingSeesWhatWalkingDoes) {
  Random random(63);
  Grid grid = Grid::from_costs(300, 420, [&](int /*row*/, int /*col*/) { return random.chance(0.0001) ? kWall : 1; });
  ElbowRoom room(grid);
  const gridpath::World world(grid, {});
  int blocked = 0;
  for (int round = 0; round < 100'000; ++round) {
    const Cell from(random.below(300), random.below(420));
    const Cell to(random.below(300), random.below(420));
    if (round % 2000 == 0) {
      grid.set(to, kWall);
      room.add_wall(to);
    }
    const bool clear = segment_cost(world, from, to).has_value();
    ASSERT_EQ(is_clear(grid, {}, from, to, room), clear);
    blocked += clear ? 0 : 1;
  }
  EXPECT_GT(blocked, 1000);
}

TEST(Footprints, FollowEditsAsIfAppliedAnew) {
  Random random(62);
  for (const Footprint footprint :
       {Footprint{1}, Footprint{2}, Footprint{2.9}, Footprint{1.5, 2.2}, Footprint{0, 3}, Footprint{1e200}}) {
    Grid grid = Grid::from_costs(70, 90, [&](int /*row*/, int /*col*/) { return random.chance(0.01) ? kWall : 1; });
    Grid fitted = apply_footprint(grid, Geometry(grid), footprint);
    for (int round = 0; round < 60; ++round) {
      std::vector<Cell> edited(round % 20 == 0 ? 50 : random.between(1, 3));
      for (Cell& cell : edited) grid.set(cell = Cell(random.below(12), random.between(75, 89)), random.below(4));
      const Grid before = fitted.copy();
      const std::vector<Cell> changed = reapply_footprint(grid, Geometry(grid), footprint, edited, fitted);
      const Grid anew = apply_footprint(grid, Geometry(grid), footprint);
      for (int at = 0; at < 70 * 90; ++at) {
        const Cell cell(at / 90, at % 90);
        ASSERT_EQ(fitted.cost(cell), anew.cost(cell));
        ASSERT_EQ(std::ranges::count(changed, cell), before.cost(cell) != anew.cost(cell) ? 1 : 0);
      }
    }
  }
}

}  // namespace
}  // namespace gridpath::test
