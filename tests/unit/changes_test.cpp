// What outlives edits, against brute force on the map as it is afterwards.

#include <thread>

#include "asking_realms.hpp"

namespace gridpath::test {
namespace {

/// As `Pathfinder::set_links`.
void set_link(std::vector<Link>& links, const Link& link) {
  std::vector<Link> added;
  for (const auto& [from, to] : {std::pair(link.from, link.to), std::pair(link.to, link.from)}) {
    bool any = from != link.from && !link.both;
    for (Link& own : any ? std::span<Link>() : std::span(links)) {
      if (!(own.from == from && own.to == to) && !(own.both && own.from == to && own.to == from)) continue;
      own.cost = link.cost;
      any = true;
    }
    if (!any) added.push_back({from, to, link.cost});
  }
  if (added.size() == 2) added = {link};
  links.insert(links.end(), added.begin(), added.end());
}

/// To both: a cell, a short wall, many cells, a door or a link. `takes_links` is for the solver.
void edit_at_random(Random& random, Realm& realm, Pathfinder& finder, bool takes_links = true) {
  if (takes_links && random.chance(0.25)) {
    std::vector<Link>& links = realm.layout.links;
    Link link = random_door(random, realm);
    if (random.chance(0.3)) link = {link.from, random_cell(random, realm.cells), random.between(0, 6) / 2.0, link.both};
    if (!links.empty() && random.chance(0.4)) {
      const Link& old = links[random.below(static_cast<int>(links.size()))];
      link = {old.from, old.to, std::array{0.0, 2.0, kShut}[random.below(3)]};
    }
    const bool is_door = Inside::of(finder).world().geometry().direction_to(link.from, link.to) != kNoDirection;
    const bool is_new =
        std::ranges::none_of(links, [&](const Link& own) { return own.from == link.from && own.to == link.to; });
    if (link.from == link.to || (link.cost == kShut && (realm.options.unit_size > 1 || (is_new && !is_door)))) return;
    finder.set_links({link});
    return set_link(links, link);
  }
  std::vector<Edit> edits;
  const double cost = std::array{kWall, kWall, 1.0, 0.25, 6.5}[random.below(5)];
  const bool is_scattered = random.chance(0.1);
  Cell cell = random_cell(random, realm.cells);
  for (int left = is_scattered         ? 90
                  : random.chance(0.3) ? 12
                                       : 1;
       left > 0 && cell.col() < realm.cells.cols(); --left) {
    edits.push_back({cell, realm.cells[cell] = cost});
    cell = is_scattered ? random_cell(random, realm.cells) : moved(cell, kEast);
  }
  finder.set(edits);
}

Pathfinder editable_finder(const Realm& realm, const std::string& spec, int64_t expected_queries = 0) {
  Options options = realm.options;
  options.algo = spec;
  options.expected_queries = expected_queries;
  return Pathfinder(realm.map(), options);
}

TEST(Changes, RepairedFieldsAreThoseOfTheMapAsItIsAndOlderOnesStay) {
  Random random(51);
  for (int round = 0; round < 50 && !HasFailure(); ++round) {
    Realm realm = random_large_realm(random, round % 2 == 0 ? 0.1 : 0.35);
    Pathfinder finder = editable_finder(realm, "auto");
    const std::array queries{random_field_query(random, realm), random_field_query(random, realm)};
    const Realm before = realm;
    const Field first = finder.field(queries[0]);
    for (int turn = 0; turn < 12 && !HasFailure(); ++turn) {
      edit_at_random(random, realm, finder);
      SCOPED_TRACE(realm.text());
      const FieldQuery& query = queries[random.below(2)];
      expect_sound(realm, query, finder.field(query));
    }
    expect_sound(before, queries[0], first);
  }
}

TEST(Changes, SearchesInSlicesAnswerForTheMapAsItIsWhenTheyEnd) {
  Random random(52);
  int pauses = 0;
  for (int round = 0; round < 50 && !HasFailure(); ++round) {
    Realm realm = random_large_realm(random, round % 2 == 0 ? 0.1 : 0.35, 80);
    Pathfinder finder = editable_finder(realm, "auto");
    const auto finish = [&](auto search, const auto& query) {
      for (int ended = 0; ended < 3 && !HasFailure();) {
        if (random.chance(0.5)) edit_at_random(random, realm, finder);
        const auto result = search.advance(0);
        ++(result ? ended : pauses);
        SCOPED_TRACE(result ? realm.text() : "");
        if (result) expect_sound(realm, query, *result);
      }
    };
    Query route = random_query(random, realm);
    // A via point that is walled up is an error.
    route.via.clear();
    finish(finder.begin(route), route);
    const FieldQuery field = random_field_query(random, realm);
    finish(finder.begin(field), field);
  }
  EXPECT_GT(pauses, 100);
}

TEST(Changes, ARouteInSlicesMindsADoorThatShutsJustAsItGetsThere) {
  Random random(58);
  Realm realm{{std::vector(48, std::vector<double>(64, 1))}};
  for (const Cell cell : realm.cells.cells())
    realm.cells[cell] = cell.col() == 30 && cell.row() > 0 ? kWall : random.between(1, 5);
  const Query query{{40, 2}, {{41, 60}}};
  const Cell door(40, 30);
  std::array<double, 2> optima{};
  for (const int cost : {0, 1}) {
    realm.cells[door] = cost;
    optima[cost] = reference_optimum(realm, query);
  }
  Pathfinder finder(realm.map());
  Search<Answer> search = finder.begin(query);
  for (int turn = 0, cost = 1; turn < 3000; ++turn) {
    if (random.chance(0.05)) search = finder.begin(query);
    if (random.chance(0.4)) finder.set(door, cost = 1 - cost);
    const std::optional answer = search.advance(0);
    ASSERT_NEAR(answer ? answer->cost : optima[cost], optima[cost], 1e-7) << turn;
  }
}

/// With the least that a slice can do, which the clock has no say in.
template <class Result>
int slices_taken(Search<Result> search, const std::function<void(int)>& between) {
  int slices = 1;
  for (; !search.advance(0) && slices < 5000; ++slices) between(slices);
  return slices;
}

TEST(Changes, SearchesInSlicesEndThoughEditsKeepComing) {
  Random random(56);
  World world{std::vector(200, std::vector<double>(200, 1))};
  for (const Cell cell : world.cells()) world[cell] = cell.row() == 150 ? kWall : random.between(1, 5);
  Pathfinder finder(world.map());
  const Query route{{2, 2}, {{140, 190}}};
  const FieldQuery field{route.goals};
  const auto nothing = [](int /*slice*/) {};
  const int for_route = slices_taken(finder.begin(route), nothing);
  const int for_field = slices_taken(finder.begin(field), nothing);

  const auto beyond_the_wall = [&](int slice) {
    std::vector<Edit> patch(900);
    for (int at = 0; at < 900; ++at) patch[at] = {{168 + at / 30, at % 30}, 1.0 + slice % 2};
    finder.set(patch);
  };
  EXPECT_EQ(slices_taken(finder.begin(route), beyond_the_wall), for_route);
  EXPECT_LE(slices_taken(finder.begin(FieldQuery{{{141, 190}}}), beyond_the_wall), for_field + 2);
  const auto off_the_route = [&](int slice) { finder.set({30 + slice % 100, 3}, kWall); };
  EXPECT_LE(slices_taken(finder.begin(route), off_the_route), 2 * for_route);

  FieldQuery among_others{.goals = route.goals, .radius = 2};
  for (int at = 0; at < 100; ++at) among_others.avoid.emplace_back(5 + at / 10 * 13, 20 + at % 10 * 16);
  EXPECT_LE(slices_taken(finder.begin(among_others), nothing), 2 * for_field);
}

TEST(Changes, CellsThatAreAvoidedFollowEditsUnderneath) {
  Pathfinder finder(World::from_rows({".....", "....."}).map(), {.moves = 4});
  const auto cost_avoiding = [&](Cell cell) { return finder.route({.goals = {{0, 4}}, .avoid = {cell}}).cost; };
  EXPECT_EQ(cost_avoiding({0, 2}), 6);
  finder.set({0, 2}, 1.5);
  EXPECT_EQ(cost_avoiding({0, 2}), 6);
  EXPECT_EQ(cost_avoiding({1, 2}), 4.5);
}

TEST(Changes, AnEnclosedGoalIsNotSoughtAllOverALargeMapAfterAnEdit) {
  Random random(57);
  World world{std::vector(900, std::vector<double>(900, 1))};
  for (const Cell cell : world.cells()) world[cell] = random.chance(0.2) && cell.row() > 2 ? kWall : 1;
  world[{0, 1}] = world[{1, 1}] = kWall;
  Pathfinder finder(world.map());
  EXPECT_TRUE(finder.route({2, 2}, {0, 0}).found());
  finder.set({1, 0}, kWall);
  const Answer answer = finder.route({2, 2}, {0, 0});
  EXPECT_EQ(std::pair(answer.status, answer.expanded), std::pair(Status::kNoPath, uint64_t{0}));
}

TEST(Changes, ARouteInSlicesKeepsItsLegs) {
  Random random(55);
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    const Realm realm = random_large_realm(random, 0.2);
    Query query = random_query(random, realm, 0.6);
    query.nearest = random.chance(0.5);
    const Pathfinder finder = finder_for(realm, "sweep");
    Search<Answer> search = finder.begin(query);
    std::optional<Answer> answer;
    for (int slices = 0; !(answer = search.advance(0)); ++slices) ASSERT_LT(slices, 1000);
    const Answer at_once = finder.route(query);
    EXPECT_EQ(std::tie(answer->status, answer->path, answer->expanded),
              std::tie(at_once.status, at_once.path, at_once.expanded));
  }
}

TEST(Changes, WhatIsPreparedFollowsEditsOrIsDropped) {
  Random random(53);
  for (int round = 0; round < 75 && !HasFailure(); ++round) {
    Realm realm = random_large_realm(random, round % 2 == 0 ? 0.05 : 0.3);
    const std::string spec =
        std::array{"auto", "sweep:heuristic=landmarks", "astar:heuristic=landmarks", "auto", "hpa"}[round % 5];
    if (spec == "hpa") realm = {realm.cells};
    Pathfinder finder = editable_finder(realm, spec, round % 5 == 0 ? 1'000'000 : 0);
    for (int turn = 0; turn < 10 && !HasFailure(); ++turn) {
      // Enough for `auto` to have begun on its landmarks, or to have moved on to another solver.
      for (int asked = spec == "auto" ? 60 : 0; asked > 0; --asked)
        std::ignore = finder.route(random_cell(random, realm.cells), random_cell(random, realm.cells));
      const Query query = random_query(random, realm, spec == "hpa" ? 0 : 0.2);
      SCOPED_TRACE(spec + " " + describe(query) + " " + realm.text());
      expect_sound(realm, query, finder.route(query));
      edit_at_random(random, realm, finder, spec != "hpa");
    }
  }
}

TEST(Changes, SettingACellToWhatItIsKeepsWhatIsPrepared) {
  Pathfinder finder(World::from_rows({"..3..", ".#.#.", "....."}).map(), {.algo = "ch"});
  EXPECT_GT(finder.route({0, 0}, {2, 4}).prepare_us, 0);
  finder.set({{{0, 2}, 3}, {{1, 1}, kWall}});
  EXPECT_EQ(finder.route({0, 0}, {2, 4}).prepare_us, 0);
  finder.set({0, 2}, 2);
  EXPECT_GT(finder.route({0, 0}, {2, 4}).prepare_us, 0);
}

TEST(Changes, KindsOfUnitThatFindTheSameMapShareIt) {
  const Pathfinder finder(World{std::vector(9, std::vector<double>(9, 1))}.map());
  const auto engine = [&](const Query& query) { return &*LockedEngine(Inside::of(finder), query); };
  EXPECT_EQ(engine({.radius = 0.3}), engine({}));
  EXPECT_EQ(engine({.radius = 0.9, .terrain = {{1, 1}}}), engine({}));
  EXPECT_EQ(engine({.radius = 1.5}), engine({.radius = 1.99}));
  EXPECT_NE(engine({.radius = 1.5}), engine({.radius = 2}));
  EXPECT_NE(engine({.radius = 1.5}), engine({.radius = 1.4}));
  EXPECT_EQ(finder.route({.goals = {{1, 1}}, .radius = 0.3}).warnings.at(0).code, Code::kIgnored);
}

/// The door is the only short way, so every answer is one of two.
TEST(Threads, FieldsAndSearchesFollowEditsFromAnotherThread) {
  Random random(54);
  World world{std::vector(48, std::vector<double>(64, 1))};
  for (const Cell cell : world.cells()) world[cell] = cell.col() == 30 && cell.row() > 0 ? kWall : random.between(1, 5);
  const Query query{{40, 2}, {{41, 60}}};
  const Cell door(40, 30);
  Pathfinder finder(world.map(), {.jobs = 2});
  const double shut = reference_optimum(Realm{world}, query);
  world[door] = 1;
  const double open = reference_optimum(Realm{world}, query);
  const auto expect_either = [&](double cost) {
    EXPECT_LT(std::min(std::abs(cost - shut), std::abs(cost - open)), 1e-7);
  };
  std::atomic<int> answers = 0;
  const auto keep_asking = [&](auto ask) {
    return std::thread([&, ask]() mutable {
      for (int turn = 0; turn < 400; ++turn, ++answers) ask();
    });
  };
  std::array threads{keep_asking([&] { expect_either(finder.route(query).cost); }),
                     keep_asking([&] { expect_either(finder.field({query.goals}).cost(query.start)); }),
                     keep_asking([&, search = finder.begin(query)]() mutable {
                       if (const auto answer = search.advance(0.01)) expect_either(answer->cost);
                     }),
                     keep_asking([&, search = finder.begin(FieldQuery{query.goals})]() mutable {
                       if (const auto field = search.advance(0.01)) expect_either(field->cost(query.start));
                     })};
  for (int edits = 0; answers < 1600; std::this_thread::yield()) {
    if (answers > 20 * edits) finder.set(door, ++edits % 2);
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace gridpath::test
