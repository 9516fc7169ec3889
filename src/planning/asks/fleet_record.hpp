#pragma once

#include "gridpath/fleet.hpp"
#include "planning/engine/engines.hpp"

namespace gridpath {

/// What pictures show of a fleet's run. It stops growing after a while.
struct FleetRecord {
  FleetRecord(const Fleet& fleet, FleetQuery asked, Snapshot taken);
  /// After each step.
  void add(const Fleet& fleet, const FleetStep& step);

  FleetQuery query;
  Snapshot snapshot;
  /// By cell, over the whole run: how often it was entered, and for how many steps a robot with a task stood on it.
  std::vector<float> traffic;
  std::vector<float> waiting;
  std::vector<Cell> cells;

  // These are by robot, and then by time, for the first steps.
  std::vector<std::vector<Cell>> paths;
  std::vector<std::string> headings;
  /// Each time at which its goal changes, and then that cell's number, or -1.
  std::vector<std::vector<int64_t>> goals;
  /// The tasks done by each time.
  std::vector<size_t> done;
};

}  // namespace gridpath
