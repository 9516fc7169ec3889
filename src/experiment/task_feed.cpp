#include "experiment/task_feed.hpp"

#include <numeric>

#include "support/error.hpp"

namespace gridpath {

TaskFeed::TaskFeed(const TaskFile& file, Fleet& fleet, Plan plan)
    : file_(file), fleet_(fleet), plan_(plan), robots_(fleet.cells().size()), due_(plan.is_fixed ? robots_ : 0) {
  std::iota(due_.begin(), due_.end(), 0);
  for (size_t place = 0; place < file.tasks.size(); ++place) try {
      if (const auto why = fleet.why_unreachable(task_of(place))) leave_out(place, *why);
    } catch (const Error& error) {
      throw placed(error, {file.name, file.lines[place]});
    }
  refill();
}

Task TaskFeed::task_of(size_t turn) const {
  Task task = file_.tasks[turn % file_.tasks.size()];
  if (plan_.is_fixed && !task.robot) task.robot = turn % robots_;
  return task;
}

void TaskFeed::leave_out(size_t place, const Notice& why) {
  constexpr size_t kMostNamed = 20;
  if (!unreachable.insert(place).second || unreachable.size() > kMostNamed + 1) return;
  Notice notice = why;
  notice.pattern = unreachable.size() > kMostNamed ? "more tasks cannot be reached; the answer lists them all"
                                                   : fmt::format("task {}: {}", place, why.pattern);
  warnings.push_back(placed(notice, {file_.name, file_.lines[place]}));
}

void TaskFeed::give(size_t turn) {
  if (plan_.repeats || turn < file_.tasks.size()) turn_of_task_[fleet_.add(task_of(turn))] = turn;
}

void TaskFeed::refill() {
  for (const size_t turn : std::exchange(due_, {})) give(turn);
  const size_t end = plan_.repeats ? next_ + file_.tasks.size() : file_.tasks.size();
  while (!plan_.is_fixed && next_ < end && fleet_.tasks_open() < plan_.most_open) give(next_++);
}

FleetStep TaskFeed::step() {
  FleetStep step = fleet_.step();
  for (size_t at = 0; const Notice& warning : step.warnings) {
    if (warning.facts.contains("task")) {
      leave_out(turn_of_task_.at(step.dropped[at++].task) % file_.tasks.size(), warning);
    } else {
      warnings.push_back(warning);
    }
  }
  for (const auto* endings : {&step.done, &step.dropped}) {
    for (const FleetStep::Ending& ending : *endings) {
      const size_t turn = turn_of_task_.extract(ending.task).mapped();
      if (plan_.is_fixed) due_.push_back(turn + robots_);
    }
  }
  refill();
  return step;
}

}  // namespace gridpath
