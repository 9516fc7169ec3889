// Floors, links, arrows, wrapping edges, hexagons, heights, mean costs, true lengths, large units and headings, alone
// and combined, each against a brute-force reference.

#include "asking_realms.hpp"
#include "planning/audit.hpp"

namespace gridpath::test {
namespace {

std::vector<std::string> specs_for_worlds() {
  std::vector<std::string> specs = all_specs();
  std::erase_if(specs, [](const std::string& spec) {
    return (choice_of(spec).solver->supports & kWorlds) == 0 && spec.find(':') != std::string::npos;
  });
  return specs;
}

class Worlds : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Registry, Worlds, testing::ValuesIn(specs_for_worlds()), test_name);

TEST_P(Worlds, AnswersAnyMixOrRefusesAndPassesTheAudit) {
  const bool takes_all = (choice_of(GetParam()).solver->supports & kWorlds) == kWorlds;
  for_many_realms(GetParam(), 600, takes_all ? 150 : 5,
                  [&](const Realm& realm, const Query& query, Random& /*random*/) {
                    const Pathfinder finder = finder_for(realm, GetParam());
                    const Answer answer = finder.route(query);
                    expect_sound(realm, query, answer);
                    EXPECT_EQ(find_route_fault(Inside::of(finder).world(), query, answer), std::nullopt);
                    return answer.found();
                  });
}

class WorldSolvers : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Registry, WorldSolvers,
                         testing::Values("bfs", "dijkstra", "greedy", "astar", "astar:heuristic=landmarks", "ch",
                                         "sweep", "auto"),
                         test_name);

TEST_P(WorldSolvers, GoesToTheCheapestOfTheNearestCellsThatCanBeReached) {
  for_many_realms(GetParam(), 700, 40, [&](const Realm& realm, Query query, Random& /*random*/) {
    query.nearest = true;
    const Answer answer = finder_for(realm, GetParam()).route(query);
    if (!realm.fitted().open(query.start) || std::isfinite(reference_optimum(realm, query))) {
      expect_sound(realm, query, answer);
      return false;
    }
    // The first via point that cannot be reached takes the goal's place.
    Query reached{.start = query.start, .heading = query.heading};
    for (const Cell via : query.via) {
      reached.goals = {via};
      if (std::isinf(reference_optimum(realm, reached))) break;
      reached.via.push_back(via);
    }
    if (reached.via.size() == query.via.size()) reached.goals = query.goals;
    const auto remoteness = [&](Cell cell) {
      return realm.remoteness(
          cell, std::ranges::min(reached.goals, {}, [&](Cell goal) { return realm.remoteness(cell, goal); }));
    };
    const std::vector<double> costs = reference_costs(realm, reached);
    std::pair<std::pair<int, double>, double> best{{INT32_MAX, 0}, 0};
    for (const Cell cell : realm.cells.cells()) {
      if (std::isfinite(costs[realm.number(cell)]))
        best = std::min(best, {remoteness(cell), costs[realm.number(cell)]});
    }
    EXPECT_EQ(answer.status, Status::kPartial);
    EXPECT_EQ(remoteness(answer.path.at(answer.steps)), best.first);
    EXPECT_NEAR(reference_route_cost(realm, answer.path, query.heading), answer.cost, 1e-8);
    if (GetParam() != "bfs" && GetParam() != "greedy") {
      EXPECT_NEAR(answer.cost, best.second, 1e-7);
    }
    return true;
  });
}

TEST_P(WorldSolvers, FollowsEditsToCellsAndLinks) {
  for_many_realms(GetParam(), 150, 50, [&](Realm& realm, const Query& /*query*/, Random& random) {
    // Each pair of cells has one link at most, so that the reference can replace it.
    realm.layout.links.resize(std::min<size_t>(realm.layout.links.size(), 1));
    Pathfinder finder = finder_for(realm, GetParam());
    for (int round = 0; round < 6; ++round) {
      const Cell cell = random_cell(random, realm.cells);
      const Link link{cell, random_cell(random, realm.cells), std::array{0.0, 1.0, 2.5, kShut}[random.below(4)], true};
      std::vector<Link>& links = realm.layout.links;
      if (random.chance(0.5)) {
        finder.set(cell, realm.cells[cell] = random.below(3));
      } else if (!links.empty()) {
        links[0].cost = link.cost;
        realm.open_thin_walls_to_wide_units();
        finder.set_links({{links[0].from, links[0].to, links[0].cost}});
      } else if (link.from != link.to && link.cost != kShut) {
        finder.set_links({links.emplace_back(link)});
      }
      const Query query = random_query(random, realm, 0);
      expect_sound(realm, query, finder.route(query));
    }
    return true;
  });
}

