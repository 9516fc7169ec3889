// The routing options, alone and combined, each against a brute-force reference.

#include "asking.hpp"

namespace gridpath::test {
namespace {

class Routing : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Registry, Routing, testing::ValuesIn(plain_specs()), test_name);

/// A small world with any mix of the options. `fitted` is the world as the footprint sees it.
struct Puzzle {
  explicit Puzzle(Random& random) {
    const int rows = random.between(1, 14);
    world = random_world(random, rows, random.between(2, 16),
                         kGrounds[random.chance(0.6) ? 0 : random.below(kGrounds.size())]);
    if (random.chance(0.5)) rules = all_rules()[random.below(13)];
    if (random.chance(0.2)) rules.turn_cost = random.between(1, 12) / 4.0;
    if (random.chance(0.2)) footprint.radius = random.between(1, 4) / 2.0;
    if (random.chance(0.15)) footprint.wall_margin = random.between(1, 6) / 2.0;
    fitted = reference_footprint(world, footprint);
    query = {random_open_cell(random, fitted), {random_cell(random, world)}};
    while (random.chance(0.25)) query.goals.push_back(random_cell(random, world));
    if (random.chance(0.25)) query.within = random.between(1, 9) / 2.0;
    while (random.chance(0.25)) query.via.push_back(random_open_cell(random, fitted));
    std::erase_if(query.via, [&](Cell via) { return !fitted.open(via); });
  }

  [[nodiscard]] std::string text() const {
    return describe(rules) + " " + describe(query) + " --radius " + std::to_string(footprint.radius) +
           " --wall-margin " + std::to_string(footprint.wall_margin) + world.text();
  }
  [[nodiscard]] Answer answer(std::string_view spec, const Query& extras = {}) const {
    Query asked = query;
    std::tie(asked.nearest, asked.smooth, asked.explain) = std::tie(extras.nearest, extras.smooth, extras.explain);
    return Asker(world, spec, rules, footprint)(asked);
  }
  [[nodiscard]] double distance_to_goal(Cell cell) const {
    return distance(cell, std::ranges::min(query.goals, {}, [&](Cell goal) { return distance(cell, goal); }));
  }

