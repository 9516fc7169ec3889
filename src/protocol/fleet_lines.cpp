#include "protocol/fleet_lines.hpp"

#include "protocol/settings_json.hpp"

namespace gridpath {
namespace {

/// From a point, or a list of them.
std::vector<Cell> cells_at(const Json& given, std::string_view key, const Coordinates& coordinates) {
  const bool is_list = given.is_array() && (given.empty() || !given.front().is_number());
  std::vector<Cell> cells;
  for (const Json& point : is_list ? given : Json::array({given}))
    cells.push_back(coordinates.find(point_at_key(point, key, coordinates), "cell"));
  return cells;
}

const Json& list_at(const Json& line, const char* key) {
  static const Json kNone = Json::array();
  const auto found = line.find(key);
  if (found == line.end() || found->empty()) return kNone;
  if (!found->is_array()) throw bad_key(key, "a list");
  return *found;
}

void write_tasks(JsonWriter& json, std::string_view key, std::span<const FleetStep::Ending> endings) {
  json.key(key).begin_array();
  for (const FleetStep::Ending& ending : endings) json.value(ending.task);
  json.end_array();
}

}  // namespace

int64_t whole_number_at(const Json& number, std::string_view key) {
  if (!number.is_number() || number < 0 || number > 1e15 || std::fmod(number.get<double>(), 1) != 0)
    throw bad_key(key, "a whole number, from 0");
  return number.get<int64_t>();
}

Task task_in(const Json& entry, const Coordinates& coordinates, bool is_robot) {
  const char* const main_key = is_robot ? "start" : "cells";
  if (entry.is_number()) throw bad_key(is_robot ? "robots" : "tasks", "a list of points, such as [[2, 5]]");
  if (!entry.is_object()) return {cells_at(entry, main_key, coordinates)};
  Task task;
  for (const auto& [key, value] : entry.items()) {
    if (key == main_key || (!is_robot && (key == "goal" || key == "goals") && task.cells.empty())) {
      task.cells = cells_at(value, key, coordinates);
    } else if (!is_robot && (key == "wait" || key == "waits")) {
      for (const Json& wait : value) task.waits.push_back(whole_number_at(wait, key));
      if (value.is_number()) task.waits.resize(std::max<size_t>(task.cells.size(), 1), task.waits.front());
    } else if (!is_robot && key == "robot") {
      task.robot = whole_number_at(value, key);
    } else if (key != "id") {
      throw Error(Code::kBadLine,
                  fmt::format("{} does not apply to a {}; leave it out", quote(key),
                              is_robot ? "robot, which has only a start" : "task, which has cells, waits and a robot"));
    }
  }
  return task;
}

FleetOrders read_fleet_orders(const Json& line, std::optional<FleetQuery> query, const Coordinates& coordinates) {
  if (!line["fleet"].is_string()) throw bad_key("fleet", R"(a name, such as "day")");
  FleetOrders orders{line["fleet"].get<std::string>(), std::move(query), is_switched_on(line, "step"),
                     is_switched_on(line, "end")};
  if (orders.query) {
    for (const Json& robot : list_at(line, "robots"))
      orders.query->starts.push_back(coordinates.find(point_at_key(robot, "robots", coordinates), "start"));
  }
  for (const Json& task : list_at(line, "tasks")) orders.tasks.push_back(task_in(task, coordinates, false));
  for (const Json& robot : list_at(line, "held")) orders.held.push_back(whole_number_at(robot, "held"));
  if (!orders.held.empty() && !orders.step)
    throw Error(Code::kBadLine, R"("held" applies only to a step; add "step": true)");
  return orders;
}

std::vector<Notice> NamedFleets::obey(const Pathfinder& finder, const FleetOrders& orders,
                                      const Coordinates& coordinates, JsonWriter& json) {
  const std::lock_guard lock(mutex_);
  std::optional<Fleet> begun;
  if (orders.query) begun = finder.fleet(*orders.query);
  auto named = fleets_.find(orders.name);
  if (!begun && named == fleets_.end())
    throw Error(Code::kBadLine, fmt::format(R"(there is no fleet {}; begin it with "robots")", quote(orders.name)));
  // These throw for whatever would be refused later.
  for (const Task& task : orders.tasks) std::ignore = (begun ? *begun : named->second).why_unreachable(task);
  for (const size_t robot : orders.held) std::ignore = (begun ? *begun : named->second).goal(robot);
  if (begun) named = fleets_.insert_or_assign(orders.name, std::move(*begun)).first;

  Fleet& fleet = named->second;
  json.member("schema", kStatsSchema).member("status", "fleet").key("added").begin_array();
  for (const Task& task : orders.tasks) json.value(fleet.add(task));
  const FleetStep step = orders.step ? fleet.step(orders.held) : FleetStep();
  json.end_array().member("actions", step.actions);
  write_tasks(json, "done", step.done);
  write_tasks(json, "dropped", step.dropped);
  const std::vector<Cell> cells = fleet.cells();
  write_points(json.key("cells"), coordinates, cells);
  json.member("headings", fleet.headings()).key("goals").begin_array();
  for (size_t robot = 0; robot < cells.size(); ++robot) {
    const std::optional<Cell> goal = fleet.goal(robot);
    goal ? write_point(json, coordinates, *goal) : void(json.value(std::nullopt));
  }
  json.end_array().member("steps", fleet.steps());
  json.member("tasks_done", fleet.tasks_done()).member("tasks_open", fleet.tasks_open());
  if (orders.end) fleets_.erase(named);
  return step.warnings;
}

}  // namespace gridpath