TEST(Worlds, AStarStopsAtItsBudgetOnTheExpandedCellNearestTheGoal) {
  for_many_realms("astar", 600, 80, [](const Realm& realm, Query query, Random& random) {
    query.via.clear();
    query.keep_expanded = true;
    const Pathfinder finder = finder_for(realm, "astar");
    const Answer whole = finder.route(query);
    if (whole.expanded < 2) return false;
    query.max_expanded = random.below(static_cast<int>(whole.expanded));
    const Answer answer = finder.route(query);
    EXPECT_EQ(answer.status, Status::kBudget);
    EXPECT_NEAR(reference_route_cost(realm, answer.path, query.heading), answer.cost, 1e-8);
    for (const Cell goal : query.goals) {
      for (const Cell cell : answer.expanded_cells)
        EXPECT_LE(realm.remoteness(answer.path.back(), answer.goal), realm.remoteness(cell, goal));
    }
    return true;
  });
}

/// Large enough for tiles of aims, a core in `ch`, and more goals and links than are aimed at one by one.
TEST(Worlds, LargeOnesWithManyLinksAndGoalsStayOptimal) {
  Random random(16);
  for (int round = 0; round < 36 && !HasFailure(); ++round) {
    Realm realm = random_realm(random, 0.3, 36, 44);
    realm.layout.one_way.resize(std::min<size_t>(realm.layout.one_way.size(), 40));
    std::tie(realm.options.turn_cost, realm.options.radius, realm.options.wall_margin) = std::tuple(0, 0, 0);
    for (int count = std::array{4, 30, 400}[round % 3]; count > 0; --count) {
      const Link link{random_open_cell(random, realm.cells), random_open_cell(random, realm.cells),
                      random.between(1, 40) / 2.0, random.chance(0.5)};
      if (link.from != link.to && realm.cells.open(link.from) && realm.cells.open(link.to))
        realm.layout.links.push_back(link);
    }
    SCOPED_TRACE(realm.text());
    for (const char* spec : {"astar", "astar:heuristic=euclidean", "astar:heuristic=landmarks", "ch"}) {
      const Pathfinder finder = finder_for(realm, spec);
      for (int asked = 0; asked < 3; ++asked) {
        Query query = random_query(random, realm, 0);
        const Cell corner = random_cell(random, realm.cells);
        for (int at = 0; asked == 0 && spec[0] == 'a' && at < 300; ++at)
          query.goals.emplace_back(std::max(0, corner.row() - random.below(6)),
                                   std::max(0, corner.col() - random.below(6)));
        expect_sound(realm, query, finder.route(query));
      }
    }
  }
}

TEST(Worlds, OnOpenGroundTheEstimateLeadsStraightToTheGoal) {
  const World open{std::vector(120, std::vector<double>(90, 1))};
  const std::vector<Link> links{{{5, 80}, {70, 5}, 0.5}, {{75, 9}, {110, 85}, 2}, {{50, 50}, {3, 3}, 1, true}};
  for (const Layout& layout : {Layout{.wrap = "both"}, Layout{.hex = "odd-q"}, Layout{.links = links},
                               Layout{.floors = 2, .hex = "even-r", .wrap = "cols", .links = links}}) {
    const Answer answer = Pathfinder(open.map().with(layout), {.algo = "astar"}).route({20, 60}, {115, 4});
    EXPECT_TRUE(answer.found());
    EXPECT_EQ(answer.expanded, answer.steps);
  }
}

