// Plans for many agents, against a search of the joint states of the whole team.

#include <queue>
#include <set>

#include "agents/cbs/cbs.hpp"
#include "agents/cbs/vertex_cover.hpp"
#include "agents/check.hpp"
#include "agents/joint_search.hpp"
#include "agents/tables.hpp"
#include "asking_realms.hpp"

namespace gridpath::test {
namespace {

using Cells = std::vector<Cell>;

/// The rules for agents, from the realm's own list of steps.
class JointSearch {
 public:
  JointSearch(const Realm& realm, const AgentsQuery& query) : realm_(realm), query_(query), edges_(realm.edges()) {
    for (const Cell goal : query.goals) alone_.push_back(steps_to(goal));
  }

  [[nodiscard]] int cost_alone() const { return estimate({query_.starts, 0}); }

  /// A* in which an agent on its goal may say that it has arrived, and from then on neither moves nor pays.
  [[nodiscard]] std::optional<int> optimum() const {
    using Entry = std::tuple<int, int, State>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::set<State> closed;
    const auto reach = [&](const State& state, int g) {
      if (estimate(state) < kFar && !closed.contains(state)) open.emplace(g + estimate(state), -g, state);
    };
    for (reach({query_.starts, 0}, 0); !open.empty();) {
      const State state = std::get<State>(open.top());
      const int g = -std::get<1>(open.top());
      open.pop();
      if (!closed.insert(state).second) continue;
      const int moving = static_cast<int>(state.first.size()) - std::popcount(state.second);
      if (moving == 0) return g;
      for (size_t agent = 0; agent < state.first.size(); ++agent) {
        if (state.first[agent] == query_.goals[agent]) reach({state.first, state.second | 1U << agent}, g);
      }
      Cells next;
      for_each_joint_step(state, next, [&] { reach({next, state.second}, g + moving); });
    }
    return std::nullopt;
  }

  void expect_valid(const AgentsPlan& plan) const {
    ASSERT_EQ(plan.paths.size(), query_.starts.size());
    int64_t sum = 0;
    for (size_t agent = 0; agent < plan.paths.size(); ++agent) {
      ASSERT_EQ(std::pair(plan.paths[agent].front(), plan.paths[agent].back()),
                std::pair(query_.starts[agent], query_.goals[agent]));
      sum += std::ssize(plan.paths[agent]) - 1;
    }
    EXPECT_EQ(plan.sum_of_costs, sum);
    EXPECT_EQ(plan.guarantee == Guarantee::kOptimal, plan.lower_bound == sum);
    EXPECT_NEAR(plan.bound.value() * static_cast<double>(*plan.lower_bound), static_cast<double>(sum), 1e-6);
    Cells before = query_.starts;
    for (int64_t time = 1; time <= plan.makespan; ++time) {
      Cells now;
      for (const Cells& path : plan.paths) {
        const Cell to = path[std::min<size_t>(time, path.size() - 1)];
        ASSERT_TRUE(std::ranges::count(moves(before[now.size()]), to) > 0 && fits(before, now, to))
            << "at time " << time;
        now.push_back(to);
      }
      before = now;
    }
    EXPECT_EQ(before, query_.goals);
  }

  static constexpr int kFar = 100'000;

  [[nodiscard]] std::vector<int> steps_to(Cell goal) const {
    std::vector<int> steps(edges_.size(), kFar);
    steps[realm_.number(goal)] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (size_t from = 0; from < edges_.size(); ++from) {
        for (const Realm::Edge& edge : edges_[from]) {
          changed = changed || steps[realm_.number(edge.to)] + 1 < steps[from];
          steps[from] = std::min(steps[from], steps[realm_.number(edge.to)] + 1);
        }
      }
    }
    return steps;
  }

 private:
  /// With a bit for each agent that has arrived.
  using State = std::pair<Cells, unsigned>;

  [[nodiscard]] int estimate(const State& state) const {
    int sum = 0;
    for (size_t agent = 0; agent < alone_.size(); ++agent) sum += alone_[agent][realm_.number(state.first[agent])];
    return sum;
  }

  [[nodiscard]] Cells moves(Cell from) const {
    Cells all{from};
    for (const Realm::Edge& edge : edges_[realm_.number(from)]) all.push_back(edge.to);
    return all;
  }

  /// Whether the agent after those of `moved` may go there.
  static bool fits(const Cells& before, const Cells& moved, Cell to) {
    for (size_t other = 0; other < moved.size(); ++other) {
      if (moved[other] == to || (before[other] == to && moved[other] == before[moved.size()])) return false;
    }
    return true;
  }

