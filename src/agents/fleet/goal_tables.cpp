#include "agents/fleet/goal_tables.hpp"

#include "support/interruption.hpp"
#include "support/thread_pool.hpp"

namespace gridpath::agents {

GoalTables::GoalTables(const Lanes& lanes, size_t robots) : lanes_(lanes) {
  const size_t bytes = lanes.table_size() * sizeof(Steps);
  most_spare_ = std::clamp<uint64_t>(uint64_t{robots} * bytes, 1U << 23, 1U << 31) / bytes;
}

const Steps* GoalTables::take(Vertex goal) {
  Entry& entry = entries_[goal];
  if (entry.table.empty()) {
    if (spare_.size() > most_spare_ && uncounted_.end() == std::ranges::find(uncounted_, spare_.front())) {
      entry.table = std::move(entries_.extract(spare_.front()).mapped().table);
      spare_.pop_front();
    }
    entry.table.resize(lanes_.table_size());
    uncounted_.push_back(goal);
  } else if (entry.users == 0) {
    spare_.erase(entry.place);
  }
  ++entry.users;
  return entry.table.data();
}

void GoalTables::give_back(Vertex goal) {
  Entry& entry = entries_.at(goal);
  if (--entry.users == 0) entry.place = spare_.insert(spare_.end(), goal);
}

bool GoalTables::count(unsigned threads) {
  constexpr size_t kEntriesWorthAThread = 20'000;
  const size_t count = uncounted_.size();
  ThreadPool pool(std::clamp<size_t>(std::min(count, count * lanes_.table_size() / kEntriesWorthAThread), 1, threads));
  scratch_.resize(threads);
  std::atomic<bool> all_fit = true;
  pool.for_each(count, [&](size_t at, unsigned worker) {
    Interruption::poll();
    if (!lanes_.count(uncounted_[at], entries_.at(uncounted_[at]).table.data(), scratch_[worker])) all_fit = false;
  });
  if (all_fit) uncounted_.clear();
  return all_fit;
}

}  // namespace gridpath::agents