TEST(Worlds, FieldsFollowTheDirectionOfSteps) {
  for_many_realms("auto", 200, 100, [](Realm& realm, const Query& query, Random& random) {
    realm.options.turn_cost = 0;
    const bool outward = random.chance(0.5);
    const Field field = finder_for(realm, "auto")
                            .field(outward ? FieldQuery{.from = {query.start}} : FieldQuery{query.goals, query.within});
    for (int asked = 0; asked < 8; ++asked) {
      const Cell cell = random_cell(random, realm.cells);
      const double cost =
          reference_optimum(realm, outward ? Query{query.start, {cell}} : Query{cell, query.goals, query.within});
      EXPECT_NEAR(std::min(field.cost(cell), 1e9), std::min(cost, 1e9), 1e-7);
      Route route;
      for (std::optional at = cell; at && std::isfinite(cost) && route.size() < 999; at = field.next(*at))
        route.push_back(*at);
      if (route.empty()) continue;
      EXPECT_TRUE(outward ? route.back() == query.start : realm.is_goal(query, route.back()));
      if (outward) std::ranges::reverse(route);
      EXPECT_NEAR(reference_route_cost(realm, route), cost, 1e-7);
    }
    return field.reached() > 1;
  });
}

Realm without(Realm realm, std::string_view hindrance) {
  if (hindrance == "one_way") realm.layout.one_way.clear();
  for (Link& link : realm.layout.links) {
    link.both = link.both || (hindrance == "one_way" && link.cost != kShut);
    if (hindrance == "shut_link") link.cost = 1;
  }
  if (hindrance == "max_climb") realm.options.max_climb.reset();
  if (hindrance == "max_slope") realm.options.max_slope.reset();
  if (hindrance == "max_drop") realm.options.max_drop.reset();
  if (hindrance == "unit_size") std::tie(realm.options.unit_size, realm.options.radius) = std::pair(1, 0);
  return realm;
}

void expect_true_breach(Realm realm, const Query& query, const Explanation& why) {
  std::tie(realm.options.unit_size, realm.options.radius, realm.options.wall_margin) = std::tuple(1, 0, 0);
  const auto opens = [&](const std::vector<Cell>& walls) {
    Realm opened = realm;
    for (const Cell wall : walls) opened.cells[wall] = 1;
    return std::isfinite(reference_optimum(opened, query));
  };
  const std::vector<Cell> all = realm.cells.cells();
  EXPECT_EQ(opens(why.breach.value_or(all)), why.breach.has_value());
  if (!why.breach || !why.breach_is_fewest || why.breach->size() != 2) return;
  for (const Cell wall : all) EXPECT_TRUE(realm.cells.open(wall) || !opens({wall}));
}

TEST(Worlds, ExplainNamesWhatStandsInTheWay) {
  for_many_realms("astar", 900, 100, [](Realm realm, Query query, Random& /*random*/) {
    query.explain = true;
    const Explanation why = finder_for(realm, "astar").route(query).explanation.value_or(Explanation{});
    const auto routed = [&](const Realm& other) { return std::isfinite(reference_optimum(other, query)); };
    if (routed(realm)) return false;
    if (why.tightest_clearance) {
      for (const bool fits : {true, false}) {
        realm.options.radius = *why.tightest_clearance - (fits ? 1e-6 : -1e-6);
        EXPECT_EQ(routed(realm), fits);
      }
      return true;
    }
    bool any_alone = false;
    for (const char* hindrance : {"one_way", "max_climb", "max_drop", "max_slope", "shut_link", "unit_size"}) {
      const bool helps = routed(without(realm, hindrance)) && (hindrance[0] != 'u' || realm.options.unit_size > 1);
      any_alone = any_alone || helps;
      EXPECT_TRUE(std::ranges::count(why.blocked_by, hindrance) == (helps ? 1 : 0) || (!helps && !why.breach))
          << hindrance;
    }
    EXPECT_TRUE(why.breach || !why.blocked_by.empty());
    if (std::ranges::count(why.blocked_by, "unit_size") == 0) expect_true_breach(realm, query, why);
    return any_alone || why.breach;
  });
}

