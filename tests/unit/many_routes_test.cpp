// Matrices, the best order, and what a query says of its own unit, each against a brute-force reference.

#include <numeric>
#include <thread>

#include "asking_realms.hpp"
#include "search/tour/tour.hpp"

namespace gridpath::test {
namespace {

double finite(double cost) { return std::min(cost, 1e9); }

std::vector<Cell> some_cells(Random& random, const World& world, int count, bool open = true) {
  std::vector<Cell> cells;
  cells.reserve(count);
  for (int at = 0; at < count; ++at)
    cells.push_back(open ? random_open_cell(random, world) : random_cell(random, world));
  if (open) std::erase_if(cells, [&](Cell cell) { return !world.open(cell); });
  return cells;
}

void expect_true_matrix(const Realm& realm, const MatrixQuery& query, const CostMatrix& matrix, size_t every = 1) {
  ASSERT_EQ(matrix.cost.size(), query.sources.size() * query.targets.size());
  for (size_t source = 0; source < query.sources.size(); source += every) {
    const std::vector<double> costs = reference_costs(realm, {.start = query.sources[source]});
    for (size_t target = 0; target < query.targets.size(); ++target)
      ASSERT_NEAR(finite(matrix(source, target)), finite(costs[realm.number(query.targets[target])]), 1e-7);
  }
}

TEST(Matrix, HasTheLeastCostOfEachPairInAnyWorld) {
  for_many_realms("auto", 400, 200, [](Realm& realm, const Query& /*query*/, Random& random) {
    realm.options.jobs = random.between(1, 3);
    MatrixQuery query{some_cells(random, realm.cells, random.below(7), false)};
    query.targets = random.chance(0.5) ? query.sources : some_cells(random, realm.cells, random.below(7), false);
    const CostMatrix matrix = finder_for(realm, "auto").matrix(query);
    expect_true_matrix(realm, query, matrix);
    return std::ranges::any_of(matrix.cost, [](double cost) { return std::isfinite(cost); });
  });
}

TEST(Matrix, HubsGiveTheSameCostsAndFollowEdits) {
  Random random(18);
  int by_hubs = 0;
  for (int round = 0; round < 18 && !HasFailure(); ++round) {
    Realm realm{{std::vector(70, std::vector<double>(80, round % 2 == 0 ? 1 : 2.5))}};
    for (int walls = 0; walls < 30; ++walls) {
      const Cell first = random_cell(random, realm.cells);
      for (int at = random.below(30); at >= 0; --at)
        realm.cells[walls % 2 == 0 ? Cell(std::min(69, first.row() + at), first.col())
                                   : Cell(first.row(), std::min(79, first.col() + at))] = 0;
    }
    realm.options = {.moves = round % 3 == 0 ? 4 : 8,
                     .corners = std::array{"never", "never", "one", "always"}[round % 4]};
    SCOPED_TRACE(realm.text());
    Pathfinder finder = finder_for(realm, "ch");
    const MatrixQuery query{some_cells(random, realm.cells, 60, false), some_cells(random, realm.cells, 90, false)};
    for (int edit = 0; edit < 2; ++edit) {
      finder.prepare();
      const CostMatrix matrix = finder.matrix(query);
      by_hubs += matrix.algo == "ch" ? 1 : 0;
      expect_true_matrix(realm, query, matrix, 12);
      finder.set(query.targets[0], realm.cells[query.targets[0]] = 0);
    }
  }
  EXPECT_GE(by_hubs, 12);
}

/// The same route, asked for with its stops as via points in this order.
Query in_order(const Query& query, const std::vector<size_t>& via_order, const std::vector<size_t>& goal_order) {
  Query plain = query;
  for (size_t at = 0; at < via_order.size(); ++at) plain.via[at] = query.via[via_order[at]];
  for (const size_t goal : goal_order) plain.via.push_back(query.goals[goal]);
  return plain;
}

double best_of_all_orders(const Realm& realm, const Query& query) {
  Query plain = in_order(query, {}, {});
  if (query.all_goals) plain.via.insert(plain.via.end(), query.goals.begin(), query.goals.end());
  const auto free = plain.via.begin() + (query.any_order ? 0 : std::ssize(query.via));
  std::sort(free, plain.via.end());
  double best = INFINITY;
  for (bool more = true; more; more = std::next_permutation(free, plain.via.end()))
    best = std::min(best, reference_optimum(realm, plain));
  return best;
}

Query with_stops(Query query, const Realm& realm, Random& random) {
  query.all_goals = random.chance(0.5);
  query.any_order = !query.all_goals || random.chance(0.5);
  query.via = some_cells(random, realm.fitted(), query.all_goals ? random.below(2) : random.between(1, 4));
  if (query.all_goals) std::tie(query.goals, query.within) = std::pair(some_cells(random, realm.cells, 3, false), 0);
  if (!query.all_goals && random.chance(0.3)) query.goals = {query.start};
  return query;
}

TEST(Order, IsTheBestOfAllOrWithinItsBound) {
  for (const char* spec : {"auto", "astar:weight=2"}) {
    for_many_realms(spec, 450, 100, [&](const Realm& realm, Query query, Random& random) {
      query = with_stops(query, realm, random);
      const Answer answer = finder_for(realm, spec).route(query);
      const double best = best_of_all_orders(realm, query);
      EXPECT_EQ(answer.found(), std::isfinite(best));
      EXPECT_EQ(answer.path.empty(), std::isinf(best));
      if (!answer.found()) return false;
      EXPECT_NEAR(reference_route_cost(realm, answer.path, query.heading, query.goal_heading), answer.cost, 1e-7);
      EXPECT_LE(answer.cost, best * answer.bound.value_or(1e9) + (answer.bound ? 1e-7 : 1e9));
      EXPECT_TRUE(answer.guarantee == Guarantee::kOptimal || realm.options.turn_cost > 0 || spec[1] == 's');
      EXPECT_EQ(answer.via_order.size(), query.any_order ? query.via.size() : 0);
      EXPECT_EQ(answer.goal_order.size(), query.all_goals ? query.goals.size() : 0);
      EXPECT_TRUE(realm.is_goal(query, answer.path.back()));
      for (const Query& part :
           {in_order(query, answer.via_order, {}), in_order({.goals = query.goals}, {}, answer.goal_order)}) {
        auto passed = answer.path.begin();
        for (const Cell stop : part.via) passed = std::find(passed, answer.path.end(), stop);
        EXPECT_NE(passed, answer.path.end());
      }
      return true;
    });
  }
}

TEST(Order, NamesWhatCannotBeReachedAndWithNearestVisitsTheRest) {
  for_many_realms("auto", 600, 30, [](const Realm& realm, Query query, Random& random) {
    query = {
        .start = query.start, .goals = {query.start}, .via = some_cells(random, realm.fitted(), 4), .any_order = true};
    std::set<Cell> lost;
    Query rest = query;
    std::erase_if(rest.via, [&](Cell via) {
      const bool is_lost =
          std::isinf(reference_optimum(realm, {.start = query.start, .goals = query.goals, .via = {via}}));
      if (is_lost) lost.insert(via);
      return is_lost;
    });
    if (lost.empty() || !realm.fitted().open(query.start)) return false;
    const Pathfinder finder = finder_for(realm, "auto");
    const Answer refused = finder.route(query);
    EXPECT_EQ(refused.status, Status::kNoPath);
    EXPECT_TRUE(lost.contains(refused.unreachable.at(0)));
    query.nearest = true;
    const Answer partial = finder.route(query);
    EXPECT_EQ(partial.status, Status::kPartial);
    EXPECT_EQ(std::set(partial.unreachable.begin(), partial.unreachable.end()), lost);
    EXPECT_TRUE(realm.options.turn_cost > 0 || std::abs(partial.cost - best_of_all_orders(realm, rest)) < 1e-7);
    return true;
  });
}

TEST(Order, GoalsMayBeMetFromNearby) {
  for_many_realms("auto", 300, 40, [](const Realm& realm, Query query, Random& random) {
    query = {
        .start = query.start, .goals = some_cells(random, realm.cells, 3, false), .within = 1.5, .all_goals = true};
    const Pathfinder finder = finder_for(realm, "auto");
    if (!Inside::of(finder).world().goes_both_ways()) {
      EXPECT_THROW(std::ignore = finder.route(query), Error);
      return false;
    }
    const Answer answer = finder.route(query);
    const auto alone = [&](Cell goal) { return Query{query.start, {goal}, query.within}; };
    EXPECT_EQ(answer.found(), std::ranges::all_of(query.goals, [&](Cell goal) {
                return std::isfinite(reference_optimum(realm, alone(goal)));
              }));
    if (!answer.found()) return false;
    EXPECT_NEAR(reference_route_cost(realm, answer.path), answer.cost, 1e-7);
    for (const Cell goal : query.goals)
      EXPECT_TRUE(std::ranges::any_of(answer.path, [&](Cell cell) { return realm.is_goal(alone(goal), cell); }));
    return true;
  });
}

/// Between points in a square, with a toll for going east if they are `directed`.
TourCosts random_costs(Random& random, size_t stops, bool directed) {
  std::vector<std::pair<int, int>> points;
  for (size_t at = 0; at <= stops; ++at) points.emplace_back(random.below(1000), random.below(1000));
  std::vector<double> costs;
  for (const auto& [x, y] : points) {
    for (const auto& [next_x, next_y] : points)
      costs.push_back(std::hypot(x - next_x, y - next_y) +
                      (directed ? std::max(0, next_x * next_y - x * y) / 500.0 : 0));
  }
  return {stops, costs};
}

TEST(Order, LocalSearchAndItsBoundEncloseTheExactOrder) {
  Random random(19);
  for (int round = 0; round < 24; ++round) {
    const TourCosts costs = random_costs(random, 2 + round / 2, round % 2 == 0);
    const Tour exact = find_tour(costs);
    std::vector<size_t> order(costs.stops());
    std::iota(order.begin(), order.end(), 1);
    for (bool more = order.size() <= 7; more; more = std::ranges::next_permutation(order).found)
      EXPECT_LE(costs.of(exact.order), costs.of(order) + 1e-9);
    const std::vector<size_t> searched = improve_order(costs, nearest_first(costs));
    EXPECT_TRUE(std::ranges::is_permutation(searched, order));
    EXPECT_NEAR(costs.of(searched), exact.lower_bound, 1e-6);
    const double bound = bound_tour(costs, costs.of(searched));
    EXPECT_LE(bound, exact.lower_bound + 1e-6);
    EXPECT_GE(bound, exact.lower_bound * 0.85);
  }
}

TEST(Order, OfManyPointsIsBoundedAndTheSameEachTime) {
  Random random(20);
  const World world = random_world(random, 40, 40, kGrounds[0]);
  Query query{.start = random_open_cell(random, world), .nearest = true, .any_order = true};
  query.goals = {query.start};
  query.via = some_cells(random, world, 40);
  std::erase_if(query.via, [&](Cell via) { return !Pathfinder(world.map()).route(query.start, via).found(); });
  ASSERT_GT(query.via.size(), kMostStopsOrderedExactly);
  const Answer answer = Pathfinder(world.map(), {.jobs = 1}).route(query);
  EXPECT_LT(answer.bound.value_or(9), 1.1);
  EXPECT_EQ(Pathfinder(world.map(), {.jobs = 3}).route(query).path, answer.path);
}

/// Gives the query a unit of its own, and returns the realm as that unit finds it.
Realm give_unit(auto& query, Realm realm, Random& random) {
  const bool may_be_wide = std::ranges::count(realm.layout.links, kShut, &Link::cost) == 0;
  if (random.chance(0.3) && may_be_wide) query.radius = realm.options.radius = random.below(4) / 2.0;
  if (random.chance(0.3) && may_be_wide && realm.layout.hex.empty())
    query.unit_size = realm.options.unit_size = random.between(1, 2);
  while (random.chance(0.3)) query.terrain[realm.cells[random_cell(random, realm.cells)]] = random.below(4);
  while (random.chance(0.5)) query.avoid.push_back(random_cell(random, realm.cells));
  for (const Cell cell : realm.cells.cells()) {
    if (query.terrain.contains(realm.cells[cell])) realm.cells[cell] = query.terrain[realm.cells[cell]];
  }
  for (const Cell cell : query.avoid) realm.cells[cell] = 0;
  return realm;
}

TEST(Units, EachQueryHasItsOwnThroughEditsAndNoneLeaks) {
  for (const char* spec : {"auto", "astar", "dijkstra"}) {
    for_many_realms(spec, 120, 100, [&](Realm& realm, const Query& /*query*/, Random& random) {
      Pathfinder finder = finder_for(realm, spec);
      const int seed = random.below(1000);
      for (int round = 0; round < 12; ++round) {
        if (const Cell cell = random_cell(random, realm.cells); round % 3 == 2)
          finder.set(cell, realm.cells[cell] = random.below(3));
        // Kinds come back, so that what was kept for them is put to the test.
        Random kind(seed + round % 4);
        Query query;
        const Realm own = give_unit(query, realm, kind);
        const Query points = random_query(random, own, 0);
        std::tie(query.start, query.goals) = std::tie(points.start, points.goals);
        expect_sound(own, query, finder.route(query));
        expect_sound(realm, points, finder.route(points));
      }
      return true;
    });
  }
}

TEST(Units, TunedSolversSeeWhatIsAvoidedOrRefuse) {
  Random random(21);
  for (const std::string& spec : plain_specs()) {
    Realm realm{random_world(random, 20, 70, kGrounds[0]), {}, {.algo = spec, .expected_queries = 1000}};
    const Pathfinder finder = finder_for(realm, spec);
    for (int round = 0; round < 20 && choice_of(spec).solver->course == Course::kSteps; ++round) {
      Query query = random_query(random, realm, 0);
      const Route route = finder.route(query).path;
      query.avoid = {route.size() > 2 ? route[route.size() / 2] : random_cell(random, realm.cells)};
      Realm own = realm;
      own.cells[query.avoid[0]] = 0;
      if ((choice_of(spec).solver->supports & kAvoiding) == 0 || spec.ends_with("landmarks")) {
        EXPECT_THROW(std::ignore = finder.route(query), Error) << spec;
      } else {
        expect_sound(own, query, finder.route(query));
      }
    }
  }
}

TEST(Units, MatricesHaveThemToo) {
  for_many_realms("auto", 150, 140, [](const Realm& realm, const Query& /*query*/, Random& random) {
    MatrixQuery query{some_cells(random, realm.cells, 3, false), some_cells(random, realm.cells, 4, false)};
    const Realm own = give_unit(query, realm, random);
    expect_true_matrix(own, query, finder_for(realm, "auto").matrix(query));
    return true;
  });
}

TEST(Units, AFieldSaysWhichGoalEachCellLeadsTo) {
  for_many_realms("auto", 200, 100, [](Realm& realm, const Query& /*query*/, Random& random) {
    realm.options.turn_cost = 0;
    const bool outward = random.chance(0.3);
    FieldQuery query{.within = outward ? 0 : random.below(2) * 1.5};
    const std::vector<Cell> ends = (outward ? query.from : query.goals) = some_cells(random, realm.cells, 3, false);
    const Realm own = give_unit(query, realm, random);
    const Field field = finder_for(realm, "auto").field(query);
    for (const Cell cell : some_cells(random, realm.cells, 5, false)) {
      std::vector<double> costs;
      costs.reserve(ends.size());
      for (const Cell end : ends)
        costs.push_back(reference_optimum(own, outward ? Query{end, {cell}} : Query{cell, {end}, query.within}));
      EXPECT_NEAR(finite(field.cost(cell)), finite(std::ranges::min(costs)), 1e-7);
      const std::optional<size_t> goal = field.goal(cell);
      EXPECT_NEAR(goal ? costs.at(*goal) : 1e9, finite(std::ranges::min(costs)), 1e-7);
    }
    return field.reached() > 1;
  });
}

TEST(Units, APathLimitCutsThePathAndNothingElse) {
  for_many_realms("auto", 250, 50, [](const Realm& realm, Query query, Random& random) {
    const Answer whole = finder_for(realm, "auto").route(query);
    const size_t limit = random.below(5);
    query.path_limit = limit;
    const Answer answer = finder_for(realm, "auto").route(query);
    Route first = whole.path;
    first.resize(std::min(first.size(), limit + 1));
    EXPECT_EQ(answer.path, first);
    EXPECT_EQ(std::tie(answer.cost, answer.steps, answer.goal), std::tie(whole.cost, whole.steps, whole.goal));
    return whole.steps > limit;
  });
}

TEST(Threads, UnitsOfManyKindsAskAtOnceWhileADoorToggles) {
  Pathfinder finder(
      World::from_rows({".........", "......#..", "......#..", "......#..", "......#..", "........."}).map());
  std::vector<std::jthread> threads(3);
  for (int unit = 0; unit < 3; ++unit) {
    threads[unit] = std::jthread([&, unit] {
      for (int tick = 0; tick < 60; ++tick) {
        // More kinds than are kept.
        Query query{.start = {2, 0}, .goals = {{2, 4}}, .terrain = {{1, 1 + tick % 40}}};
        if (unit > 0) query.avoid = {{2, unit}};
        EXPECT_NEAR(finder.route(query).cost / (1 + tick % 40),
                    (std::array{4.0, 4 + std::numbers::sqrt2, 2 + 2 * std::numbers::sqrt2}[unit]), 1e-9);
        EXPECT_EQ(finder.matrix({.sources = {{2, 0}}, .targets = {{2, 4}}, .terrain = query.terrain})(0, 0),
                  4 * (1 + tick % 40));
      }
    });
  }
  for (int tick = 0; tick < 60; ++tick) finder.set({0, 6}, tick % 2);
}

}  // namespace
}  // namespace gridpath::test