  void for_each_joint_step(const State& state, Cells& next, const std::function<void()>& visit) const {
    if (next.size() == state.first.size()) return visit();
    const Cell from = state.first[next.size()];
    for (const Cell to : (state.second >> next.size() & 1) != 0 ? Cells{from} : moves(from)) {
      if (!fits(state.first, next, to)) continue;
      next.push_back(to);
      for_each_joint_step(state, next, visit);
      next.pop_back();
    }
  }

  const Realm& realm_;
  AgentsQuery query_;
  std::vector<std::vector<Realm::Edge>> edges_;
  std::vector<std::vector<int>> alone_;
};

Realm for_agents(Realm realm) {
  realm.options.moves = 4;
  realm.options.unit_size = 1;
  realm.options.radius = 0;
  return realm;
}

/// With fewer agents if there is no room for so many.
AgentsQuery random_team(Random& random, const Realm& realm, size_t count) {
  const World ground = realm.fitted();
  Cells open = ground.cells();
  std::erase_if(open, [&](Cell cell) { return !ground.open(cell); });
  AgentsQuery query;
  for (Cells* ends : {&query.starts, &query.goals}) {
    for (size_t at = 1; at < open.size(); ++at) std::swap(open[at], open[random.below(static_cast<int>(at) + 1)]);
    ends->assign(open.begin(), open.begin() + static_cast<ptrdiff_t>(std::min(count, open.size())));
  }
  return query;
}

AgentsProgress stop_after(int calls) {
  return [calls](std::optional<int64_t> /*cost*/, int64_t /*bound*/) mutable { return calls-- > 0; };
}

struct Tested {
  int delayed = 0;
  int impossible = 0;
};

void hold_against_joint_search(const Realm& realm, AgentsQuery query, Tested& tested) {
  if (query.starts.empty()) return;
  SCOPED_TRACE(describe(Query{.goals = query.goals, .via = query.starts}) + realm.text());
  const Pathfinder finder = finder_for(realm, "auto");
  const JointSearch joint(realm, query);
  const std::optional<int> optimum = joint.optimum();
  for (const char* algo : {"lacam", "cbs"}) {
    query.algo = algo;
    const AgentsPlan plan = finder.agents(query);
    ASSERT_EQ(plan.status, optimum ? Status::kFound : Status::kNoPath) << algo;
    if (!optimum) continue;
    joint.expect_valid(plan);
    EXPECT_EQ(plan.sum_of_costs, optimum) << algo;
    EXPECT_EQ(plan.guarantee, Guarantee::kOptimal) << algo;
  }
  tested.impossible += !optimum && joint.cost_alone() < JointSearch::kFar ? 1 : 0;
  tested.delayed += optimum > joint.cost_alone() ? 1 : 0;
  if (joint.cost_alone() >= JointSearch::kFar) return;

  // The planners hide what one search gets wrong, if another is quicker.
  const agents::Roads roads(Inside::of(finder).world());
  agents::Team team{roads, {}};
  for (size_t at = 0; at < query.starts.size(); ++at)
    team.errands.push_back({roads.vertex(query.starts[at]), roads.vertex(query.goals[at])});
  agents::Referee referee(0, {});
  const agents::Tables tables(team, 1, referee);
  EXPECT_EQ(agents::sum_of_costs(agents::plan_by_joint_search(team, referee).paths), optimum.value_or(0));
  // Beyond this, the search of conflicts can take long even on a tiny map.
  constexpr int kMostDelayToFinish = 7;
  if (optimum && *optimum - joint.cost_alone() <= kMostDelayToFinish) {
    EXPECT_EQ(agents::sum_of_costs(agents::plan_by_cbs(team, referee).paths), optimum);
  }
}

Realm scattered_realm(Random& random, int rows, int cols, double walls) {
  World world{std::vector(rows, std::vector<double>(cols))};
  for (const Cell cell : world.cells()) world[cell] = random.chance(walls) ? 0 : 1;
  return for_agents({world});
}

TEST(Agents, AgreeWithTheJointSearchOnCrampedMaps) {
  Random random(31);
  Tested tested;
  for (int round = 0; round < 500 && !HasFailure(); ++round) {
    const int rows = random.between(1, 3);
    const Realm realm = scattered_realm(random, rows, random.between(2, 5), 0.25);
    hold_against_joint_search(realm, random_team(random, realm, random.between(2, 3)), tested);
  }
  EXPECT_GT(tested.delayed, 50);
  EXPECT_GT(tested.impossible, 30);
}

/// Here they meet in rectangles and corridors.
TEST(Agents, AgreeWithTheJointSearchOnRoomierMaps) {
  Random random(32);
  Tested tested;
  for (int round = 0; round < 700 && !HasFailure(); ++round) {
    const bool is_open = round % 2 == 0;
    const Realm realm = scattered_realm(random, 5, 6, is_open ? 0.04 : 0.28);
    hold_against_joint_search(realm, random_team(random, realm, is_open ? 4 : 2), tested);
  }
  EXPECT_GT(tested.delayed, 80);
}

TEST(Agents, AgreeWithTheJointSearchInAnyWorld) {
  Random random(33);
  Tested tested;
  for (int round = 0; round < 700 && !HasFailure(); ++round) {
    const Realm realm = for_agents(random_realm(random, 0.35, 3, 4));
    hold_against_joint_search(realm, random_team(random, realm, random.between(2, 3)), tested);
  }
  EXPECT_GT(tested.delayed, 40);
  EXPECT_GT(tested.impossible, 5);
}

TEST(Agents, CrossAWideRectangleAndPassInALongCorridorAtOnce) {
  const Pathfinder field(Map::from_costs(40, 40, std::vector(1600, 1)));
  EXPECT_EQ(field.agents({{{0, 1}, {1, 0}}, {{39, 38}, {38, 39}}, "cbs"}).sum_of_costs, 2 * 76 + 1);
  const std::string wall(60, '#');
  const Pathfinder corridor(World::from_rows({".." + wall + "..", std::string(64, '.')}).map());
  EXPECT_EQ(corridor.agents({{{1, 0}, {1, 63}}, {{1, 63}, {1, 0}}, "cbs"}).sum_of_costs, 63 + 63 + 62);
}

TEST(Agents, GoStraightOnAmongEqualMoves) {
  const Pathfinder field(Map::from_costs(60, 60, std::vector(3600, 1)));
  AgentsQuery query;
  for (int at = 0; at < 10; ++at) {
    query.starts.emplace_back(0, 2 * at);
    query.goals.emplace_back(59 - 2 * at, 59);
  }
  for (const char* algo : {"lacam", "cbs"}) {
    query.algo = algo;
    int turns = 0;
    for (const Cells& path : field.agents(query).paths) {
      for (size_t at = 2; at < path.size(); ++at)
        turns += path[at].row() != path[at - 2].row() && path[at].col() != path[at - 2].col() ? 1 : 0;
    }
    EXPECT_GE(turns, 10);
    EXPECT_LE(turns, 25) << algo;
  }
}

TEST(Agents, ManyInACorridorAreDisprovedByEitherPlanner) {
  AgentsQuery query{.algo = "cbs"};
  for (int at = 0; at < 12; ++at) {
    query.starts.emplace_back(0, at);
    query.goals.emplace_back(0, at < 2 ? 1 - at : at);
  }
  EXPECT_EQ(Pathfinder(Map::from_costs(1, 14, std::vector(14, 1))).agents(query).status, Status::kNoPath);
}

TEST(Agents, FillAOneWayLaneFromItsFarEnd) {
  std::vector<std::string> rows(12, "............#####");
  rows[6] = std::string(17, '.');
  Realm realm = for_agents({World::from_rows(rows)});
  AgentsQuery query;
  for (int at = 0; at < 5; ++at) {
    realm.layout.one_way.push_back({{6, 12 + at}, "right"});
    query.starts.emplace_back(6, 10 - 2 * at);
    query.goals.emplace_back(6, 12 + at);
  }
  JointSearch(realm, query).expect_valid(finder_for(realm, "auto").agents(query));
}

TEST(Threads, ImproveAPlanInAnyWorldAndKeepItValid) {
  Random random(34);
  int improved = 0;
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    Realm realm = for_agents(random_realm(random, 0.25, 9, 12));
    realm.options.jobs = 3;
    AgentsQuery query = random_team(random, realm, realm.cells.cells().size() / 8 + 1);
    for (size_t agent = query.starts.size(); agent-- > 0;) {
      if (JointSearch(realm, {{query.starts[agent]}, {query.goals[agent]}}).cost_alone() < JointSearch::kFar) continue;
      for (Cells* ends : {&query.starts, &query.goals}) ends->erase(ends->begin() + static_cast<ptrdiff_t>(agent));
    }
    if (query.starts.empty()) continue;
    const Pathfinder finder = finder_for(realm, "auto");
    const AgentsPlan first = finder.agents(query, stop_after(20));
    if (!first.found()) continue;
    query.time_limit = 1000;
    int calls_with_a_plan = 0;
    int64_t last_told = INT64_MAX;
    const AgentsPlan better = finder.agents(query, [&](std::optional<int64_t> cost, int64_t /*bound*/) {
      if (cost) last_told = *cost;
      return !cost || ++calls_with_a_plan < 4;
    });
    JointSearch(realm, query).expect_valid(better);
    EXPECT_LE(better.sum_of_costs, std::min(last_told, *first.sum_of_costs));
    improved += better.sum_of_costs < first.sum_of_costs ? 1 : 0;
  }
  EXPECT_GT(improved, 5);
}