TEST(Worlds, EscapeTakesAShortestWayOutAndThenTheCheapestRoute) {
  for_many_realms("astar", 900, 60, [](Realm realm, Query query, Random& random) {
    std::tie(realm.options.radius, realm.options.wall_margin, realm.options.turn_cost) = std::tuple(1.5, 0, 0);
    realm.open_thin_walls_to_wide_units();
    Realm bare = realm;
    bare.options.radius = 0;
    const World ground = realm.fitted();
    query = {
        .start = random_open_cell(random, bare.fitted()), .goals = {random_open_cell(random, ground)}, .escape = true};
    const Answer answer = finder_for(realm, "astar").route(query);
    const std::vector<double> out = reference_costs(bare, query);
    double shortest = INFINITY;
    for (const Cell cell : ground.cells())
      shortest = std::min(shortest, ground.open(cell) ? out[realm.number(cell)] : INFINITY);
    EXPECT_EQ(answer.status == Status::kStartBlocked, std::isinf(shortest));
    if (ground.open(query.start) || !answer.found()) return false;
    const Route way(answer.path.begin(), answer.path.begin() + static_cast<ptrdiff_t>(answer.escape_steps) + 1);
    EXPECT_EQ(way.front(), query.start);
    EXPECT_NEAR(reference_route_cost(bare, way), shortest, 1e-8);
    double best = INFINITY;
    for (const Cell exit : ground.cells()) {
      if (ground.open(exit) && out[realm.number(exit)] < shortest + 1e-9)
        best = std::min(best, reference_optimum(realm, {exit, query.goals}));
    }
    EXPECT_NEAR(answer.cost, shortest + best, 1e-7);
    EXPECT_EQ(answer.warnings.back().code, Code::kEscaped);
    EXPECT_EQ(answer.guarantee, Guarantee::kNone);
    return true;
  });
}

TEST(Worlds, FootprintsFollowEditsAsIfAppliedAnew) {
  Random random(17);
  for (int round = 0; round < 120 && !HasFailure(); ++round) {
    Realm realm = random_realm(random, 0.6, 12, 14);
    const Footprint footprint{random.below(7) / 2.0, random.below(3) * 1.5, realm.options.unit_size,
                              std::min(1.0, realm.width())};
    std::tie(realm.options.radius, realm.options.wall_margin) = std::tie(footprint.radius, footprint.wall_margin);
    const Geometry geometry = Inside::of(realm.map()).geometry();
    Grid grid = realm.cells.grid();
    Grid fitted = apply_footprint(grid, geometry, footprint);
    for (int edit = 0; edit < 3; ++edit) {
      const Cell cell = random_cell(random, realm.cells);
      grid.set(cell, realm.cells[cell] = random.below(3));
      reapply_footprint(grid, geometry, footprint, {&cell, 1}, fitted);
    }
    World expected = realm.fitted();
    for (const Cell cell : expected.cells()) ASSERT_NEAR(fitted.cost(cell), expected[cell], 1e-9) << realm.text();
  }
}

TEST(Worlds, LinksFarCheaperThanAnyCellAreToldApart) {
  const std::vector<Link> links{{{0, 0}, {0, 2}, 9e-6}, {{0, 0}, {0, 4}, 1e-6}, {{0, 4}, {0, 2}, 1e-6}};
  for (const char* algo : {"dijkstra", "astar", "ch"}) {
    const Map map = World{{{1e9, 0, 1e9, 0, 1e9}}}.map().with({.links = links});
    EXPECT_DOUBLE_EQ(Pathfinder(map, {.algo = algo}).route({0, 0}, {0, 2}).cost, 2e-6) << algo;
  }
}

TEST(Worlds, EditsThatCouldChangeNothingAreRefused) {
  Pathfinder finder(World::from_rows({"....."}).map().with({.links = {{{0, 0}, {0, 4}}}, .heights = {0, 0, NAN, 0, 0}}),
                    {.max_climb = 1});
  EXPECT_THROW(finder.set({0, 2}, 1), Error);
  EXPECT_THROW(finder.set_links({{{0, 4}, {0, 0}, kShut}}), Error);
  finder.set_links({{{0, 1}, {0, 3}}, {{0, 1}, {0, 3}, kShut}, {{0, 4}, {0, 0}, kShut, true}});
  const Answer answer = finder.route({.start = {0, 0}, .goals = {{0, 4}}, .explain = true});
  EXPECT_EQ(answer.explanation.value_or(Explanation{}).breach, std::vector<Cell>(1, {0, 2}));
}

TEST(Worlds, ALinkBetweenNeighboursTakesThePlaceOfTheirStep) {
  Pathfinder finder(World::from_rows({"...."}).map());
  const auto cost = [&](int from, int to) { return finder.route({0, from}, {0, to}).cost; };
  finder.set_links({{{0, 1}, {0, 2}, kShut}});
  EXPECT_EQ(std::pair(cost(0, 3), cost(3, 0)), std::pair(kUnreachable, 3.0));
  EXPECT_THROW(std::ignore = finder.route({.goals = {{0, 3}}, .radius = 1}), Error);
  EXPECT_THROW(std::ignore = finder.matrix({.sources = {{0, 0}}, .targets = {{0, 3}}, .unit_size = 2}), Error);
  EXPECT_THROW(Pathfinder(World::from_rows({"...."}).map(), {.radius = 1}).set_links({{{0, 1}, {0, 2}, kShut}}), Error);
  finder.set_links({{{0, 1}, {0, 2}, 8}});
  EXPECT_EQ(std::pair(cost(0, 3), cost(3, 0)), std::pair(10.0, 3.0));
}

