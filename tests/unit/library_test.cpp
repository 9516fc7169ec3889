// The public interface: no argument and no order of calls may crash it.

#include <atomic>
#include <filesystem>
#include <random>
#include <thread>

#include "asking.hpp"
#include "gridpath/io.hpp"

namespace gridpath::test {
namespace {

Map yard() { return Map::from_costs(2, 3, {1, kWall, 1, 1, 1, 1}); }

template <class Call>
Notice refusal_of(Call call) {
  try {
    call();
  } catch (const Error& error) {
    EXPECT_NE(std::string_view(error.what()).find("; "), std::string_view::npos) << "no remedy: " << error.what();
    EXPECT_EQ(std::string_view(error.what()).find("--"), std::string_view::npos) << "a flag: " << error.what();
    return error.notice();
  }
  ADD_FAILURE() << "nothing was thrown";
  return {};
}

#define EXPECT_REFUSED(expected, ...) \
  EXPECT_EQ(name_of(refusal_of([&] { (void)(__VA_ARGS__); }).code), name_of(Code::expected))

TEST(Library, TakesCostsOfAnyType) {
  const auto cost = [](const auto& costs) {
    return Pathfinder(Map::from_costs(1, 3, costs)).route({0, 0}, {0, 2}).cost;
  };
  EXPECT_EQ(cost(std::vector<uint8_t>{9, 2, 3}), 5);
  EXPECT_EQ(cost(std::array{1.0F, 0.5F, 0.25F}), 0.75);
  EXPECT_EQ(cost(std::vector{true, true, true}), 2);
  EXPECT_EQ(cost(std::vector{1.0, kUnreachable, 1.0}), kUnreachable);
}

TEST(Library, RefusesABadMap) {
  EXPECT_REFUSED(kBadValue, Map::from_costs(2, 2, {1, 1, 1}));
  EXPECT_REFUSED(kBadMap, Map::from_costs(-1, -1, {1}));
  EXPECT_REFUSED(kOverLimit, Map::from_costs(INT64_MAX, INT64_MAX, {1}));
  for (const double cost : {-1.0, -kUnreachable, std::nan(""), 1e300}) {
    EXPECT_EQ(refusal_of([&] { Map::from_costs(1, 2, {1, cost}); }).facts["cell"], "0,1");
    EXPECT_REFUSED(kBadValue, Pathfinder(yard()).set({0, 0}, cost));
  }
}

TEST(Library, RefusesBadOptions) {
  const double nan = std::nan("");
  for (const Options& options : std::vector<Options>{{.algo = "asta"},
                                                     {.algo = "bfs,jps"},
                                                     {.heuristic = "x"},
                                                     {.weight = 0.5},
                                                     {.weight = nan},
                                                     {.ties = "x"},
                                                     {.moves = 6},
                                                     {.diagonal_cost = 3},
                                                     {.diagonal_cost = nan},
                                                     {.corners = "x"},
                                                     {.turn_cost = -1},
                                                     {.radius = kUnreachable},
                                                     {.wall_margin = nan},
                                                     {.jobs = -1},
                                                     {.expected_queries = -1}}) {
    EXPECT_REFUSED(kBadValue, Pathfinder(yard(), options));
  }
  Notice refused = refusal_of([] { Pathfinder(yard(), {.algo = "ch", .turn_cost = 1}); });
  EXPECT_EQ(refused.facts, (Facts{{"algo", "ch"}, {"lacks", "turn-cost"}, {"choices", "dijkstra,astar,auto"}}));
  EXPECT_EQ(refused.text(), "ch does not support .turn_cost; use dijkstra, astar or auto");
  EXPECT_EQ(
      refused.text({[](std::string_view name, std::string_view /*value*/) { return "<" + std::string(name) + ">"; }}),
      "ch does not support <turn_cost>; use dijkstra, astar or auto");
}

TEST(Library, RefusesEveryCellOffTheMap) {
  Pathfinder finder(yard());
  const Field field = finder.field({.goals = {{0, 0}}});
  for (const Cell off :
       {Cell(2, 0), Cell(0, 3), Cell(-1, 0), Cell(0, -1), Cell(65536, 0), Cell(0, 65536), Cell(INT64_MIN, SIZE_MAX)}) {
    EXPECT_REFUSED(kOffMap, finder.route(off, {0, 0}));
    EXPECT_REFUSED(kOffMap, finder.route({0, 0}, off));
    EXPECT_REFUSED(kOffMap, finder.route({.goals = {{0, 0}}, .via = {off}}));
    EXPECT_REFUSED(kOffMap, finder.routes({{.goals = {{0, 0}}}, {.goals = {off}}}));
    EXPECT_REFUSED(kOffMap, finder.field({.goals = {off}}));
    EXPECT_REFUSED(kOffMap, finder.field({.from = {off}}));
    EXPECT_REFUSED(kOffMap, finder.set({{{1, 1}, kWall}, {off, 1}}));
    EXPECT_REFUSED(kOffMap, finder.map().cost(off));
    EXPECT_REFUSED(kOffMap, field.cost(off));
    EXPECT_REFUSED(kOffMap, field.next(off));
  }
  EXPECT_EQ(finder.route({0, 0}, {0, 2}).cost, 4);
}

TEST(Library, RefusesBadQueries) {
  const Pathfinder finder(yard());
  EXPECT_REFUSED(kMissingPoint, finder.route({}));
  EXPECT_REFUSED(kMissingPoint, finder.field({}));
  EXPECT_REFUSED(kBadValue, finder.route({.goals = {{0, 0}}, .within = std::nan("")}));
  EXPECT_REFUSED(kBadValue, finder.route({.goals = {{0, 0}}, .timeout = -1}));
  EXPECT_REFUSED(kBadValue, finder.field({.goals = {{0, 0}}, .from = {{0, 0}}}));
  EXPECT_REFUSED(kBlocked, finder.route({.goals = {{0, 0}}, .via = {{0, 1}}}));
  EXPECT_REFUSED(kUnsupported, finder.map().cell_at(0, 0));
  EXPECT_EQ(finder.route({.goals = {{0, 2}}, .within = kUnreachable, .timeout = kUnreachable}).cost, 0);
}

TEST(Library, SaysWhereElseToStand) {
  Answer answer = Pathfinder(yard()).route({0, 0}, {0, 1});
  EXPECT_EQ(answer.status, Status::kGoalBlocked);
  ASSERT_EQ(answer.warnings.size(), 1U);
  EXPECT_EQ(answer.warnings[0].code, Code::kBlocked);
  EXPECT_EQ(answer.warnings[0].facts["nearest"], "0,0");
}

// NOLINTBEGIN(bugprone-use-after-move): that is the point.
TEST(Library, RefusesWhatHasBeenMovedFrom) {
  Map map = yard();
  Pathfinder finder(std::move(map));
  Field field = finder.field({.goals = {{0, 0}}});
  const Pathfinder contents = std::move(finder);
  const Field kept = std::move(field);
  EXPECT_REFUSED(kMisuse, map.rows());
  EXPECT_REFUSED(kMisuse, Pathfinder(map));
  EXPECT_REFUSED(kMisuse, finder.route({0, 0}, {0, 0}));
  EXPECT_REFUSED(kMisuse, finder.set({0, 0}, 1));
  EXPECT_REFUSED(kMisuse, field.cost({0, 0}));
  EXPECT_EQ(contents.route({0, 0}, {0, 2}).cost, kept.cost({0, 2}));
}
// NOLINTEND(bugprone-use-after-move)

TEST(Library, SurvivesItsProgressCallback) {
  const Pathfinder finder(yard(), {.algo = "hpa"});
  EXPECT_REFUSED(kMisuse, finder.prepare([&](double /*share*/) { std::ignore = finder.route({0, 0}, {0, 0}); }));
  EXPECT_THROW(finder.prepare([](double /*share*/) { throw std::domain_error("stop"); }), std::domain_error);
  EXPECT_GT(finder.route({0, 0}, {0, 2}).prepare_us, 0);
  EXPECT_EQ(finder.route({0, 0}, {0, 2}).prepare_us, 0);
}

TEST(Library, AnEditChangesNothingThatWasHandedOut) {
  for (const std::string& spec : plain_specs()) {
    const Map original = yard();
    auto finder = std::make_unique<Pathfinder>(original, Options{.algo = spec});
    const Field field = finder->field({.goals = {{0, 0}}});
    EXPECT_EQ(finder->route({0, 0}, {0, 2}).cost, 4);
    finder->set({0, 1}, 1);
    const Map opened = finder->map();
    EXPECT_EQ(finder->route({0, 0}, {0, 2}).cost, 2);
    finder->set({{{0, 1}, kWall}, {{1, 1}, kUnreachable}});
    EXPECT_EQ(finder->route({0, 0}, {0, 2}).status, Status::kNoPath);
    finder.reset();
    EXPECT_EQ(std::tuple(original.cost({0, 1}), opened.cost({0, 1}), field.cost({0, 2})), std::tuple(kWall, 1.0, 4.0));
  }
}

TEST(Library, RefusedEditsUseNothingUp) {
  Pathfinder finder(Map::from_costs(1, 2, {1, 1}), {.algo = "jps"});
  for (int cost = 2; cost < 600; ++cost) EXPECT_REFUSED(kUnsupported, finder.set({0, 0}, cost));
  finder.set({{{0, 0}, 700}, {{0, 1}, 700}});
  finder.set({{{0, 0}, 800}, {{0, 1}, 800}});
  EXPECT_EQ(finder.route({0, 0}, {0, 1}).cost, 800);
}

/// When it changes depends on the clock, but not whether: on terrain, what is prepared is many times as quick.
TEST(Library, ARefusedEditLeavesNothingPointingIntoTheOldMap) {
  constexpr int kSide = 512;
  std::vector<double> costs(size_t{kSide} * kSide, 1);
  costs[0] = kWall;
  std::optional map = Map::from_costs(kSide, kSide, costs);
  Pathfinder finder(*map, {.algo = "jps", .jobs = 1});
  MatrixQuery query;
  for (int at = 1; at < 60; ++at) query.sources.emplace_back(at * 37 % kSide, at * 91 % kSide);
  query.targets = query.sources;
  const CostMatrix before = finder.matrix(query);
  ASSERT_EQ(before.algo, "ch");
  EXPECT_EQ(refusal_of([&] { finder.set(query.sources[0], 5); }).code, Code::kUnsupported);
  map.reset();
  EXPECT_EQ(finder.matrix(query).cost, before.cost);
  EXPECT_EQ(refusal_of([&] { before(0, 59); }).code, Code::kMisuse);
  EXPECT_EQ(refusal_of([&] { before(59, 0); }).code, Code::kMisuse);
}

TEST(Threads, NoEditFallsWithinAJudgement) {
  Pathfinder finder(Map::from_costs(1, 3, {1, 1, 1}));
  std::atomic<bool> done = false;
  std::thread editor([&] {
    for (int cost = 0; !done; ++cost) finder.set({0, 1}, 1 + cost % 2);
  });
  int torn = 0;
  for (int round = 0; round < 2000; ++round) {
    const Judgement judged = finder.judge({{0, 0}, {{0, 2}}}, {{0, 0}, {0, 1}, {0, 2}});
    torn += judged.cost != judged.optimal_cost ? 1 : 0;
  }
  done = true;
  editor.join();
  EXPECT_EQ(torn, 0);
}

TEST(Library, AutoPreparesMoreAsQueriesMountUp) {
  Random random(41);
  World world{std::vector(60, std::vector<double>(90, 9))};
  for (int row = 3; row < 57; ++row) world[{row, 40}] = kWall;
  world[{0, 0}] = 0.1;
  const auto is_prepared = [](const Answer& answer) { return answer.algo == "ch" || answer.heuristic == "landmarks"; };
  for (const double within : {0, 2}) {
    Pathfinder finder(world.map());
    const auto ask = [&](std::optional<double> timeout) {
      const Query query{.start = {random.below(60), random.below(30)},
                        .goals = {{random.below(60), random.between(60, 89)}},
                        .within = within,
                        .timeout = timeout};
      Answer answer = finder.route(query);
      if (is_prepared(answer)) expect_sound(world, {}, query, answer);
      return answer;
    };
    for (int asked = 0; asked < 300; ++asked) ASSERT_FALSE(is_prepared(ask(1e9))) << "a timed query waited";
    int asked = 0;
    while (!is_prepared(ask(std::nullopt))) ASSERT_LT(++asked, 100'000);
    finder.set({1, 1}, world[{1, 1}] += 1);
    EXPECT_EQ(ask(std::nullopt).heuristic, "landmarks") << "they did not outlive the edit";
  }
}

TEST(Library, ExplainingKeepsToTheTimeout) {
  const Pathfinder finder(yard(), {.algo = "astar"});
  const Answer late = finder.route({.start = {0, 0}, .goals = {{0, 2}}, .explain = true, .timeout = 0});
  EXPECT_FALSE(late.explanation);
  EXPECT_EQ(late.warnings.at(0).facts.at("option"), "explain");
  const Answer cut_short = finder.route({.start = {0, 0}, .goals = {{0, 2}}, .explain = true, .max_expanded = 1});
  EXPECT_EQ(cut_short.explanation.value().optimal_cost, 4);
}

TEST(Library, SavesLoadsAndDraws) {
  const std::filesystem::path folder = testing::TempDir() + "gridpath-" + std::to_string(std::random_device()());
  create_directory(folder);
  EXPECT_TRUE(save(yard(), folder / "a.json").empty());
  EXPECT_EQ(save(Map::from_costs(1, 2, {1, 5}), folder / "a.map").at(0).code, Code::kLoss);
  const Pathfinder finder(load(folder / "a.json"), {.algo = "astar"});
  const Query query{{0, 0}, {{0, 2}}};
  EXPECT_EQ(overlay(finder, query), "S#G\nooo\n");
  EXPECT_NE(to_json(finder, finder.route(query)).find(R"("cost":4,)"), std::string::npos);
  for (const char* name : {"a.png", "a.svg", "a.html"}) {
    EXPECT_EQ(save_picture(finder, query, folder / name).cost, 4);
    EXPECT_GT(file_size(folder / name), 1000U);
  }
  EXPECT_EQ(save_field(finder, {.goals = {{0, 1}}}, folder / "b.png").reached(), 0U);
  EXPECT_REFUSED(kUnknownFormat, save(yard(), folder / "a.doc"));
  EXPECT_REFUSED(kBadValue, load(folder / "a.json", {.values = "cost"}));
  EXPECT_EQ(refusal_of([&] { load(folder / "none"); }).facts["file"], folder / "none");
  remove_all(folder);
}

/// Two doors, of which every edit opens one and shuts the other, so that a search that saw half an edit would tell.
TEST(Threads, AskAndEditAtOnce) {
  const World world = World::from_rows({"....#....", ".........", "....#....", "....#....", "....#...."});
  for (const std::string& spec : plain_specs()) {
    Pathfinder finder(world.map(), {.algo = spec, .jobs = 2});
    std::atomic<int> answers = 0;
    const auto ask = [&] {
      for (int asked = 0; asked < 150; ++asked) {
        const Answer answer = finder.route({.start = {2, 0}, .goals = {{2, 8}}, .nearest = asked % 3 == 0});
        const Map map = asked % 10 == 0 ? finder.map() : world.map();
        const bool one_door = (map.cost({1, 4}) == kWall) != (map.cost({3, 4}) == kWall);
        answers += answer.found() && one_door && finder.field({.goals = {{2, 8}}}).cost({2, 0}) < 9 ? 1 : 0;
      }
    };
    std::array askers{std::thread(ask), std::thread(ask), std::thread(ask)};
    for (int edit = 0; edit < 150; ++edit) finder.set({{{1, 4}, 1.0 * (edit % 2)}, {{3, 4}, 1.0 - edit % 2}});
    for (std::thread& asker : askers) asker.join();
    EXPECT_EQ(answers, 450) << spec;
  }
}

TEST(Threads, RoutesKeepsTheOrder) {
  Random random(42);
  const World world = random_world(random, 30, 30, Ground::kDigits);
  const Pathfinder finder(world.map(), {.jobs = 3});
  std::vector<Query> queries(200);
  for (Query& query : queries) query = {random_cell(random, world), {random_cell(random, world)}};
  const std::vector<Answer> answers = finder.routes(queries);
  for (size_t at = 0; at < queries.size(); ++at) expect_sound(world, {}, queries[at], answers.at(at));
  EXPECT_TRUE(finder.routes({}).empty());
}

}  // namespace
}  // namespace gridpath::test