TEST(Agents, ASeedGivesOnePlanWhateverTheThreads) {
  Random random(35);
  const Realm realm = scattered_realm(random, 70, 70, 0);
  AgentsQuery query = random_team(random, realm, 300);
  const AgentsPlan plan = Pathfinder(realm.map(), {.jobs = 1}).agents(query);
  EXPECT_TRUE(plan.found());
  EXPECT_EQ(Pathfinder(realm.map(), {.jobs = 3}).agents(query).paths, plan.paths);
  query.seed = 1;
  EXPECT_NE(Pathfinder(realm.map()).agents(query).paths, plan.paths);
}

TEST(Agents, TablesAreRightBySweepsAndBySearches) {
  Random random(36);
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    const Realm realm = for_agents(random_realm(random, 0.3, 9, 12));
    const AgentsQuery query = random_team(random, realm, random.between(1, 70));
    if (query.goals.empty()) continue;
    const Pathfinder finder = finder_for(realm, "auto");
    const agents::Roads roads(Inside::of(finder).world());
    agents::Team team{roads, {}};
    for (const Cell goal : query.goals) team.errands.push_back({0, roads.vertex(goal)});
    agents::Referee referee(0, {});
    const agents::Tables tables(team, 1, referee);
    const JointSearch joint(realm, {});
    for (size_t agent = 0; agent < team.size(); ++agent) {
      const std::vector<int> steps = joint.steps_to(query.goals[agent]);
      for (agents::Vertex vertex = 0; vertex < roads.size(); ++vertex)
        ASSERT_EQ(team[agent].to_goal[vertex], std::min<int>(steps[realm.number(roads.cell(vertex))], agents::kNoWay));
    }
  }
}

