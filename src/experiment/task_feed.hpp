#pragma once

#include <set>
#include <unordered_map>

#include "formats/fleet_files.hpp"

namespace gridpath {

/// Gives a fleet the tasks of a file as it gets through them.
class TaskFeed {
 public:
  struct Plan {
    /// Of n robots, robot i gets tasks i, i + n and so on, each when it has done the last.
    bool is_fixed;
    /// Whether the file begins again at its end.
    bool repeats;
    /// Otherwise than fixed, how many are open at once.
    size_t most_open;
  };

  /// Names at once the tasks that cannot be reached.
  TaskFeed(const TaskFile& file, Fleet& fleet, Plan plan);

  FleetStep step();
  [[nodiscard]] bool is_done() const { return fleet_.tasks_open() == 0; }

  /// Places in the file.
  std::set<size_t> unreachable;
  std::vector<Notice> warnings;

 private:
  void give(size_t turn);
  void refill();
  [[nodiscard]] Task task_of(size_t turn) const;
  void leave_out(size_t place, const Notice& why);

  const TaskFile& file_;
  Fleet& fleet_;
  Plan plan_;
  size_t robots_;
  /// Turns count on through the file's repeats. When fixed, those that are due; and else the next.
  std::vector<size_t> due_;
  size_t next_ = 0;
  std::unordered_map<size_t, size_t> turn_of_task_;
};

}  // namespace gridpath
