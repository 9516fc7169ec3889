#pragma once

#include <cmath>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "grid/frame.hpp"
#include "gridpath/gridpath.hpp"
#include "support/error.hpp"

namespace gridpath {

class JsonDocument;

/// Somebody's own answer.
struct Claim {
  /// Empty for "no route". A point that is off the map is a cell that is.
  std::vector<Cell> path;
  std::optional<double> cost;
  /// Its waypoints, if it has that key, and what they are said to cost.
  std::optional<std::vector<Point>> line{};
  std::optional<double> line_cost{};
};

/// A line of somebody's own, as an object. A bare list is its path.
JsonDocument parse_claim(std::string_view text, const Place& place);

/// From the keys "path", "waypoints" and their costs.
Claim read_claim(const nlohmann::json& object, const Coordinates& coordinates);

/// Whether a claimed cost is the true one, but for rounding to two decimals or to a float.
inline bool is_about(double claimed, double cost) {
  return std::abs(claimed - cost) <= std::min(0.005, std::abs(cost) * 0.005) + std::abs(cost) * 1e-5;
}

struct RouteToJudge {
  Query query;
  Claim claim;
};

struct Team {
  AgentsQuery query;
  /// Each agent's, as JSON; empty for one that has none.
  std::vector<std::string> ids{};
};

struct FleetOrders {
  std::string name;
  /// To begin it anew.
  std::optional<FleetQuery> query;
  bool step;
  bool end;
  std::vector<Task> tasks{};
  std::vector<size_t> held{};
};

struct Viewpoint {
  Cell from;
  double range;
};

struct MapEdits {
  std::vector<Edit> cells;
  std::vector<Link> links;
};

/// One line of a batch. docs/schemas/query.schema.json describes it.
struct QueryLine {
  /// As JSON; empty if the line has none.
  std::string id;
  std::variant<Query, FieldQuery, MatrixQuery, RouteToJudge, Team, FleetOrders, Viewpoint, MapEdits> asked;
  /// About options that do not apply to what is asked.
  std::vector<Notice> warnings;
  /// Whether a field is wanted as a list of the cells that it reaches.
  bool lists_cells = false;
  /// For a search that is spread over many lines: the milliseconds for this one, and what all those lines say alike.
  std::optional<double> advance;
  std::string search_key;
};

/// What a line gets for the keys that it leaves out.
struct QueryDefaults {
  Query query;
  bool has_start = false;
  /// Whether a route to be judged has no say in its query.
  bool sets_the_task = false;
};

/// Fills `line` as it goes, so that the id is known even if the rest is bad.
void parse_query_line(std::string_view text, const Place& place, const Coordinates& coordinates,
                      const QueryDefaults& defaults, QueryLine& line);

/// The same for a line that must be a route to judge.
void parse_route_line(std::string_view text, const Place& place, const Coordinates& coordinates,
                      const QueryDefaults& defaults, QueryLine& line);

Error no_agent(std::string_view line);

/// Adds the agent of a line that has a start and a goal, or those of a line that lists several.
void parse_agent_line(std::string_view text, const Place& place, const Coordinates& coordinates, Team& team);

/// False only for a line that is certainly neither an edit nor for a fleet. Far quicker than parsing it.
inline bool may_change_answers(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  return has("\"set\"") || has("\"fleet\"") || has("\\u");
}

}  // namespace gridpath
