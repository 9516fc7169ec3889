// The shortest line and sight, against a visibility graph of every point, made by brute force.
#include <queue>

#include "asking.hpp"
#include "planning/audit.hpp"
#include "planning/engine/engines.hpp"
#include "planning/inside.hpp"

namespace gridpath::test {
namespace {

/// A point in half cells, and the cell whose side of two touching walls it is on.
struct HalfSpot {
  int y;
  int x;
  Cell cell;
};

HalfSpot anchor_in(Cell cell, bool is_corner) {
  return {2 * cell.row() + (is_corner ? 0 : 1), 2 * cell.col() + (is_corner ? 0 : 1), cell};
}

bool is_wall(const World& world, int row, int col) {
  return row < 0 || col < 0 || row >= world.rows() || col >= world.cols() || !world.open({row, col});
}

bool is_pinch(const World& world, int y, int x) {
  if (y % 2 != 0 || x % 2 != 0) return false;
  const auto wall = [&](int down, int across) { return is_wall(world, y / 2 - down, x / 2 - across); };
  return (wall(0, 0) && wall(1, 1)) || (wall(0, 1) && wall(1, 0));
}

/// Looks at the middle of every piece between the lines of a grid of half cells, and at every point between those.
bool brute_sees(const World& world, HalfSpot from, HalfSpot to) {
  const int down = to.y - from.y;
  const int across = to.x - from.x;
  if (down == 0 && across == 0) return from.cell == to.cell || !is_pinch(world, from.y, from.x);
  const int steps = 2 * std::max(1, std::abs(down)) * std::max(1, std::abs(across));
  for (int step = 1; step < steps; ++step) {
    const int y = from.y * steps + down * step;
    const int x = from.x * steps + across * step;
    if (step % 2 == 0) {
      if (y % steps == 0 && x % steps == 0 && is_pinch(world, y / steps, x / steps)) return false;
      continue;
    }
    std::vector<Cell> touched;
    for (const int up : {0, 1}) {
      for (const int left : {0, 1}) {
        const int row = (y - up + 2 * steps) / (2 * steps) - 1;
        const int col = (x - left + 2 * steps) / (2 * steps) - 1;
        if (!is_wall(world, row, col)) touched.emplace_back(row, col);
      }
    }
    const auto leaves_its_side = [&](HalfSpot end) {
      return is_pinch(world, end.y, end.x) && std::ranges::count(touched, end.cell) == 0;
    };
    if (touched.empty() || (step == 1 && leaves_its_side(from)) || (step == steps - 1 && leaves_its_side(to)))
      return false;
  }
  return true;
}

/// To the anchor of each goal.
double brute_length(const World& world, Cell start, const std::vector<Cell>& goals, bool is_corner) {
  std::vector<HalfSpot> spots{anchor_in(start, is_corner)};
  for (const Cell goal : goals) {
    if (world.open(goal)) spots.push_back(anchor_in(goal, is_corner));
  }
  const size_t ends = spots.size();
  for (int row = 1; row < world.rows(); ++row) {
    for (int col = 1; col < world.cols(); ++col) {
      int walls = 0;
      for (int at = 0; at < 4; ++at) walls += is_wall(world, row - at / 2, col - at % 2) ? 1 : 0;
      if (walls == 1) spots.push_back({2 * row, 2 * col, {row, col}});
    }
  }
  std::vector<double> best(spots.size(), INFINITY);
  std::priority_queue<std::pair<double, size_t>> open;
  open.emplace(best[0] = 0, 0);
  while (!open.empty()) {
    const auto [negated, at] = open.top();
    open.pop();
    if (at > 0 && at < ends) return -negated;
    for (size_t next = 1; next < spots.size() && -negated == best[at]; ++next) {
      const double length = best[at] + std::hypot(spots[next].y - spots[at].y, spots[next].x - spots[at].x) / 2;
      if (length < best[next] - 1e-12 && brute_sees(world, spots[at], spots[next]))
        open.emplace(-(best[next] = length), next);
    }
  }
  return INFINITY;
}

World random_walls(Random& random, int most_rows, int most_cols) {
  World world{std::vector(random.between(1, most_rows), std::vector<double>(random.between(1, most_cols), 1))};
  const double share = std::array{0.02, 0.08, 0.2, 0.35}[random.below(4)];
  for (const Cell cell : world.cells()) world[cell] = random.chance(share) ? 0 : 1;
  world[random_cell(random, world)] = 1;
  return world;
}

void expect_shortest(const World& world, const Pathfinder& finder, Random& random) {
  const bool is_corner = random.chance(0.5);
  Query query{.start = random_open_cell(random, world),
              .goals = {random_open_cell(random, world)},
              .anchor = is_corner ? "corner" : ""};
  while (random.chance(0.2)) query.goals.push_back(random_cell(random, world));
  if (random.chance(0.2)) query.within = random.between(2, 16) / 2.0;
  if (random.chance(0.2)) query.via = {random_open_cell(random, world)};
  query.in_sight = query.within > 0 && random.chance(0.5);
  SCOPED_TRACE(describe(query) + query.anchor + (query.in_sight ? " in sight" : "") + world.text());
  if (!world.open(query.start) || !world.open(query.goals[0]) || (!query.via.empty() && !world.open(query.via[0])))
    return;

  std::vector<Cell> goals = world.cells();
  std::erase_if(goals, [&](Cell cell) {
    return std::ranges::none_of(query.goals, [&](Cell goal) {
      return distance(goal, cell) <= query.within &&
             (!query.in_sight || brute_sees(world, anchor_in(goal, false), anchor_in(cell, false)));
    });
  });
  const double shortest = query.via.empty() ? brute_length(world, query.start, goals, is_corner)
                                            : brute_length(world, query.start, query.via, is_corner) +
                                                  brute_length(world, query.via[0], goals, is_corner);
  const Answer answer = finder.route(query);
  ASSERT_EQ(answer.found(), std::isfinite(shortest));
  if (!answer.found()) return;
  EXPECT_NEAR(answer.cost, shortest, 1e-9);
  EXPECT_EQ(answer.guarantee, Guarantee::kOptimal);
  EXPECT_GT(std::ranges::count(query.goals, answer.goal), 0);
  EXPECT_EQ(finder.judge_line(query, answer.line).excess, 0);
  query.anchor.clear();
  EXPECT_TRUE(finder.judge(query, answer.path).legal);
}

class Lines : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Registry, Lines, testing::Values("taut", "taut-plus"), test_name);

TEST_P(Lines, AreTheShortestAlsoAfterEdits) {
  Random random(51);
  for (int round = 0; round < 900 && !HasFailure(); ++round) {
    // Some are wider than a word of bits.
    World world = round % 30 == 0   ? random_walls(random, 5, 140)
                  : round % 30 == 1 ? random_walls(random, 140, 5)
                                    : random_walls(random, 13, 15);
    Pathfinder finder(world.map(), {.algo = GetParam(), .jobs = 1});
    for (int asked = 0; asked < 4; ++asked) {
      expect_shortest(world, finder, random);
      const Cell cell = random_cell(random, world);
      finder.set(cell, world[cell] = random.below(2));
    }
  }
}

TEST_P(Lines, ThatRunOutOfBudgetAreLegalSoFar) {
  Random random(52);
  int stopped = 0;
  for (int round = 0; round < 200; ++round) {
    const World world = random_walls(random, 20, 20);
    const Query query{.start = random_open_cell(random, world),
                      .goals = {random_open_cell(random, world)},
                      .max_expanded = random.below(5)};
    const Pathfinder finder(world.map(), {.algo = GetParam(), .jobs = 1});
    const Answer answer = finder.route(query);
    stopped += answer.status == Status::kBudget ? 1 : 0;
    EXPECT_EQ(find_route_fault(Inside::of(finder).world(), query, answer), std::nullopt);
  }
  EXPECT_GT(stopped, 30);
}

TEST(Lines, SightAndTheJudgeKeepTheSameRule) {
  Random random(53);
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const World world = random_walls(random, 14, 16);
    const Pathfinder finder(world.map(), {.jobs = 1});
    const Cell from = random_open_cell(random, world);
    const double range = random.chance(0.5) ? kUnreachable : random.below(20) / 2.0;
    std::vector<Cell> seen = world.cells();
    std::erase_if(seen, [&](Cell cell) {
      return !world.open(cell) || distance(from, cell) > range ||
             !brute_sees(world, anchor_in(from, false), anchor_in(cell, false));
    });
    ASSERT_EQ(finder.sight(from, range).cells, seen) << from.row() << "," << from.col() << " " << range << world.text();

    for (int asked = 0; asked < 10 && world.open(from); ++asked) {
      const bool is_corner = asked % 2 == 0;
      const HalfSpot one = anchor_in(from, is_corner);
      const HalfSpot other = anchor_in(random_open_cell(random, world), is_corner);
      const Query query{.start = from, .goals = {other.cell}, .anchor = is_corner ? "corner" : ""};
      const Judgement judged = finder.judge_line(
          query, {{(one.y - 1) / 2.0, (one.x - 1) / 2.0}, {(other.y - 1) / 2.0, (other.x - 1) / 2.0}});
      EXPECT_EQ(judged.legal, brute_sees(world, one, other)) << describe(query) << world.text();
    }
  }
}

}  // namespace
}  // namespace gridpath::test
