#pragma once

// What is asked, and what is answered. Members have the names of the JSON's keys: see docs/json.md.

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/cell.hpp"
#include "gridpath/notice.hpp"

namespace gridpath {

/// The cost of what cannot be reached.
inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

/// One route to find.
struct Query {  // NOLINT(*.Padding): programs rely on the order of the members.
  Cell start{0, 0};
  /// The cheapest to reach wins.
  std::vector<Cell> goals{};
  /// A cell this near a goal, in a straight line, will do.
  double within = 0;
  /// Points to pass, in order.
  std::vector<Cell> via{};
  /// When the goal cannot be reached, go as near as possible.
  bool nearest = false;
  /// Add waypoints that run at any angle.
  bool smooth = false;
  /// Say why there is no route, or why it costs more than the optimum.
  bool explain = false;
  std::optional<uint64_t> max_expanded{};
  /// In milliseconds.
  std::optional<double> timeout{};
  /// Fill in `Answer::expanded_cells`.
  bool keep_expanded = false;
  /// "n", "ne", "e" and so on. With `Options::turn_cost`, setting out or arriving in another direction is a turn.
  std::string heading{};
  std::string goal_heading{};
  /// From a start within `Options::radius` of a wall, first take the shortest way out.
  bool escape = false;

  /// Pass the via points in the cheapest order.
  bool any_order = false;
  /// Visit every goal, in the cheapest order.
  bool all_goals = false;
  /// Give only this many steps of `Answer::path`.
  std::optional<uint64_t> path_limit{};

  /// This unit's, in place of those of `Options`.
  std::optional<double> radius{};
  std::optional<int> unit_size{};
  /// What some of the map's costs are to this unit. Either may be `kWall`.
  std::map<double, double> terrain{};
  /// Walls for this query alone.
  std::vector<Cell> avoid{};

  /// Fill in `Answer::trace`.
  bool trace = false;

  /// For each goal, a cost that is added for ending there. It may be negative.
  std::vector<double> goal_costs{};

  /// Your own heuristic: h for each cell, row by row. The guarantee comes from holding it against the true costs.
  std::vector<double> estimates{};

  /// For taut and taut-plus: "corner" puts each point at its cell's top left corner, and not at its "centre".
  std::string anchor{};
  /// A cell that is `within` reach of a goal must also see it.
  bool in_sight = false;
};

enum class Status : uint8_t { kFound, kNoPath, kStartBlocked, kGoalBlocked, kPartial, kBudget };
enum class Guarantee : uint8_t { kOptimal, kBounded, kNone };

/// As in the JSON: "found", "no_path", "optimal" and so on.
std::string_view name_of(Status status);
std::string_view name_of(Guarantee guarantee);

/// Why there is no route, or why it costs more than it might.
struct Explanation {
  /// The walls whose removal would open a route.
  std::optional<std::vector<Cell>> breach{};
  /// False where via points made several legs need breaching, one by one, so that fewer walls may do.
  bool breach_is_fewest = true;
  /// A breach is found for a point. Something larger may need a wider one.
  bool breach_ignores_radius = false;
  std::optional<bool> corners_always_would_do{};
  /// Where the radius is the cause: any radius below this many cells fits.
  std::optional<double> tightest_clearance{};

  std::optional<double> optimal_cost{};
  std::optional<double> excess{};
  std::optional<Notice> excess_cause{};

  /// What stands in the way besides walls: "one_way", "max_climb", "max_drop", "max_slope", "shut_link", "unit_size" or
  /// "floors".
  std::vector<std::string_view> blocked_by{};
};

struct OpenNode {
  Cell cell{0, 0};
  double g = 0;
  double h = 0;
  double f = 0;
};

/// One expansion. f is what the open list was ordered by, or what IDA* held against its limit.
struct TraceStep {
  Cell cell{0, 0};
  double g = 0;
  double h = 0;
  double f = 0;
  /// The open list afterwards, next first. Nothing for a sweep, or once the steps before have listed 200,000 nodes.
  std::optional<std::vector<OpenNode>> open{};
};

struct Answer {
  [[nodiscard]] bool found() const { return status == Status::kFound; }

  Status status = Status::kNoPath;
  /// Every cell from the start to the end; empty without a route. With `kPartial` and `kBudget` it ends short.
  std::vector<Cell> path{};
  double cost = kUnreachable;
  Guarantee guarantee = Guarantee::kNone;
  /// The most that the cost can be over the optimum, as a ratio.
  std::optional<double> bound{};

