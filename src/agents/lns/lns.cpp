// Large-neighbourhood search (Li and others, 2021). Again and again, a few agents are taken out of the plan and put
// back one by one, each on its quickest path among the rest. The result is kept unless it costs more; early on, a
// little more will do (simulated annealing). Threads try different agents at once, and a result is dropped only if it
// collides with one that came first.

#include "agents/lns/lns.hpp"

#include "agents/lns/bandit.hpp"
#include "agents/lns/interval_search.hpp"
#include "agents/lns/ledger.hpp"
#include "agents/lns/neighbourhood.hpp"
#include "support/thread_pool.hpp"

namespace gridpath::agents {
namespace {

class Improver {
 public:
  Improver(const Team& team, std::vector<Path> paths, Ledger& ledger, unsigned thread, uint64_t seed, Referee& referee)
      : team_(team),
        paths_(std::move(paths)),
        ledger_(ledger),
        thread_(thread),
        referee_(referee),
        random_(seed),
        timetable_(team.roads.size()),
        best_cost_(sum_of_costs(paths_)) {}

  void run() {
    using Kind = Neighbourhood::Kind;
    // As a share of the mean delay, at first.
    constexpr double kHeat = 0.3;
    for (size_t agent = 0; agent < paths_.size() && !referee_.is_over(); ++agent)
      timetable_.add(static_cast<Agent>(agent), paths_[agent]);
    Bandit kinds(std::array<Kind, 3>{Kind::kInTheWay, Kind::kOverItsGoal, Kind::kInTheSameJam});
    Bandit sizes(std::array<size_t, 3>{2, 4, 8});
    Bandit hastes(std::array<int, 3>{0, 2, 8});
    const double seconds = referee_.seconds_left();
    for (const int64_t alone = team_.cost_alone(); best_cost_ > referee_.lower_bound() && !referee_.is_over();) {
      const double mean_delay = static_cast<double>(best_cost_ - alone) / static_cast<double>(team_.size());
      const double temperature = kHeat * mean_delay * std::max(0.0, referee_.seconds_left()) / seconds;
      const auto tolerance = static_cast<int>(-temperature * std::log(random_.between(1, 1 << 20) * 0x1p-20));
      const Kind kind = kinds.choose(random_);
      const std::span group = neighbourhood_.choose(kind, sizes.choose(random_));
      const int64_t before = cost_of_group(group);
      replan(group, tolerance, hastes.choose(random_));
      const int gain = settle(group) ? static_cast<int>(before - cost_of_group(group)) : 0;
      const uint64_t work = 20 + search_.take_work() + 2 * before;
      kinds.reward(gain, work);
      sizes.reward(gain, work);
      hastes.reward(gain, work);
      referee_.report_cost(best_cost_);
    }
  }

 private:
  [[nodiscard]] int64_t cost_of_group(std::span<const Agent> group) const {
    int64_t sum = 0;
    for (const Agent agent : group) sum += cost_of(paths_[agent]);
    return sum;
  }

  /// Takes the group off the timetable, and puts on it a proposal that costs at most `tolerance` more, if it finds one.
  void replan(std::span<const Agent> group, int tolerance, int haste) {
    int spare = tolerance;
    for (const Agent agent : group) {
      spare += neighbourhood_.delay(agent);
      timetable_.remove(paths_[agent]);
    }
    for (const Agent agent : group) {
      Path path;
      if (referee_.is_over() || !search_.find(team_[agent], team_[agent].alone() + spare, haste, path))
        return withdraw();
      spare -= cost_of(path) - team_[agent].alone();
      timetable_.add(agent, path);
      proposal_.push_back({agent, std::move(path)});
    }
  }

  void withdraw() {
    for (const Change& change : proposal_) timetable_.remove(change.path);
    proposal_.clear();
  }

  /// Has the ledger take the proposal, if it can, or else puts the group back. True if it was taken.
  bool settle(std::span<const Agent> group) {
    do {
      best_cost_ = ledger_.exchange(thread_, proposal_, news_);
      heed_news();
    } while (!news_.empty() && !proposal_.empty());
    const bool is_taken = !proposal_.empty();
    for (Change& change : proposal_) paths_[change.agent] = std::move(change.path);
    proposal_.clear();
    for (size_t at = 0; !is_taken && at < group.size(); ++at) timetable_.add(group[at], paths_[group[at]]);
    return is_taken;
  }

  void heed_news() {
    for (const Change& change : news_)
      neighbourhood_.has(change.agent) ? withdraw() : timetable_.remove(paths_[change.agent]);
    for (Change& change : news_) {
      if (!proposal_.empty() && !timetable_.has_room_for(change.path)) withdraw();
      if (!neighbourhood_.has(change.agent)) timetable_.add(change.agent, change.path);
      paths_[change.agent] = std::move(change.path);
    }
  }

  const Team& team_;
  std::vector<Path> paths_;
  Ledger& ledger_;
  unsigned thread_;
  Referee& referee_;
  Random random_;
  Timetable timetable_;
  IntervalSearch search_{team_.roads, timetable_, random_};
  Neighbourhood neighbourhood_{team_, paths_, timetable_, random_};
  std::vector<Change> proposal_;
  std::vector<Change> news_;
  int64_t best_cost_;
};

}  // namespace

void improve(const Team& team, std::vector<Path>& paths, uint64_t seed, unsigned threads, Referee& referee) {
  const int64_t cost = sum_of_costs(paths);
  if (cost == referee.lower_bound() ||
      std::ranges::any_of(paths, [](const Path& path) { return cost_of(path) > kLastTime; }))
    return;
  const size_t bytes_a_thread = 32 * cost + 80 * team.roads.size();
  ThreadPool pool(std::clamp<size_t>(kMostSearchBytes / 2 / bytes_a_thread, 1, threads));
  const std::vector<Path> first = paths;
  Ledger ledger(paths, pool.workers());
  pool.for_each(pool.workers(), [&](size_t item, unsigned /*worker*/) {
    Improver(team, first, ledger, static_cast<unsigned>(item), Random(seed).next() + item, referee).run();
  });
}

}  // namespace gridpath::agents
