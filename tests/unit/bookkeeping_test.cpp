// The open lists and node tables by themselves, and the paths in them that searches on small maps never take.

#include <set>

#include "asking.hpp"
#include "planning/engine/fitted_map.hpp"
#include "planning/inside.hpp"
#include "search/bucket_queue.hpp"
#include "search/grid_workspace.hpp"
#include "search/node_table.hpp"
#include "solvers/ch/corners/hub_finder.hpp"
#include "solvers/ch/corners/prepared.hpp"

namespace gridpath::test {
namespace {

/// Pushes and pops at random, and holds the order against a sorted set. `next_f(last popped)` gives each key.
template <class Open, class NextF>
void expect_least_f_first(Open& open, Ties ties, Random& random, NextF next_f, bool oldest_first = true) {
  std::vector<std::tuple<uint64_t, uint64_t, uint32_t>> entries;
  std::set<std::tuple<uint64_t, uint64_t, uint32_t>> waiting;
  uint64_t last = 0;
  uint32_t pushed = 0;
  for (int step = 0; step < 12'000 || !waiting.empty(); ++step) {
    // The list grows past its first size, and then empties.
    if (step < 12'000 && random.chance(step < 5000 ? 0.8 : 0.4)) {
      const uint64_t f = next_f(last);
      const uint64_t h = std::min<uint64_t>(f, random.below(4));
      open.push(Node{pushed}, f - h, h);
      waiting.insert(entries.emplace_back(f, ties == Ties::kDeep ? h : 0, pushed++));
      continue;
    }
    Node node{};
    ASSERT_EQ(open.pop(node), !waiting.empty());
    if (waiting.empty()) continue;
    const auto [f, tie, number] = entries.at(number_of(node));
    ASSERT_EQ(std::tuple(f, tie, oldest_first ? number : std::get<2>(*waiting.begin())), *waiting.begin())
        << "step " << step;
    ASSERT_EQ(waiting.erase(entries[number]), 1U);
    last = f;
  }
}

TEST(OpenLists, BucketsServeTheLeastFThenTheTieThenTheOldest) {
  Random random(31);
  BucketQueue open;
  for (const Ties ties : {Ties::kDeep, Ties::kFifo}) {
    // One f to a bucket; many to one; and most beyond the ring.
    for (const auto& [usual_rise, real_rise] : {std::pair(100, 3), {1'000'000, 900}, {100, 50'000}}) {
      open.reset(ties, usual_rise);
      expect_least_f_first(
          open, ties, random, [&, most = real_rise](uint64_t last) { return last + random.below(most); },
          real_rise < 4000);
      open.push(Node{0}, 1'000'000'000, 0);  // A reset drops what a search leaves behind.
    }
  }
}

TEST(OpenLists, BandsServeAnyKeysInOrder) {
  Random random(36);
  BandQueue open;
  for (const Ties ties : {Ties::kDeep, Ties::kFifo}) {
    // One f to a band; several; all in one; and most beyond the ring. Then the same with keys that fall.
    for (const auto& [width, rise] : {std::pair(1, 5), {8, 100}, {1 << 20, 900}, {1, 50'000}}) {
      for (const int fall : {0, rise}) {
        open.reset(ties, width);
        const auto next_f = [&, up = rise](uint64_t last) {
          return std::max<uint64_t>(last, 1'000'000) + random.below(up + fall) - fall;
        };
        expect_least_f_first(open, ties, random, next_f, ties == Ties::kFifo);
        open.push(Node{0}, 2000.0, 0.0);  // A reset drops what a search leaves behind.
      }
    }
  }
}

TEST(OpenLists, TheHeapTakesKeysInAnyOrder) {
  Random random(32);
  HeapQueue open;
  for (const Ties ties : {Ties::kDeep, Ties::kFifo}) {
    open.reset(ties);
    expect_least_f_first(open, ties, random,
                         [&](uint64_t /*last*/) { return static_cast<uint64_t>(random.below(500)); });
  }
}

TEST(OpenLists, FirstInIsFirstOut) {
  Random random(33);
  FifoQueue open;
  uint64_t count = 0;
  expect_least_f_first(open, Ties::kFifo, random, [&](uint64_t /*last*/) { return ++count; });
}

TEST(OpenLists, LevelsComeOutInOrderOfF) {
  const Grid grid = World::from_rows({"."}).grid();
  const Pricing pricing(grid, {});
  const Rises rises(grid, SuccessorTable({{}, Flow::kForward, true, true}),
                    Norm(Heuristic::kOctile, {}, pricing.scale()));
  const auto [straight, diagonal] = WholeLengths({});
  const std::array<uint64_t, 6> amounts{
      0, 2 * straight - diagonal, 2 * diagonal - 2 * straight, diagonal, 2 * straight, 2 * diagonal};
  for (unsigned lane = 0; lane < amounts.size(); ++lane) EXPECT_EQ(rises.of_lane(lane), amounts[lane]);

  Random random(34);
  LevelQueue queue;
  queue.reset(rises);
  std::vector<uint64_t> f_of{0};
  std::set<std::pair<uint64_t, Position>> waiting{{0, 0}};
  queue.expect_pushes();
  queue.push(0, 0, true);
  const auto always = [](Position /*node*/, uint64_t /*level*/) { return true; };
  const DepthSort unused(ZeroEstimate<uint64_t>{}, {0, 0});
  for (Position node = 0; queue.pop<Ties::kFifo, Rises::kMostLanes>(node, always, unused);) {
    ASSERT_EQ(std::pair(queue.level(), node), waiting.extract(waiting.begin()).value());
    queue.expect_pushes();
    for (int child = 0; child < 3 && f_of.size() < 50'000; ++child) {
      const unsigned lane = random.below(amounts.size());
      const bool wanted = child == 0 || random.chance(0.3);
      queue.push(f_of.size(), lane, wanted);
      if (wanted) waiting.emplace(f_of[node] + amounts[lane], f_of.size());
      f_of.push_back(f_of[node] + amounts[lane]);
    }
  }
  EXPECT_TRUE(waiting.empty());
  EXPECT_GE(f_of.size(), 50'000U);
}

// In each of these an entry is written once, and must stay forgotten while the stamp goes all the way round.

TEST(Stamps, TheNodeTableWrapsRound) {
  NodeTable<double, 3> nodes(2);
  nodes.reach(Node{0}, 1, kNoNode);
  nodes.close(Node{0});
  for (int search = 0; search < 20; ++search) {
    nodes.reset();
    EXPECT_EQ(nodes.g(Node{0}), nodes.kEndless);
    EXPECT_FALSE(nodes.is_closed(Node{0}));
    nodes.reach(Node{1}, search, kNoNode);
    EXPECT_EQ(nodes.g(Node{1}), search);
  }
}

template <class Table>
void expect_wraparound(Table cells, uint64_t cost_limit) {
  cells.reset(cost_limit, false);
  cells.offer(0, 1, kEast);
  for (int search = 0; search < 600; ++search) {
    cells.reset(cost_limit, false);
    ASSERT_FALSE(cells.seen(0) || cells.seen(1) || cells.seen(2)) << search;
    ASSERT_EQ(cells.offer(1, 9, kWest), Offer::kFirst);
    ASSERT_EQ(cells.offer(1, 9, kEast), Offer::kDeclined);
    ASSERT_EQ(cells.offer(1, 8, kSouth), Offer::kCheaper);
    ASSERT_EQ(cells.g(1), 8U);
    ASSERT_EQ(cells.arrival(1), kSouth);
  }
}

TEST(Stamps, TheCellTablesWrapRound) {
  expect_wraparound(CellTable<double, uint8_t>(3), 0);
  expect_wraparound(CellTable<uint64_t>(3), uint64_t{1} << 56);
}

TEST(Stamps, TheHubFinderWrapsRound) {
  const std::vector<Labels::Entry> entries{{0, 5}, {1, 7}};
  const Labels labels{Table(std::vector<uint32_t>{0, 1, 2}), Table(entries)};
  const std::array first{HubFinder::Access{labels.of(0), 1, 0, Node{0}}};
  const std::array second{HubFinder::Access{labels.of(1), 1, 0, Node{0}}};
  HubFinder finder(labels);
  for (int query = 0; query < 300'000; ++query) {
    const auto& own = query % 70'000 == 0 ? second : first;
    const auto& other = query % 70'000 == 0 ? first : second;
    ASSERT_FALSE(finder.meet(own, other, UINT64_MAX));
    ASSERT_EQ(finder.meet(own, own, UINT64_MAX).value_or(HubFinder::Meeting{}).length, &own == &first ? 12U : 16U);
  }
}

TEST(Ch, ClimbsWhereTheLabelsOrTheWorkRunOut) {
  Random random(35);
  const SolverInfo& info = find_solver("ch");
  int climbed = 0;
  int cores = 0;
  for (int round = 0; round < 45 && !HasFailure(); ++round) {
    const World world = random_world(random, 40, 60, Ground::kPlain);
    const Rules rules = all_rules()[random.below(all_rules().size())];
    const FittedMap map(Inside::take(world.map()), rules, {});
    const SolverSetup setup{map.world(), {}, map.components()};
    const Preparation preparation{.most_label_entries = std::array<size_t, 3>{0, 30, 400}[round % 3],
                                  .most_work_per_corner = std::array{1e9, 1e9, 0.0, 1.0, 5.0}[round % 5]};
    const Ch prepared(setup, preparation);
    const bool climbs = !prepared.is_all_labelled();
    cores += prepared.hierarchy.has_core() ? 1 : 0;
    const auto solver = info.make(setup, preparation);
    const auto searcher = solver->searcher();
    for (int asked = 0; asked < 12; ++asked) {
      const Query query{random_open_cell(random, world), {random_open_cell(random, world)}};
      Solution solution;
      Trace trace;
      searcher->solve({query.start, query.goals}, solution, asked % 2 == 0 ? &trace : nullptr);
      expect_sound(world, rules, query,
                   {.status = solution.ending == Ending::kFound ? Status::kFound : Status::kNoPath,
                    .path = solution.route,
                    .cost = measure(solution.route, map.grid(), rules).cost,
                    .bound = 1});
      EXPECT_EQ(trace.expanded.size(), asked % 2 == 0 ? solution.counts.expanded : 0);
      climbed += climbs && solution.counts.expanded > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(climbed, 100);
  EXPECT_GT(cores, 5);
}

}  // namespace
}  // namespace gridpath::test
