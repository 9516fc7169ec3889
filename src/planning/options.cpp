#include "planning/options.hpp"

#include "planning/query_options.hpp"
#include "solvers/solver_spec.hpp"
#include "support/system.hpp"

namespace gridpath {
namespace {

void check_algo(std::string_view /*name*/, std::string_view text) {
  if (parse_solver_specs(text, {}).size() == 1) return;
  throw Error(Code::kBadValue, phrase("`algo` names several solvers; name one, or run 'gridpath compare'"),
              {{"option", "algo"}});
}

void check_tuning(std::string_view name, std::string_view text) {
  Tuning scratch;
  set_tuning(scratch, name, text);
}

void check_diagonal(std::string_view name, std::string_view text) { read_number(name, text, 1, 2); }

void check_climb_cost(std::string_view name, std::string_view text) { read_number(name, text, 0, kMaxHeight); }

void check_jobs(std::string_view name, std::string_view text) { read_integer(name, text, 0, kMostThreads); }

/// Those that are not as they would be by default.
template <class Owner>
void add_unusual(const OptionTable<Owner>& table, const Owner& owner, std::vector<std::string>& words) {
  constexpr auto kLeftOut =
      std::to_array<std::string_view>({"algo", "heuristic", "weight", "ties", "order", "reopen", "moves", "index",
                                       "jobs", "expected_queries", "keep_expanded", "trace", "explain"});
  for (const OptionRow<Owner>& row : table) {
    const std::vector<std::string> texts = row.texts(owner);
    if (texts.empty() || !row.is_given(owner) || std::ranges::count(kLeftOut, row.name) > 0) continue;
    std::string& name = words.emplace_back(row.name);
    std::ranges::replace(name, '_', ' ');
    const std::optional<double> number = parse_number(texts.front());
    if (number) name += fmt::format(" {:.9g}", *number);
    for (size_t at = 0; !number && !row.value.empty() && at < texts.size(); ++at) name += " " + texts[at];
  }
}

}  // namespace

void check_unit_size(std::string_view name, std::string_view text) { read_integer(name, text, 1, kMaxUnitSize); }

const OptionTable<Options>& option_table() {
  constexpr std::array<std::string_view, 3> kMoves{"4", "8", "16"};
  constexpr std::array<std::string_view, 2> kUnits{"cell", "metre"};
  constexpr std::array<std::string_view, 1> kWalks{"tobler"};
  constexpr std::array<std::string_view, 2> kStepCosts{"entered", "mean"};
  static const OptionTable<Options> kTable{
      {"algo", &Options::algo, "NAME", list_in_words(solver_names(), "or"), solver_names(), check_algo},
      {"heuristic", &Options::heuristic, "NAME", list_in_words(kHeuristicNames, "or"), kHeuristicNames, check_tuning},
      {"weight",
       &Options::weight,
       "W",
       "above 1, a faster search for a route of at most W times the optimum",
       {},
       check_tuning},
      {"ties", &Options::ties, "RULE",
       "among equal f: deep, the least h (astar's default); fifo (the others'); lifo; or cell, row by row", kTieNames,
       check_tuning},
      {"reopen", &Options::reopen, "", "expand a node again when a cheaper way to it is found"},
      {"moves", &Options::moves, "N", "8 (default), 4, or 16 with the knight's moves", kMoves},
      {"diagonal_cost", &Options::diagonal_cost, "X", "from 1 to 2; default the square root of 2", {}, check_diagonal},
      {"corners", &Options::corners, "RULE", "a diagonal passes a wall: never (default), with one side open, or always",
       kCornerNames},
      {"turn_cost", &Options::turn_cost, "C", "add C for each change of direction", {}, check_amount},
      {"radius", &Options::radius, "R", "keep the route more than R from the centre of every wall", {}, check_amount},
      {"wall_margin",
       &Options::wall_margin,
       "D",
       "make cells up to D beyond the radius dearer, to keep clear of walls",
       {},
       check_amount},
      {"index", &Options::index, "FILE", "keep what the solver prepares in this file, for the next run"},
      {"jobs", &Options::jobs, "N", "threads; 0 for every core", {}, check_jobs},
      {"expected_queries",
       &Options::expected_queries,
       "N",
       "how many queries will come, so that auto can prepare sooner",
       {},
       check_count},
      {"step_cost", &Options::step_cost, "RULE",
       "a step pays for the cell entered (default), or the mean of its two cells", kStepCosts},
      {"unit_size",
       &Options::unit_size,
       "N",
       "the unit covers N by N cells, and a point is its top left one",
       {},
       check_unit_size},
      {"max_climb", &Options::max_climb, "H", "no step rises by more than this height", {}, check_amount},
      {"max_drop", &Options::max_drop, "H", "no step falls by more than this height", {}, check_amount},
      {"climb_cost", &Options::climb_cost, "C", "add C for each unit of height risen", {}, check_climb_cost},
      {"order",
       &Options::order,
       "DIRS",
       "in which neighbours are tried; default n,e,s,w,ne,se,sw,nw",
       {},
       check_tuning},
      {"cost_per", &Options::cost_per, "UNIT", "a cell's cost is for the cell (default), or for each metre", kUnits},
      {"walk", &Options::walk, "NAME",
       "tobler: costs are the seconds of a walk over the heights, times the cell's cost", kWalks},
      {"max_slope", &Options::max_slope, "S", "no step is steeper, up or down, as rise over run", {}, check_amount},
  };
  return kTable;
}

const Options& validated(const Options& options) {
  for (const OptionRow<Options>& row : option_table()) row.validate(options);
  return options;
}

std::vector<std::string> settings_in_words(const Options& options, const Query& query, bool on_hexagons) {
  std::vector<std::string> words{fmt::format("{} moves", on_hexagons ? 6 : options.moves)};
  add_unusual(option_table(), options, words);
  add_unusual(query_options<Query>(), query, words);
  return words;
}

Rules rules_of(const Options& options) {
  const size_t corners = options.corners.empty() ? 0 : choose("corner rule", options.corners, kCornerNames);
  return {options.moves,
          options.diagonal_cost,
          static_cast<Corners>(corners),
          options.turn_cost,
          options.step_cost == "mean",
          options.max_climb.value_or(HUGE_VAL),
          options.max_drop.value_or(HUGE_VAL),
          options.climb_cost,
          options.cost_per == "metre" || !options.walk.empty(),
          !options.walk.empty(),
          options.max_slope.value_or(HUGE_VAL)};
}

Footprint footprint_of(const Options& options, const Geometry& geometry) {
  return {options.radius, options.wall_margin, options.unit_size, geometry.least_gap()};
}

Tuning tuning_of(const Options& options) {
  Tuning tuning{.weight = options.weight};
  if (!options.heuristic.empty()) set_tuning(tuning, "heuristic", options.heuristic);
  if (!options.ties.empty()) set_tuning(tuning, "ties", options.ties);
  if (!options.order.empty()) set_tuning(tuning, "order", options.order);
  if (options.reopen) tuning.reopen = true;
  return tuning;
}

SolverChoice solver_of(const Options& options, std::vector<Notice>& warnings) {
  const Tuning given = tuning_of(options);
  const SolverChoice choice =
      parse_solver_specs(options.algo.empty() ? Options().algo : options.algo, given).front().choice;
  const auto warn_if_overruled = [&](std::string_view option, auto setting) {
    if (given.*setting && given.*setting != choice.tuning.*setting)
      warnings.push_back(ignored(option, phrase("`algo={}` sets its own", options.algo)));
  };
  warn_if_overruled("heuristic", &Tuning::heuristic);
  warn_if_overruled("weight", &Tuning::weight);
  warn_if_overruled("ties", &Tuning::ties);
  warn_if_overruled("reopen", &Tuning::reopen);
  warn_if_overruled("order", &Tuning::order);
  return choice;
}

unsigned threads_of(const Options& options) { return options.jobs == 0 ? available_cores() : options.jobs; }

}  // namespace gridpath