  Cell start{0, 0};
  /// Of several, the one reached.
  Cell goal{0, 0};
  /// In steps north or south, whatever the terrain and the cost of a diagonal.
  double length = 0;
  size_t steps = 0;
  size_t turns = 0;

  /// Only with `Query::smooth` or the solver theta.
  std::vector<Cell> waypoints{};
  std::optional<double> waypoints_cost{};
  std::optional<Explanation> explanation{};
  std::vector<Notice> warnings{};

  /// What really ran, with "auto" resolved; empty where a setting does not apply. The text lives for ever.
  std::string_view algo{};
  std::string_view heuristic{};
  std::string_view ties{};
  std::optional<double> weight{};

  uint64_t expanded = 0;
  uint64_t generated = 0;
  uint64_t max_open = 0;
  /// Only with `Options::reopen`.
  std::optional<uint64_t> reopened{};
  /// In the order of expansion; only with `Query::keep_expanded`.
  std::vector<Cell> expanded_cells{};
  /// Of the preparation since the answer before.
  double prepare_us = 0;
  double search_us = 0;

  /// Each n for which a link leads from `path[n]` to `path[n + 1]`.
  std::vector<size_t> link_steps{};
  /// How many of the first steps are the way out, with `Query::escape`.
  size_t escape_steps = 0;

  /// With `Query::any_order` and `Query::all_goals`, the indexes of the via points and of the goals as they are
  /// visited.
  std::vector<size_t> via_order{};
  std::vector<size_t> goal_order{};
  /// Those of them that no route can pass.
  std::vector<Cell> unreachable{};

  /// All eight directions, where `Options::order` applies. The text lives for ever.
  std::string_view order{};
  /// Only with `Query::trace`.
  std::optional<std::vector<TraceStep>> trace{};

  /// Only with `Query::estimates`: the cells where h is over the true cost, row by row; and whether no step lowers h by
  /// more than it costs.
  std::optional<std::vector<Cell>> overestimated{};
  std::optional<bool> consistent{};

  /// On the ground, where there is a route and the map has a scale in metres or is a raster.
  std::optional<double> length_m{};
  std::optional<double> waypoints_length_m{};
  /// The waypoints as real rows and columns, which are whole at centres. taut and taut-plus turn at corners, and so
  /// give only these.
  std::vector<std::array<double, 2>> line{};
};

/// What `Pathfinder::judge` makes of a route.
struct Judgement {
  bool legal = false;
  /// The first, counted from 1: step n leads to `path[n]`.
  std::optional<size_t> illegal_step{};
  /// Why it is not legal.
  std::optional<Notice> fault{};
  /// Of a legal route.
  std::optional<double> cost{};
  /// Nothing where there is no route.
  std::optional<double> optimal_cost{};
  /// The difference.
  std::optional<double> excess{};
  std::vector<Notice> warnings{};
};

/// What `Pathfinder::sight` gives.
struct Sight {
  /// Row by row.
  std::vector<Cell> cells{};
  std::vector<Notice> warnings{};
};

/// Costs for every cell at once: to the nearest of `goals`, or outward from the nearest of `from`.
struct FieldQuery {
  std::vector<Cell> goals{};
  double within = 0;
  std::vector<Cell> from{};
  /// Cells that cost more count as unreachable.
  double max_cost = kUnreachable;

  /// As in a `Query`.
  std::optional<double> radius{};
  std::optional<int> unit_size{};
  std::map<double, double> terrain{};
  std::vector<Cell> avoid{};

  /// For each goal, or each cell of `from`, a cost to begin with. It may be negative.
  std::vector<double> goal_costs{};
};

/// The cost from each of some cells to each of some others.
struct MatrixQuery {
  std::vector<Cell> sources{};
  std::vector<Cell> targets{};

  /// As in a `Query`.
  std::optional<double> radius{};
  std::optional<int> unit_size{};
  std::map<double, double> terrain{};
  std::vector<Cell> avoid{};

  /// More rows and columns, after those. An area's cost is that of whichever of its cells is the cheapest.
  std::vector<std::vector<Cell>> source_areas{};
  std::vector<std::vector<Cell>> target_areas{};
};

struct CostMatrix {
  /// The least possible; `kUnreachable` where there is no route. Throws for an index that is too large.
  double operator()(size_t source, size_t target) const;

  /// One for each source, and one for each target.
  size_t rows = 0;
  size_t cols = 0;
  std::vector<double> cost{};
  /// "sweep", "ch" or, with turn costs, "dijkstra".
  std::string_view algo{};
  /// With any preparation.
  double search_us = 0;
  std::vector<Notice> warnings{};
};

}  // namespace gridpath
