#include "planning/conflicts.hpp"

#include "planning/options.hpp"
#include "planning/query_options.hpp"
#include "planning/route/stages.hpp"

namespace gridpath {
namespace {

struct Conflict {
  unsigned questions;
  /// `Code::kIgnored` is a warning, and any other an error.
  Code code;
  std::string_view option;
  bool (*holds)(const Asked&);
  /// For `mark_options`. Any {} stands for the detail.
  std::string_view words;
  std::string (*detail)(const Asked&) = nullptr;
};

const Geometry& shape_of(const Asked& asked) { return asked.map.map().geometry(); }
bool has_heights(const Asked& asked) { return asked.map.map().topography.heights != nullptr; }
unsigned unfit_for_segments(const Asked& asked) {
  return features_of(asked.map.world()) & kWorlds & ~(kMeanCosts | kOblongCells | kPerMetre | kKnights);
}

bool has_scale(const Asked& asked) { return asked.map.map().topography.metres != nullptr; }

size_t stops_of(const Query& query) {
  return (query.any_order ? query.via.size() : 0) + (query.all_goals ? query.goals.size() : 0);
}

double cells_around_goals(const Asked& asked) {
  const double square = std::pow(2 * std::floor(asked.route->within) + 1, 2);
  return std::min(square, static_cast<double>(asked.map.grid().cells())) *
         static_cast<double>(asked.route->goals.size());
}

bool has_priced_links(const Asked& asked) {
  return std::ranges::any_of(asked.map.world().links().all(),
                             [](const Link& link) { return link.cost != 1 && link.cost != kUnreachable; });
}

template <std::string Query::*kHeading>
bool is_free_heading(const Asked& asked) {
  return !(asked.route->*kHeading).empty() && asked.options.turn_cost == 0;
}

template <std::string Query::*kHeading>
bool is_no_step(const Asked& asked) {
  if ((asked.route->*kHeading).empty() || asked.options.turn_cost == 0) return false;
  const auto heading = std::ranges::find(kDirectionNames, asked.route->*kHeading) - kDirectionNames.begin();
  return (asked.map.world().legal_moves()[0].back() & bit(static_cast<Direction>(heading))) == 0;
}

template <std::string Query::*kHeading>
std::string missing_step(const Asked& asked) {
  return fmt::format("{} {}", asked.route->*kHeading,
                     shape_of(asked).is_hex() ? "between these hexagons" : phrase("with `moves=4`"));
}

bool is_left_to_sweeps(const Options& options) {
  std::vector<Notice> ignored;
  const SolverChoice choice = resolve(solver_of(options, ignored), rules_of(options), ignored);
  return (choice.solver->supports & kGoalCosts) != 0 && choice.tuning.heuristic != Heuristic::kLandmarks;
}

/// The first of these that the route has, or nothing.
std::string first_given(const Asked& asked, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (find_option(query_options<Query>(), name).is_given(*asked.route)) return phrase("`{}`", name);
  }
  return "";
}

/// Budgets, records of the search, and work that cannot be paused.
std::string unfit_for_slices(const Asked& asked) {
  return first_given(asked, {"max_expanded", "timeout", "keep_expanded", "trace", "explain", "any_order", "all_goals",
                             "estimates", "in_sight"});
}

/// The best order comes from the costs of steps.
std::string unfit_for_lines(const Asked& asked) { return first_given(asked, {"any_order", "all_goals"}); }

std::string unfit_for_sight(const Asked& asked) {
  if (asked.map.world().links().has_thin_walls()) return "thin walls";
  return features_in_words(features_of(asked.map.world()) & (kHexagons | kWrapping));
}

/// What gives a cell more than one true cost.
std::string unfit_for_estimates(const Asked& asked) {
  if (asked.route->estimates.empty()) return "";
  return asked.options.turn_cost > 0 ? phrase("`turn_cost`")
                                     : first_given(asked, {"via", "all_goals", "nearest", "goal_costs"});
}

bool has_two_heuristics(const Asked& asked) {
  std::vector<Notice> ignored;
  return !asked.route->estimates.empty() &&
         solver_of(asked.options, ignored).tuning.heuristic.value_or(Heuristic::kAuto) != Heuristic::kAuto;
}

using A = const Asked&;
constexpr unsigned kAnyRoute = kForRoute | kForJudge;
constexpr unsigned kAnyQuestion = kAnyRoute | kForField | kForMatrix | kForAgents;
constexpr Code kWarn = Code::kIgnored;
constexpr Code kRefuse = Code::kUnsupported;

constexpr auto kConflicts = std::to_array<Conflict>({
    {kForPathfinder, kWarn, "moves", [](A a) { return shape_of(a).is_hex() && a.options.moves != Options().moves; },
     "`moves` does not apply to hexagons and was ignored"},
    {kForPathfinder, kWarn, "diagonal_cost",
     [](A a) { return shape_of(a).is_hex() && a.options.diagonal_cost != Options().diagonal_cost; },
     "`diagonal_cost` does not apply to hexagons and was ignored"},
    {kForPathfinder, kWarn, "corners",
     [](A a) { return shape_of(a).is_hex() && !a.options.corners.empty() && a.options.corners != Options().corners; },
     "`corners` does not apply to hexagons and was ignored"},
    {kForPathfinder, kWarn, "max_climb", [](A a) { return !has_heights(a) && a.options.max_climb; },
     "`max_climb` was ignored, as the map has no `heights`"},
    {kForPathfinder, kWarn, "max_drop", [](A a) { return !has_heights(a) && a.options.max_drop; },
     "`max_drop` was ignored, as the map has no `heights`"},
    {kForPathfinder, kWarn, "climb_cost", [](A a) { return !has_heights(a) && a.options.climb_cost > 0; },
     "`climb_cost` was ignored, as the map has no `heights`"},
    {kForPathfinder, kWarn, "max_slope", [](A a) { return !has_heights(a) && a.options.max_slope; },
     "`max_slope` was ignored, as the map has no `heights`; if its numbers are heights, pass `values=heights`"},
    {kForPathfinder, kWarn, "max_slope", [](A a) { return has_heights(a) && !has_scale(a) && a.options.max_slope; },
     "the map has no scale, so for `max_slope` a cell is as wide as one unit of height; if not, give a `transform`"},
    {kForPathfinder, kWarn, "crs",
     [](A a) {
       const MapData& map = a.map.map();
       return (a.map.rules().walks || a.options.max_slope) && map.topography.height_metres != 1 &&
              !map.topography.knows_height_unit;
     },
     "the heights were taken to be in feet, as the map's coordinates are; say which by its code and theirs, as "
     "`crs=EPSG:2263+5703` does for metres and +6360 for feet"},
    {kForPathfinder, kRefuse, "walk", [](A a) { return a.map.rules().walks && !has_heights(a); },
     "`walk` needs heights; pass `values=heights` if the map's numbers are those, or else give `heights`"},
    {kForPathfinder, kRefuse, "cost_per", [](A a) { return a.map.rules().walks && a.options.cost_per == "cell"; },
     "`walk` counts the seconds for each metre, and so not `cost_per=cell`; drop that"},
    {kForPathfinder, kRefuse, "transform", [](A a) { return a.map.rules().per_metre && !has_scale(a); },
     "{} needs the size of the cells, and this map has none in metres; give one, as `transform=30,0,0,0,-30,0` does "
     "for 30 m",
     [](A a) { return phrase("`{}`", a.map.rules().walks ? "walk" : "cost_per=metre"); }},
    {kForPathfinder, kRefuse, "diagonal_cost",
     [](A a) {
       const Rules& rules = a.map.rules();
       return rules.diagonals() && !rules.true_diagonals() && (shape_of(a).widths || rules.knights() || rules.walks);
     },
     "`diagonal_cost` does not go with `moves=16`, `walk` or cells that are not square, where every step has its true "
     "length; drop it"},
    {kForPathfinder, kRefuse, "moves", [](A a) { return a.map.rules().knights() && a.options.turn_cost > 0; },
     "`moves=16` does not support `turn_cost`, which knows eight headings; use `moves=8`"},
    {kForPathfinder, kRefuse, "moves", [](A a) { return a.map.rules().knights() && shape_of(a).wrap != kNoWrap; },
     "`moves=16` does not support `wrap`; use `moves=8`"},
    {kForPathfinder, kWarn, "heights", [](A a) { return has_heights(a) && !a.map.rules().heeds_heights(); },
     "the heights change nothing without `max_climb`, `max_drop` or `climb_cost`; or `walk` or `max_slope`"},

    {kAnyQuestion, kRefuse, "unit_size",
     [](A a) { return a.map.footprint().unit_size > 1 && a.map.world().links().has_thin_walls(); },
     "`unit_size` does not support shut links between neighbours, as only one of its cells would heed them; make "
     "those walls cells"},
    {kAnyQuestion, kRefuse, "radius",
     [](A a) { return a.map.footprint().has_radius() && a.map.world().links().has_thin_walls(); },
     "`radius` does not support shut links between neighbours, as it keeps clear of cells alone; make those walls "
     "cells"},

    {kForRoute, kRefuse, "smooth", [](A a) { return a.route->smooth && unfit_for_segments(a) != 0; },
     "`smooth` does not support {}, as its segments cross one flat sheet; drop it",
     [](A a) { return features_in_words(unfit_for_segments(a)); }},
    {kForRoute, kRefuse, "smooth", [](A a) { return a.route->smooth && !a.map.rules().true_diagonals(); },
     "`smooth` does not support another `diagonal_cost`, as a segment has its true length; drop one of them"},
    {kForJudge, kRefuse, "escape", [](A a) { return a.route->escape; },
     "a route cannot be judged with `escape`, which has no optimum; judge it from the end of its way out"},
    {kAnyRoute, Code::kOverLimit, "any_order",
     [](A a) { return a.route->any_order && stops_of(*a.route) > kMostStops; },
     "the query is over the limit of 2,000 points to put in order; split it"},
    {kAnyRoute, Code::kOverLimit, "all_goals", [](A a) { return stops_of(*a.route) > kMostStops; },
     "the query is over the limit of 2,000 points to put in order; split it"},
    {kAnyRoute, Code::kOverLimit, "all_goals", [](A a) { return a.route->all_goals && cells_around_goals(a) > 1e6; },
     "`all_goals` is over the limit of 1,000,000 cells in the squares around its goals; lower `within`"},
    {kAnyRoute, kRefuse, "all_goals",
     [](A a) { return a.route->all_goals && shape_of(a).reach(a.route->within) > 0 && !a.map.world().goes_both_ways(); },
     "`all_goals` does not support `within` where some steps have no way back; name the cells to visit"},
    {kAnyRoute, kWarn, "any_order", [](A a) { return a.route->any_order && a.route->via.empty(); },
     "`any_order` changes nothing without `via`; for goals, there is `all_goals`"},
    {kAnyRoute, kWarn, "heading", is_free_heading<&Query::heading>, "`heading` changes nothing without `turn_cost`"},
    {kAnyRoute, kWarn, "heading", is_no_step<&Query::heading>, "no step goes {}, so `heading` costs every route a turn",
     missing_step<&Query::heading>},
    {kAnyRoute, kWarn, "goal_heading", is_free_heading<&Query::goal_heading>,
     "`goal_heading` changes nothing without `turn_cost`"},
    {kAnyRoute, kWarn, "goal_heading", is_no_step<&Query::goal_heading>,
     "no step goes {}, so `goal_heading` costs every route a turn", missing_step<&Query::goal_heading>},

    {kForRoute, kRefuse, "goal_costs", [](A a) { return a.route->all_goals && !a.route->goal_costs.empty(); },
     "`goal_costs` choose between goals, and `all_goals` visits them all; drop one of the two"},
    {kForRoute, kRefuse, "goal_costs",
     [](A a) { return a.route->any_order && a.route->via.size() > 1 && !a.route->goal_costs.empty(); },
     "`goal_costs` do not support `any_order`; give the via points in their order"},

    {kForRoute, kRefuse, "estimates", [](A a) { return !unfit_for_estimates(a).empty(); },
     "`estimates` do not support {}, as they are held against each cell's one cost to the goal; drop one of the two",
     unfit_for_estimates},
    {kForRoute, kRefuse, "estimates", has_two_heuristics,
     "`estimates` are a heuristic, and so is the solver's `heuristic`; drop one of the two"},

    {kForLine, kRefuse, "", [](A a) { return !unfit_for_lines(a).empty(); },
     "the shortest line does not support {}; use `algo=astar` with `smooth`", unfit_for_lines},
    {kForLine, kRefuse, "anchor", [](A a) { return a.route->escape && a.route->anchor == "corner"; },
     "`escape` leads from centre to centre; leave out `anchor=corner`"},
    {kForSteps, kRefuse, "anchor", [](A a) { return a.route->anchor == "corner"; },
     "`anchor=corner` is for a line, and steps go from centre to centre; use `algo=taut`"},
    {kForSight, kRefuse, "", [](A a) { return !unfit_for_sight(a).empty(); },
     "sight does not support {}, as it is judged among square walls in a plane; use a map without", unfit_for_sight},
    {kForSight, kWarn, "heights", has_heights, "only walls hide anything, and the heights were ignored"},
    {kAnyRoute, kRefuse, "in_sight", [](A a) { return a.route->in_sight && a.route->all_goals; },
     "`in_sight` does not support `all_goals`; ask for one goal at a time"},
    {kAnyRoute, kWarn, "in_sight", [](A a) { return a.route->in_sight && a.route->within == 0; },
     "`in_sight` changes nothing without `within`"},
    {kForSlices, kRefuse, "algo", [](A a) { return !is_left_to_sweeps(a.options); },
     "this solver cannot spread a route over many calls; use `algo=auto`"},
    {kForSlices, kRefuse, "turn_cost", [](A a) { return a.options.turn_cost > 0; },
     "a search in slices does not support `turn_cost`; ask for the route at once, with a `timeout`"},
    {kForSlices, kRefuse, "", [](A a) { return !unfit_for_slices(a).empty(); },
     "a search in slices does not support {}; drop it, or ask for the route at once", unfit_for_slices},

    {kForField, Code::kBadValue, "from",
     [](A a) { return !a.field->from.empty() && (!a.field->goals.empty() || a.field->within > 0); },
     "`from` counts costs outward, and `goal` and `within` toward a goal; give one or the other"},
    {kForField | kForMatrix, kWarn, "algo", [](A a) { return gives_lines(a.options.algo); },
     "these are the costs of steps, as only a route can be a line; ask for each route to have its length"},
    {kForField, kWarn, "turn_cost", [](A a) { return a.options.turn_cost > 0; },
     "`turn_cost` does not apply to a field and was ignored"},

    {kForAgents, kRefuse, "unit_size", [](A a) { return a.map.footprint().unit_size > 1; },
     "agents do not support `unit_size`, as each takes up one cell; use a coarser map"},
    {kForAgents, kRefuse, "radius", [](A a) { return a.map.footprint().has_radius() && a.team->starts.size() > 1; },
     "agents do not support `radius`, as they keep only one cell apart and would pass through each other; use a "
     "coarser map, on which an agent fits in a cell"},
    {kForAgents, kWarn, "", [](A a) { return !a.map.map().grid.uniform(); },
     "the terrain's costs were ignored, as every move takes one time step"},
    {kForAgents, kWarn, "", has_priced_links, "the links' costs were ignored, as every move takes one time step"},
    {kForAgents, kWarn, "turn_cost", [](A a) { return a.options.turn_cost > 0; },
     "`turn_cost` was ignored, as every move takes one time step"},
    {kForAgents, kWarn, "climb_cost", [](A a) { return a.options.climb_cost > 0; },
     "`climb_cost` was ignored, as every move takes one time step"},
    {kForAgents, kWarn, "", [](A a) { return a.map.rules().per_metre; },
     "`walk` and `cost_per` were ignored, as every move takes one time step"},
    {kForAgents, kWarn, "wall_margin", [](A a) { return a.options.wall_margin > 0; },
     "`wall_margin` was ignored, as every move takes one time step"},
});

}  // namespace

void check_conflicts(Question question, const Asked& asked, std::vector<Notice>& warnings) {
  for (const Conflict& conflict : kConflicts) {
    if ((conflict.questions & question) == 0 || !conflict.holds(asked)) continue;
    Notice notice{conflict.code, mark_options(conflict.words)};
    if (conflict.detail != nullptr) notice.pattern.replace(notice.pattern.find("{}"), 2, conflict.detail(asked));
    if (!conflict.option.empty()) notice.facts["option"] = conflict.option;
    if (conflict.code != kWarn) throw Error(std::move(notice));
    warnings.push_back(std::move(notice));
  }
}

}  // namespace gridpath
