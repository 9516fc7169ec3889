#pragma once

#include "agents/check.hpp"
#include "agents/fleet/dispatcher.hpp"
#include "agents/fleet/driver.hpp"
#include "planning/asks/fleet_record.hpp"
#include "planning/asks/team_ground.hpp"

namespace gridpath {

struct Fleet::State {
  State(Engines& engines, FleetQuery asked);

  [[nodiscard]] std::optional<Notice> why_unreachable(const Task& task) const;
  size_t add(const Task& task);
  FleetStep step(std::span<const size_t> held);
  void require_robot(size_t robot) const;

  FleetQuery query;
  unsigned threads;
  TeamGround ground;
  agents::Roads roads;
  agents::Lanes lanes;
  agents::Dispatcher dispatcher;
  agents::Driver driver;
  agents::FleetCheck check;
  std::optional<FleetRecord> record;
  int64_t steps = 0;
  size_t added = 0;
  size_t done = 0;
  size_t dropped = 0;

 private:
  [[nodiscard]] std::optional<size_t> robot_for(const Task& task) const;
  void drop(size_t task, std::optional<size_t> robot, Notice why);
  std::vector<agents::Agent> aim(std::span<const size_t> held);
  [[nodiscard]] char action(agents::Pose from, agents::Pose to) const;
  void note_arrivals();

  /// What the next step has to tell.
  FleetStep next_;
  bool is_guided_ = false;
};

}  // namespace gridpath