  World world;
  World fitted;
  Rules rules;
  Footprint footprint;
  Query query;
};

/// Runs `check`, which returns whether the puzzle put it to the test, on puzzles that the solver supports.
template <class Check>
void for_many_puzzles(std::string_view spec, int at_least, Check check) {
  Random random(11);
  int tested = 0;
  for (int round = 0; round < 1500 && !testing::Test::HasFailure(); ++round) {
    Puzzle puzzle(random);
    SCOPED_TRACE(puzzle.text());
    if (supports(spec, puzzle.fitted, puzzle.rules, puzzle.query)) {
      tested += check(puzzle, random) ? 1 : 0;
    } else {
      EXPECT_THROW(std::ignore = puzzle.answer(spec), Error);
    }
  }
  EXPECT_GE(tested, at_least);
}

TEST_P(Routing, AnswersAnyMixOfOptionsOrRefuses) {
  for_many_puzzles(GetParam(), 100, [&](const Puzzle& puzzle, Random& /*random*/) {
    const Answer answer = puzzle.answer(GetParam());
    expect_sound(puzzle.fitted, puzzle.rules, puzzle.query, answer);
    return !answer.path.empty();
  });
}

TEST_P(Routing, GoesToTheCheapestOfTheNearestCells) {
  for_many_puzzles(GetParam(), 30, [&](Puzzle& puzzle, Random& /*random*/) {
    const Answer answer = puzzle.answer(GetParam(), {.nearest = true});
    // The first via point that cannot be reached takes the goal's place.
    Query& query = puzzle.query;
    const auto lost = std::ranges::find_if(query.via, [&](Cell via) {
      return !reference_optimum(puzzle.fitted, puzzle.rules, {query.start, {via}});
    });
    if (lost != query.via.end()) query = {query.start, {*lost}, 0, {query.via.begin(), lost}};
    const std::vector<double> costs =
        reference_costs(puzzle.fitted, puzzle.rules, puzzle.query.start, puzzle.query.via);
    std::pair<double, double> best{INFINITY, INFINITY};
    for (const Cell cell : puzzle.world.cells()) {
      const double cost = costs[cell.row() * puzzle.world.cols() + cell.col()];
      if (std::isfinite(cost)) best = std::min(best, {puzzle.distance_to_goal(cell), cost});
    }
    if (std::isinf(best.first) || best.first <= puzzle.query.within) {
      expect_sound(puzzle.fitted, puzzle.rules, puzzle.query, answer);
      return false;
    }
    EXPECT_EQ(answer.status, Status::kPartial);
    EXPECT_EQ(name_of(answer.guarantee), "none");
    EXPECT_EQ(puzzle.distance_to_goal(answer.path.at(answer.steps)), best.first);
    EXPECT_NEAR(reference_route_cost(puzzle.fitted, puzzle.rules, answer.path).value_or(NAN), answer.cost, 1e-8);
    if (puzzle.answer(GetParam()).bound == 1) {
      EXPECT_NEAR(answer.cost, best.second, 1e-8);
    }
    return true;
  });
}

TEST_P(Routing, StopsAtItsBudgetWithALegalRoute) {
  const bool has_budgets = (choice_of(GetParam()).solver->supports & kBudgets) != 0;
  for_many_puzzles(GetParam(), 20, [&](Puzzle& puzzle, Random& random) {
    const Answer unlimited = puzzle.answer(GetParam());
    const uint64_t budget = random.below(2 + static_cast<int>(unlimited.expanded));
    puzzle.query.max_expanded = budget;
    if (!has_budgets) {
      EXPECT_THROW(std::ignore = puzzle.answer(GetParam()), Error);
      return true;
    }
    const Answer answer = puzzle.answer(GetParam());
    EXPECT_LE(answer.expanded, budget);
    if (budget >= unlimited.expanded) {
      EXPECT_EQ(answer.status, unlimited.status);
      EXPECT_EQ(answer.path, unlimited.path);
      return false;
    }
    EXPECT_EQ(answer.status, Status::kBudget);
    EXPECT_EQ(name_of(answer.guarantee), "none");
    EXPECT_EQ(answer.path.at(0), puzzle.query.start);
    EXPECT_NEAR(reference_route_cost(puzzle.fitted, puzzle.rules, answer.path).value_or(NAN), answer.cost, 1e-8);
    return true;
  });
}

double chain_cost(const World& world, const std::vector<Cell>& points, bool slips = false) {
  double cost = 0;
  for (size_t at = 1; at < points.size(); ++at)
    cost += reference_segment_cost(world, points[at - 1], points[at], slips).value_or(NAN);
  return cost;
}

TEST_P(Routing, SmoothsIntoClearSegmentsThatCostNoMore) {
  for_many_puzzles(GetParam(), 30, [&](const Puzzle& puzzle, Random& /*random*/) {
    if (puzzle.rules.diagonal_cost != std::numbers::sqrt2) {
      EXPECT_THROW(std::ignore = puzzle.answer(GetParam(), {.smooth = true}), Error);
      return false;
    }
    const Answer answer = puzzle.answer(GetParam(), {.smooth = true});
    const auto& [route, waypoints] = std::tie(answer.path, answer.waypoints);
    expect_sound(puzzle.fitted, puzzle.rules, puzzle.query, answer);
    if (route.empty()) return false;
    EXPECT_EQ(waypoints.at(0), route.front());
    EXPECT_EQ(waypoints.at(waypoints.size() - 1), route.back());
    for (const Cell via : puzzle.query.via) EXPECT_GT(std::ranges::count(waypoints, via), 0);
    const auto chain_cost = [&](const World& world, const Route& points) {
      return test::chain_cost(world, points, puzzle.rules.slips_between_walls());
    };
    EXPECT_NEAR(answer.waypoints_cost.value_or(NAN), chain_cost(puzzle.fitted, waypoints), 1e-8);
    EXPECT_LE(answer.waypoints_cost.value_or(NAN), chain_cost(puzzle.fitted, route) + 1e-8);
    return answer.waypoints_cost.value_or(NAN) < chain_cost(puzzle.fitted, route) - 1e-6;
  });
}

/// Whether removing some `count` of the walls from `first` on opens a route.
bool some_breach_opens(World& world, const Puzzle& puzzle, size_t count, size_t first = 0) {
  if (count == 0) return reference_optimum(world, puzzle.rules, puzzle.query).has_value();
  const std::vector<Cell> cells = world.cells();
  for (size_t at = first; at < cells.size(); ++at) {
    if (world.open(cells[at])) continue;
    world[cells[at]] = 1;
    const bool opens = some_breach_opens(world, puzzle, count - 1, at + 1);
    world[cells[at]] = 0;
    if (opens) return true;
  }
  return false;
}

void expect_fewest_walls(const Puzzle& puzzle, const Explanation& why) {
  const std::vector<Cell> breach = why.breach.value_or(std::vector<Cell>{});
  World opened = puzzle.world;
  for (const Cell wall : breach) EXPECT_EQ(std::exchange(opened[wall], 1), 0);
  EXPECT_TRUE(reference_optimum(opened, puzzle.rules, puzzle.query));
  opened = puzzle.world;
  if (why.breach_is_fewest && !breach.empty() && breach.size() <= (opened.cells().size() < 60 ? 4U : 2U)) {
    EXPECT_FALSE(some_breach_opens(opened, puzzle, breach.size() - 1));
  }
}

TEST(Explain, GivesTheOptimumOrTheCauseOfNoRoute) {
  for_many_puzzles("greedy", 200, [](const Puzzle& puzzle, Random& /*random*/) {
    const Answer answer = puzzle.answer("greedy", {.explain = true});
    const Explanation why = answer.explanation.value_or(Explanation{});
    if (const auto optimum = reference_optimum(puzzle.fitted, puzzle.rules, puzzle.query)) {
      EXPECT_NEAR(why.optimal_cost.value_or(NAN), *optimum, 1e-7);
      EXPECT_NEAR(why.excess.value_or(NAN), answer.cost - *optimum, 1e-6);
      EXPECT_EQ(!why.excess_cause, why.excess == 0);
      return false;
    }
    const auto routed = [&](const World& world, const Rules& rules) {
      return reference_optimum(world, rules, puzzle.query).has_value();
    };
    EXPECT_EQ(why.corners_always_would_do, routed(puzzle.fitted, {8, 1, Corners::kAlways}));
    if (routed(puzzle.world, puzzle.rules)) {
      const double limit = why.tightest_clearance.value_or(0);
      EXPECT_TRUE(routed(reference_footprint(puzzle.world, {limit - 1e-6}), puzzle.rules));
      EXPECT_FALSE(routed(reference_footprint(puzzle.world, {limit}), puzzle.rules));
    } else {
      expect_fewest_walls(puzzle, why);
    }
    return true;
  });
}

TEST(Field, GivesEveryCellItsCostAndAStepThatAchievesIt) {
  Random random(12);
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    World world = random_world(random, 7, 9, kGrounds[round % kGrounds.size()]);
    const Rules rules = all_rules()[random.below(13)];
    const bool outward = round % 2 == 0;
    std::vector roots{random_cell(random, world)};
    if (!outward) roots.push_back(random_cell(random, world));
    for (const Cell root : roots) world[root] = 1;
    const double most = round % 3 == 0 ? 5.01 : 1e9;
    const Field field = Asker(world, "auto", rules)
                            .field(outward ? FieldQuery{.from = roots, .max_cost = most}
                                           : FieldQuery{.goals = roots, .max_cost = most});
    for (const Cell cell : world.cells()) {
      const Query query = outward ? Query{roots.front(), {cell}} : Query{cell, roots};
      const double cost = reference_optimum(world, rules, query).value_or(INFINITY);
      ASSERT_NEAR(std::isinf(field.cost(cell)) ? -1 : field.cost(cell), cost <= most ? cost : -1, 1e-7);
      ASSERT_EQ(field.next(cell).has_value(), cost <= most && cost > 0);
      if (cost > most || cost == 0) continue;
      const Cell next = field.next(cell).value_or(cell);
      const Route step = outward ? Route{next, cell} : Route{cell, next};
      EXPECT_NEAR(field.cost(next) + reference_route_cost(world, rules, step).value_or(NAN), cost, 1e-7);
    }
  }
}

}  // namespace
}  // namespace gridpath::test
