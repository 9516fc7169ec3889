#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/reading.hpp"

namespace gridpath {

/// A map to compare solvers on, with the scenario file that has its queries, if there is one.
struct Subject {
  std::string map;
  std::string scenario;
  /// What the scenario calls the map, as one file may have rows for several.
  std::string name_in_scenario;
  size_t scenario_rows = 0;
  /// Why it cannot be run, if that is known already.
  std::optional<Notice> problem;
};

struct Workload {
  /// In an order that depends only on the paths given and the names of the files.
  std::vector<Subject> subjects;
  std::vector<std::string> passed_over;
};

/// Walks folders, pairs maps with scenarios, and passes over what is no map or is part of another.
Workload find_workload(std::span<const std::string> paths, const ReadOptions& options);

}  // namespace gridpath