TEST(Worlds, ADiagonalPassesTheEndOfAThinWallAsItWouldAWall) {
  const auto is_diagonal = [](const std::vector<std::string>& rows, const std::vector<Link>& links,
                              const char* corners) {
    return Pathfinder(World::from_rows(rows).map().with({.links = links}), {.corners = corners})
               .route({0, 0}, {1, 1})
               .steps == 1;
  };
  const Link upper{{0, 0}, {0, 1}, kShut, true};
  const Link lower{{1, 0}, {1, 1}, kShut, true};
  EXPECT_FALSE(is_diagonal({"..", ".."}, {upper}, "never"));
  EXPECT_TRUE(is_diagonal({"..", ".."}, {upper}, "one"));
  EXPECT_FALSE(is_diagonal({"..", "#."}, {upper}, "one"));
  EXPECT_TRUE(is_diagonal({"..", "#."}, {upper}, "always"));
  EXPECT_FALSE(is_diagonal({"..", ".."}, {upper, lower}, "always"));
}

TEST(Worlds, TheAuditNamesEachKindOfBadStep) {
  const Map map = World::from_rows({"...", "..."}).map();
  const auto fault = [&](const Layout& layout, const Options& options, const Route& route) {
    const Pathfinder finder(map.with(layout), options);
    return find_route_fault(Inside::of(finder).world(), {route.front(), {route.back()}},
                            {.status = Status::kFound, .path = route, .cost = 1})
        .value_or("");
  };
  EXPECT_EQ(fault({.wrap = "cols"}, {}, {{0, 0}, {0, 2}}), "");
  EXPECT_EQ(fault({.wrap = "rows"}, {}, {{0, 0}, {0, 2}}), "step 1 is not to a neighbour, from 0,0 to 0,2");
  EXPECT_EQ(fault({.floors = 2}, {}, {{0, 0}, {1, 0}}), "step 1 is not to a neighbour, from 0,0 to 1,0");
  EXPECT_EQ(fault({.hex = "odd-r"}, {}, {{0, 0}, {1, 1}}), "step 1 is not to a neighbour, from 0,0 to 1,1");
  EXPECT_EQ(fault({.hex = "even-r"}, {}, {{0, 0}, {1, 1}}), "");
  EXPECT_EQ(fault({.links = {{{0, 2}, {0, 0}}}}, {}, {{0, 0}, {0, 2}}),
            "step 1 is not to a neighbour, from 0,0 to 0,2");
  EXPECT_EQ(fault({.links = {{{0, 0}, {0, 2}, 3}}}, {}, {{0, 0}, {0, 2}}), "the route costs 3, not the 1 reported");
  EXPECT_EQ(fault({.links = {{{0, 0}, {0, 1}, kShut}}}, {}, {{0, 0}, {0, 1}}),
            "step 1 goes through a thin wall, from 0,0 to 0,1");
  EXPECT_EQ(fault({.links = {{{0, 0}, {0, 1}, kShut}}}, {}, {{0, 0}, {1, 1}}), "step 1 cuts a corner, from 0,0 to 1,1");
  EXPECT_EQ(fault({.one_way = {{{0, 1}, "left"}}}, {}, {{0, 0}, {0, 1}}),
            "step 1 goes against an arrow, from 0,0 to 0,1");
  EXPECT_EQ(fault({.heights = {0, 2, 0, 0, 0, 0}}, {.max_climb = 1}, {{0, 0}, {0, 1}}),
            "step 1 climbs too far, from 0,0 to 0,1");
  EXPECT_EQ(fault({.heights = {0, 2, 0, 0, 0, 0}}, {.max_drop = 1}, {{0, 1}, {0, 0}}),
            "step 1 drops too far, from 0,1 to 0,0");
}

}  // namespace
}  // namespace gridpath::test
