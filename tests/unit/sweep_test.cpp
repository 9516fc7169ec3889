// Sweeps on maps of several tiles, against brute force and against each other.

#include "asking_realms.hpp"
#include "search/sweep/relaxer.hpp"

namespace gridpath::test {
namespace {

/// With the instructions that every processor has, or else with the best that this one has.
template <class Work>
auto with_baseline(bool baseline, Work work) {
  TileRelaxer::keeps_to_baseline = baseline;
  auto result = work();
  TileRelaxer::keeps_to_baseline = false;
  return result;
}

void expect_exact_on_both_kernels(const Realm& realm, Random& random) {
  SCOPED_TRACE(realm.text());
  const FieldQuery asked = random_field_query(random, realm);
  const Query query = random_query(random, realm);
  const auto ask = [&] {
    const Pathfinder finder = finder_for(realm, "sweep");
    return std::pair(finder.field(asked), finder.route(query));
  };
  const auto [field, answer] = with_baseline(false, ask);
  const auto [plain_field, plain_answer] = with_baseline(true, ask);
  expect_sound(realm, asked, field);
  expect_sound(realm, query, answer);
  expect_sound(realm, query, finder_for(realm, "sweep:heuristic=landmarks").route(query));
  EXPECT_EQ(answer.path, plain_answer.path);
  for (const Cell cell : realm.cells.cells()) {
    ASSERT_EQ(field.cost(cell), plain_field.cost(cell));
    ASSERT_EQ(field.next(cell), plain_field.next(cell));
  }
}

TEST(Sweeps, AreExactInEveryKindOfWorldWithEitherKernel) {
  Random random(41);
  for (int round = 0; round < 150 && !HasFailure(); ++round)
    expect_exact_on_both_kernels(random_large_realm(random, round % 2 == 0 ? 0.15 : 0.4), random);
}

TEST(Sweeps, HoldWithCostsFromTheLeastToTheMostOnOneMap) {
  Random random(42);
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    Realm realm = random_large_realm(random, 0.15);
    for (const Cell cell : realm.cells.cells()) {
      const int power = round % 2 == 0 ? random.between(-9, 9) : random.chance(0.8) ? -9 : 9;
      if (realm.cells.open(cell)) realm.cells[cell] = std::clamp(std::pow(10.0, power), 1e-9, 1e9);
    }
    expect_exact_on_both_kernels(realm, random);
  }
}

/// Ground of 1 that winds inward between lines of `between`, which may be walls.
World spiral(int side, double between) {
  World world{std::vector(side, std::vector(side, between))};
  Cell cell(0, 0);
  Direction way = kEast;
  for (int turn = 0, length = side - 1; length > 0;
       way = clockwise(way, 1), length -= ++turn > 2 && turn % 2 == 1 ? 2 : 0) {
    for (int step = 0; step < length; ++step) world[std::exchange(cell, moved(cell, way))] = 1;
  }
  world[cell] = 1;
  return world;
}

TEST(Sweeps, VisitATileOfASpiralNoMoreOftenThanItIsEntered) {
  for (const int side : {15, 16, 121}) {
    for (const double between : {kWall, 1e6}) {
      const Realm realm{spiral(side, between), {}, {.moves = 4}};
      const Query query{{0, 0}, {{side / 2, side / 2 - 1}, {side / 2, side / 2}, {side / 2 - 1, side / 2}}};
      const Answer answer = finder_for(realm, "sweep").route(query);
      expect_sound(realm, query, answer);
      EXPECT_GT(answer.steps, side * side / 3);
      // The way crosses a tile up to 16 times, and each time may wake it from both sides.
      EXPECT_LE(answer.expanded, 32 * realm.cells.cells().size()) << side << " " << between;
    }
  }
}

TEST(Sweeps, AShortRouteOnALargeMapKeepsToItsTiles) {
  Random random(43);
  World world{std::vector(700, std::vector<double>(700, 1))};
  for (const Cell cell : world.cells()) world[cell] = random.between(10, 12);
  for (const Layout& layout : {Layout{}, Layout{.wrap = "both", .links = {{{0, 0}, {1, 1}}}}}) {
    const Answer answer = Pathfinder(world.map().with(layout)).route({352, 352}, {355, 356});
    EXPECT_EQ(answer.algo, "sweep");
    EXPECT_LE(answer.expanded, 4 * kTileSide * kTileSide);
  }
}

TEST(Sweeps, OnThreadsAFieldIsTheSame) {
  Random random(44);
  constexpr int kSide = 1460;
  std::vector<float> costs(size_t{kSide} * kSide);
  for (float& cost : costs) cost = random.chance(0.005) ? 0 : static_cast<float>(random.between(1, 9));
  // Far steps end on the edges that tiles share.
  Layout layout{.wrap = "both"};
  while (layout.links.size() < 3000) {
    const Cell from(random.below(kSide), random.below(kSide));
    const Cell to(random.below(kSide / kLastLine) * kLastLine, random.below(kSide));
    if (from != to && costs[from.row() * kSide + from.col()] * costs[to.row() * kSide + to.col()] > 0)
      layout.links.push_back({from, to, 1.0 * random.between(1, 400), true});
  }
  const Map map = Map::from_costs(kSide, kSide, costs).with(layout);
  const FieldQuery query{{{700, 700}, {701, 700}}};
  const Field one = Pathfinder(map, {.jobs = 1}).field(query);
  const Field two = Pathfinder(map, {.jobs = 2}).field(query);
  ASSERT_GT(one.reached(), costs.size() * 9 / 10);
  for (int at = 0; at < kSide * kSide; at += 7) {
    const Cell cell(at / kSide, at % kSide);
    ASSERT_EQ(std::pair(one.cost(cell), one.next(cell)), std::pair(two.cost(cell), two.next(cell)));
  }
}

TEST(Sweeps, AGoalsOwnCostCountsWithEverySolver) {
  for (const char* spec : {"auto", "sweep", "astar", "dijkstra"}) {
    for_many_realms(spec, 150, 50, [&](Realm realm, Query query, Random& random) {
      realm.options.turn_cost = 0;
      query.via.clear();
      query.goals.push_back(random_open_cell(random, realm.cells));
      while (query.goal_costs.size() < query.goals.size()) query.goal_costs.push_back(random.between(-20, 20));
      const Answer answer = finder_for(realm, spec).route(query);
      const double best = reference_field(
          realm,
          {.goals = query.goals, .within = query.within, .goal_costs = query.goal_costs})[realm.number(query.start)];
      EXPECT_NEAR(std::min(answer.cost, 1e9), std::min(best, 1e9), 1e-7) << spec;
      if (!answer.found()) return false;
      const Judgement judgement = finder_for(realm, spec).judge(query, answer.path);
      EXPECT_NEAR(judgement.cost.value_or(NAN), best, 1e-7);
      EXPECT_NEAR(judgement.optimal_cost.value_or(NAN), best, 1e-7);
      return true;
    });
  }
}

}  // namespace
}  // namespace gridpath::test
