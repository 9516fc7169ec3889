#include "planning/query_options.hpp"

#include "agents/agents.hpp"
#include "planning/checks.hpp"
#include "planning/options.hpp"

namespace gridpath {
namespace {

constexpr unsigned kJudged = Option::kJudged;
constexpr unsigned kDistance = Option::kDistance;
constexpr std::array<std::string_view, 2> kAnchors{"centre", "corner"};
constexpr std::string_view kRowCol = "ROW,COL";

/// An amount that may be infinite.
void check_limit(std::string_view name, std::string_view text) {
  if (parse_number(text) != HUGE_VAL) check_amount(name, text);
}

/// Every kind of query says in the same way how its unit finds the map.
template <class AnyQuery>
OptionTable<AnyQuery> with_unit(OptionTable<AnyQuery> table) {
  using Row = OptionRow<AnyQuery>;
  table.push_back(Row("avoid", &AnyQuery::avoid, kRowCol, "treat this cell as a wall; may be repeated")
                      .with(kJudged, "cell to avoid"));
  table.push_back(
      Row("terrain", &AnyQuery::terrain, "LIST", "what some of the map's costs are to this unit, such as 5=wall,3=1")
          .with(kJudged));
  table.push_back(
      Row("radius", &AnyQuery::radius, "R", "", {}, check_amount).with(kJudged | kDistance | Option::kOverride));
  table.push_back(
      Row("unit_size", &AnyQuery::unit_size, "N", "", {}, check_unit_size).with(kJudged | Option::kOverride));
  return table;
}

}  // namespace

template <>
const OptionTable<Query>& query_options() {
  using Row = OptionRow<Query>;
  static const auto kTable = with_unit<Query>({
      Row("start", &Query::start, kRowCol, "instead of the map's S; 0,0 is the top left; or a Tiled object's name")
          .with(kJudged, "start"),
      Row("goal", &Query::goals, kRowCol, "instead of the map's G; repeat it, and the cheapest to reach wins")
          .with(kJudged, "goal"),
      Row("via", &Query::via, kRowCol, "pass through this point; repeat it for several, in order")
          .with(kJudged, "via point"),
      Row("within", &Query::within, "N", "stop within this straight-line distance of a goal", {}, check_amount)
          .with(kJudged | kDistance),
      Row("goal_costs", &Query::goal_costs, "LIST", "a cost for ending at each goal, such as 10,0,-2.5", {},
          check_goal_cost)
          .with(kJudged),
      Row("nearest", &Query::nearest, "", "if the goal cannot be reached, go as near to it as possible").with(kJudged),
      Row("explain", &Query::explain, "", "say why there is no route, or why it costs more than the optimum"),
      Row("smooth", &Query::smooth, "", "add waypoints that run at any angle"),
      Row("max_expanded", &Query::max_expanded, "N", "stop after N expansions, with the best partial route", {},
          check_count),
      Row("timeout", &Query::timeout, "MS", "stop after this many milliseconds, with the best partial route", {},
          check_amount),
      Row("keep_expanded", &Query::keep_expanded, "", "list the cells that were expanded"),
      Row("trace", &Query::trace, "", "each step's cell, g, h, f and open list, as a table; or in the JSON"),
      Row("heading", &Query::heading, "DIR", "n, ne, e and so on: setting out another way counts as a turn",
          kDirectionNames)
          .with(kJudged),
      Row("goal_heading", &Query::goal_heading, "DIR", "arriving another way counts as a turn", kDirectionNames)
          .with(kJudged),
      Row("escape", &Query::escape, "", "from a start within the radius of a wall, first take the shortest way out")
          .with(kJudged),
      Row("any_order", &Query::any_order, "", "pass the via points in the cheapest order").with(kJudged),
      Row("all_goals", &Query::all_goals, "", "visit every goal, in the cheapest order").with(kJudged),
      Row("path_limit", &Query::path_limit, "N", "give only the first N steps of the path", {}, check_count),
      Row("anchor", &Query::anchor, "PLACE", "for taut: points are at their cells' centre (default) or top left corner",
          kAnchors)
          .with(kJudged),
      Row("in_sight", &Query::in_sight, "", "a cell within reach of a goal must also see it").with(kJudged),
      Row("estimates", &Query::estimates, "FILE", "your own heuristic: h for each cell, in any matrix format")
          .with(Option::kByCell),
  });
  return kTable;
}

template <>
const OptionTable<FieldQuery>& query_options() {
  using Row = OptionRow<FieldQuery>;
  static const auto kTable = with_unit<FieldQuery>({
      Row("goal", &FieldQuery::goals, kRowCol, "instead of the map's G; may be repeated").with(0, "goal"),
      Row("within", &FieldQuery::within, "N", "stop within this straight-line distance of a goal", {}, check_limit)
          .with(kDistance),
      Row("goal_costs", &FieldQuery::goal_costs, "LIST", "a cost to begin with for each goal, such as 10,0,-2.5", {},
          check_goal_cost),
      Row("from", &FieldQuery::from, kRowCol, "the costs outward from this cell, instead of to a goal; may be repeated")
          .with(0, "source"),
      Row("max_cost", &FieldQuery::max_cost, "C", "leave out cells that cost more, as for a unit's movement range", {},
          check_limit),
  });
  return kTable;
}

template <>
const OptionTable<MatrixQuery>& query_options() {
  using Row = OptionRow<MatrixQuery>;
  static const auto kTable = with_unit<MatrixQuery>({
      Row("sources", &MatrixQuery::sources, kRowCol, "one for each row").with(0, "source"),
      Row("targets", &MatrixQuery::targets, kRowCol, "one for each column; default the sources").with(0, "target"),
  });
  return kTable;
}

template <>
const OptionTable<AgentsQuery>& query_options() {
  using Row = OptionRow<AgentsQuery>;
  static const auto kTable = with_unit<AgentsQuery>({
      Row("algo", &AgentsQuery::algo, "NAME", "lacam (default), for any number; or cbs, the best plan for a few dozen",
          agents::kPlannerNames),
      Row("time_limit", &AgentsQuery::time_limit, "SECONDS",
          "improve the plan for this long; 0 (default) stops at the first", {}, check_amount),
      Row("seed", &AgentsQuery::seed, "N", "another gives another plan; default 0", {}, check_count),
  });
  return kTable;
}

template <>
const OptionTable<FleetQuery>& query_options() {
  using Row = OptionRow<FleetQuery>;
  static constexpr std::array<std::string_view, 2> kAssignments{"nearest", "fixed"};
  static const auto kTable = with_unit<FleetQuery>({
      Row("step_time", &FleetQuery::step_time, "MS",
          "improve each step for this long; with 0 (default), a seed gives one run", {},
          [](std::string_view name, std::string_view text) { read_number(name, text, 0, 3.6e6); }),
      Row("turning", &FleetQuery::turning, "", "robots face a way, east at first, and a quarter turn takes a step"),
      Row("assign", &FleetQuery::assign, "RULE",
          "nearest (default), or fixed: of n robots, i gets tasks i, i + n and so on", kAssignments),
      Row("seed", &FleetQuery::seed, "N", "another gives another run; default 0", {}, check_count),
  });
  return kTable;
}

Notice does_not_apply(std::string_view option, std::string_view question) {
  return ignored(option, fmt::format("it does not apply to {}", question));
}

Query judged_part(Query query, std::vector<Notice>& warnings) {
  for (const OptionRow<Query>& row : query_options<Query>()) {
    if (row.is(Option::kJudged) || !row.is_given(query)) continue;
    warnings.push_back(does_not_apply(row.name, kJudgedRoute));
    row.reset(query);
  }
  return query;
}

}  // namespace gridpath
