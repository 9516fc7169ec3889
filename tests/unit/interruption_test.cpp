// Work that is abandoned leaves a pathfinder, and its gate, fit for use.

#include "support/interruption.hpp"

#include "asking.hpp"
#include "support/gate.hpp"

namespace gridpath::test {
namespace {

struct Abandoned {};

/// Whether the work was abandoned, by an interruption that strikes at this poll.
template <class Work>
bool is_abandoned_at(int poll, Work work) try {
  const Interruption interruption([&] {
    if (--poll <= 0) throw Abandoned();
  });
  work();
  return false;
} catch (const Abandoned&) {
  return true;
}

TEST(Interruption, OnlyTheInnermostIsAsked) {
  EXPECT_TRUE(is_abandoned_at(1, Interruption::poll));
  EXPECT_FALSE(is_abandoned_at(1, [] {
    const Interruption shield({});
    Interruption::poll();
  }));
  EXPECT_NO_THROW(Interruption::poll());
}

TEST(Threads, AnAbandonedQueryChangesNoLaterAnswer) {
  Random random(51);
  std::vector<double> costs(size_t{300} * 300);
  for (double& cost : costs) cost = 1 + random.below(9);
  const Map map = Map::from_costs(300, 300, costs);
  for (const char* const algo : {"dijkstra", "astar", "bidirectional", "astar:heuristic=landmarks", "hpa"}) {
    const Query query{.start = {0, 0}, .goals = {{299, 299}}, .via = {{299, 0}}};
    const Answer wanted = Pathfinder(map, {.algo = algo, .jobs = 2}).route(query);
    const Pathfinder finder(map, {.algo = algo, .jobs = 2});
    Answer answer;
    int poll = 1;
    while (is_abandoned_at(poll, [&] { answer = finder.route(query); })) poll *= 3;
    EXPECT_GT(poll, 1) << algo;
    EXPECT_EQ(std::tie(answer.path, answer.expanded), std::tie(wanted.path, wanted.expanded)) << algo;
  }
}

TEST(Threads, AWaiterThatGivesUpHoldsNobodyBack) {
  Gate gate;
  gate.lock_shared();
  EXPECT_TRUE(is_abandoned_at(2, [&] { gate.lock(); }));
  gate.lock_shared();
  gate.unlock_shared();
  gate.unlock_shared();

  gate.lock();
  std::thread([&] { EXPECT_TRUE(is_abandoned_at(2, [&] { gate.lock_shared(); })); }).join();
  gate.unlock();
  EXPECT_FALSE(is_abandoned_at(1, [&] { const std::lock_guard alone(gate); }));
}

}  // namespace
}  // namespace gridpath::test
