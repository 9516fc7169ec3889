#pragma once

#include <map>
#include <mutex>

#include "protocol/json_document.hpp"
#include "protocol/query_line.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

int64_t whole_number_at(const Json& number, std::string_view key);

/// From a point, a list of them, or an object. A robot is a task whose cells are its start.
Task task_in(const Json& entry, const Coordinates& coordinates, bool is_robot);

/// All but the options of `query`, which is there just if the line has robots.
FleetOrders read_fleet_orders(const Json& line, std::optional<FleetQuery> query, const Coordinates& coordinates);

/// The fleets that lines of a batch have begun, by their names. Threads may share it.
class NamedFleets {
 public:
  /// Writes the answer's members but for its warnings, which it returns. Orders that are refused change nothing.
  std::vector<Notice> obey(const Pathfinder& finder, const FleetOrders& orders, const Coordinates& coordinates,
                           JsonWriter& json);

 private:
  std::mutex mutex_;
  std::map<std::string, Fleet> fleets_;
};

}  // namespace gridpath