TEST(Agents, WaysTooLongForALaneAreSearchedAndThoseTooLongForAPlanRefused) {
  const Pathfinder finder(Map::from_costs(1, 65'535, std::vector(65'535, 1)));
  AgentsQuery query;
  for (int at = 0; at < 8; ++at) {
    query.starts.emplace_back(0, at);
    query.goals.emplace_back(0, 40'000 + at);
  }
  EXPECT_EQ(finder.agents(query).lower_bound, 8 * 40'000);
  EXPECT_THROW(std::ignore = finder.agents({{{0, 0}}, {{0, 65'500}}}), Error);
}

TEST(Agents, TheCoverOfDelaysIsTheLightest) {
  Random random(37);
  for (int round = 0; round < 200; ++round) {
    std::vector<agents::Dependency> edges;
    for (size_t pair = 0; pair < 25; ++pair) {
      if (pair / 5 < pair % 5 && random.chance(0.5)) edges.push_back({pair / 5, pair % 5, random.between(1, 3)});
    }
    int least = INT32_MAX;
    for (int shares = 0; shares < 1 << 10; ++shares) {
      const auto share = [&](size_t agent) { return shares >> 2 * agent & 3; };
      if (std::ranges::all_of(edges,
                              [&](const auto& edge) { return share(edge.one) + share(edge.other) >= edge.delay; }))
        least = std::min(least, share(0) + share(1) + share(2) + share(3) + share(4));
    }
    EXPECT_EQ(agents::least_total_delay(edges, 5), least);
  }
}

TEST(Agents, TheCheckNamesEachKindOfFault) {
  const Grid grid = World::from_rows({"...", ".#."}).grid();
  const auto fault = [&](std::vector<Cells> paths, int64_t extra = 0) {
    AgentsQuery query;
    AgentsPlan plan{Status::kFound, std::move(paths), extra, 0, 0};
    for (const Cells& path : plan.paths) {
      query.starts.push_back(path.front());
      query.goals.push_back(path.back());
      *plan.sum_of_costs += std::ssize(path) - 1;
      plan.makespan = std::max<int64_t>(*plan.makespan, std::ssize(path) - 1);
    }
    return agents::find_fault(gridpath::World(grid, {.moves = 4}), query, plan).value_or("");
  };
  EXPECT_EQ(fault({{{0, 0}, {0, 1}}, {{0, 1}, {0, 2}}}), "");
  EXPECT_EQ(fault({{{0, 0}, {0, 1}}, {{0, 1}, {0, 0}}}), "agents 0 and 1 swap cells at time 1");
  EXPECT_EQ(fault({{{0, 1}}, {{0, 0}, {0, 0}, {0, 1}, {0, 2}}}), "agents 0 and 1 share a cell at time 2");
  EXPECT_EQ(fault({{{1, 0}, {0, 1}}}), "agent 0 makes no legal step at time 1");
  EXPECT_EQ(fault({{{1, 0}, {1, 1}, {1, 2}}}), "agent 0 is on no open cell at time 1");
  EXPECT_EQ(fault({{{0, 0}, {0, 0}}}), "agent 0 goes on after its last arrival");
  EXPECT_EQ(fault({{{0, 0}, {0, 1}}}, -1), "its costs are not those of its paths");
}

}  // namespace
}  // namespace gridpath::test
