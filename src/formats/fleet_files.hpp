#pragma once

#include "grid/frame.hpp"
#include "gridpath/fleet.hpp"

namespace gridpath {

/// The tasks of a file, or its robots as tasks of one cell.
struct TaskFile {
  TaskFile(const std::string& path, const Grid& grid, const Coordinates& coordinates, bool is_of_robots);

  std::string name;
  std::vector<Task> tasks;
  /// Where each is; 0 in a JSON document.
  std::vector<size_t> lines;
};

/// A problem of the League of Robot Runners, of 2023 or 2024.
struct LeagueProblem {
  explicit LeagueProblem(const std::string& path);

  /// The map's, the robots' and the tasks'.
  std::vector<std::string> files;
  size_t team_size = 0;
  bool is_round_robin = false;
  /// Otherwise, so many tasks are open at once.
  size_t open_tasks = 0;
};

}  // namespace gridpath
