#include "agents/tables.hpp"

#include "agents/sweeper.hpp"
#include "support/sort.hpp"
#include "support/thread_pool.hpp"

namespace gridpath::agents {
namespace {

/// Along a Z-shaped curve, on which neighbours are near each other. Their distances then settle in the same sweeps.
uint32_t place_on_curve(Cell cell) {
  uint32_t place = 0;
  for (int bit = 0; bit < 16; ++bit) place |= ((cell.row() >> bit & 1U) << 1 | (cell.col() >> bit & 1U)) << 2 * bit;
  return place;
}

}  // namespace

Tables::Tables(Team& team, unsigned threads, Referee& referee) : steps_(team.size() * team.roads.size()) {
  constexpr size_t kEntriesWorthAThread = 500'000;
  constexpr size_t kEntriesWorthLargePages = 2'000'000;
  const Roads& roads = team.roads;
  const size_t entries = team.size() * roads.size();
  if (entries > kEntriesWorthLargePages) steps_.expect_dense_use();
  std::vector<std::pair<uint32_t, size_t>> order(team.size());
  for (size_t agent = 0; agent < team.size(); ++agent)
    order[agent] = {place_on_curve(roads.cell(team[agent].goal)), agent};
  sort_all(order);
  std::vector<Vertex> goals;
  for (const auto& [place, agent] : order) {
    team.errands[agent].to_goal = &steps_[goals.size() * roads.size()];
    goals.push_back(team[agent].goal);
  }

  const Sweeper sweeper(roads);
  const StepCounter counter(roads);
  const size_t groups = (goals.size() + Sweeper::kLanes - 1) / Sweeper::kLanes;
  ThreadPool pool(std::clamp<size_t>(std::min(entries / kEntriesWorthAThread, goals.size()), 1, threads));
  std::vector<std::vector<Sweeper::Lanes>> lanes(pool.workers());
  std::vector<uint8_t> is_swept(groups);
  std::atomic<bool> sweeps_pay = true;
  pool.for_each(groups, [&](size_t group, unsigned worker) {
    if (!sweeps_pay || referee.is_over()) return;
    const size_t first = group * Sweeper::kLanes;
    const std::span own = std::span(goals).subspan(first, std::min(Sweeper::kLanes, goals.size() - first));
    is_swept[group] = sweeper.count(own, &steps_[first * roads.size()], lanes[worker]) ? 1 : 0;
    if (is_swept[group] == 0 && own.size() == Sweeper::kLanes) sweeps_pay = false;
  });
  std::vector<std::vector<Vertex>> queues(pool.workers());
  pool.for_each(goals.size(), [&](size_t at, unsigned worker) {
    if (is_swept[at / Sweeper::kLanes] == 0 && !referee.is_over())
      counter.count(goals[at], &steps_[at * roads.size()], queues[worker]);
  });
}

}  // namespace gridpath::agents
