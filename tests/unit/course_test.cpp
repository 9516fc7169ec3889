// What only the searches of a course must do, and the judging of somebody's own routes.

#include "asking_realms.hpp"

namespace gridpath::test {
namespace {

TEST(Course, IdaWithoutItsMemoryIsStillOptimal) {
  Random random(41);
  int found = 0;
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const Realm realm = random_realm(random, 0.2, 3, 3);
    const Query query = random_query(random, realm);
    if (!takes("ida", realm, query) || realm.cells.cells().size() > 9) continue;
    const Answer answer = finder_for(realm, "ida:reopen").route(query);
    expect_sound(realm, query, answer);
    found += answer.found() && answer.guarantee == Guarantee::kOptimal ? 1 : 0;
  }
  EXPECT_GT(found, 50);
}

TEST(Course, EveryExpansionIsTracedAndTracingChangesNothing) {
  for (const std::string& spec : plain_specs()) {
    for_many_realms(spec, 120, 1, [&](const Realm& realm, Query query, Random& /*random*/) {
      // To be traced, auto takes A*.
      const Answer plain = finder_for(realm, spec == "auto" ? "astar" : spec).route(query);
      query.trace = query.keep_expanded = true;
      const Answer traced = finder_for(realm, spec).route(query);
      EXPECT_EQ(plain.trace, std::nullopt);
      EXPECT_EQ(std::tie(traced.path, traced.expanded), std::tie(plain.path, plain.expanded)) << spec;
      EXPECT_TRUE(std::ranges::equal(traced.trace.value(), traced.expanded_cells, {}, &TraceStep::cell)) << spec;
      return true;
    });
  }
}

TEST(Course, ADiagonalThatCostsOneMakesNoZigZag) {
  const World world{std::vector(15, std::vector<double>(15, 1))};
  for (const char* spec : {"bfs", "dijkstra", "astar", "astar:ties=fifo", "astar:heuristic=zero", "auto"}) {
    const Asker ask(world, spec, {.diagonal_cost = 1});
    for (const Cell goal : {Cell(7, 14), Cell(7, 0), Cell(0, 7), Cell(14, 7), Cell(0, 0)})
      EXPECT_EQ(ask({{7, 7}, {goal}}).turns, 0U) << spec;
  }
}

TEST(Judging, AgreesWithTheReferenceOnRoutesGoodAndBad) {
  for (const char* spec : {"auto", "dijkstra"}) {
    int illegal = 0;
    for_many_realms(spec, 500, 100, [&](const Realm& realm, const Query& query, Random& random) {
      Realm unturning = realm;
      unturning.options.turn_cost = 0;
      Route path = finder_for(unturning, "dfs").route(query).path;
      if (path.size() > 2 && random.chance(0.4))
        path[random.between(1, static_cast<int>(path.size()) - 2)] = random_cell(random, realm.cells);
      const Judgement judgement = finder_for(realm, spec).judge(query, path);
      const double optimum = reference_optimum(realm, query);
      EXPECT_EQ(judgement.optimal_cost.has_value(), std::isfinite(optimum));
      if (path.empty()) {
        EXPECT_TRUE(judgement.legal);
        return false;
      }
      const double cost = reference_route_cost(realm, path, query.heading, query.goal_heading);
      EXPECT_EQ(judgement.illegal_step.has_value(), std::isinf(cost));
      if (judgement.illegal_step) {
        ++illegal;
        const auto end = path.begin() + static_cast<ptrdiff_t>(*judgement.illegal_step);
        EXPECT_TRUE(std::isfinite(reference_route_cost(realm, {path.begin(), end})));
        EXPECT_TRUE(std::isinf(reference_route_cost(realm, {path.begin(), end + 1})));
      } else if (judgement.legal) {
        EXPECT_NEAR(judgement.cost.value(), cost, 1e-7);
        EXPECT_NEAR(judgement.excess.value(), cost - optimum, 1e-6);
      }
      return judgement.legal;
    });
    EXPECT_GT(illegal, 20);
  }
}

}  // namespace
}  // namespace gridpath::test
