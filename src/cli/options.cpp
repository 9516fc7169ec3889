#include "cli/options.hpp"

#include <fmt/format.h>

#include "experiment/solver_spec.hpp"
#include "formats/map_formats.hpp"
#include "formats/symbols.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 2> kMovesNames{"4", "8"};
constexpr std::array<std::string_view, 2> kNoYes{"no", "yes"};
constexpr std::array<std::string_view, 2> kWallFree{"wall", "free"};

}  // namespace

FlagGroup brief(FlagGroup group) {
  group.brief = true;
  return group;
}

std::vector<Flag> only(const FlagGroup& group, std::initializer_list<std::string_view> names) {
  std::vector<Flag> flags = group.flags;
  std::erase_if(flags, [&](const Flag& flag) { return std::ranges::find(names, flag.name) == names.end(); });
  return flags;
}

FlagGroup point_flags() {
  return {"Points",
          {
              {"--start", "ROW,COL", "instead of the map's S; 0,0 is the top left"},
              {"--goal", "ROW,COL", "instead of the map's G; repeat it, and the cheapest to reach wins"},
              {"--coords", "KIND", "rc (default), xy, or world: metres in a ROS map, pixels in a Tiled map",
               names(kCoordsNames)},
          }};
}

FlagGroup routing_flags() {
  return {"Routing",
          {
              {"--via", "ROW,COL", "pass through this point; repeat it for several, in order"},
              {"--within", "N", "stop within this straight-line distance of a goal"},
              {"--nearest", "", "if the goal cannot be reached, go as near to it as possible"},
              {"--explain", "", "say why there is no route, or why it costs more than the optimum"},
              {"--radius", "R", "keep the route more than R from the centre of every wall"},
              {"--wall-margin", "D", "make cells up to D beyond the radius dearer, to keep clear of walls"},
              {"--turn-cost", "C", "add C for each change of direction"},
              {"--smooth", "", "add waypoints that run at any angle"},
              {"--max-expanded", "N", "stop after N expansions, with the best partial route"},
              {"--timeout", "MS", "stop after this many milliseconds, with the best partial route"},
          },
          true};
}

Question read_question(const Arguments& arguments) {
  return {.coords = arguments.choice<Coords>("--coords", kCoordsNames).value_or(Coords::kRowCol),
          .start = arguments.point("--start"),
          .goals = arguments.points("--goal"),
          .via = arguments.points("--via"),
          .within = arguments.amount("--within").value_or(0),
          .footprint = {arguments.amount("--radius").value_or(0), arguments.amount("--wall-margin").value_or(0)},
          .budget = {arguments.integer("--max-expanded", 0), arguments.amount("--timeout")},
          .nearest = arguments.has("--nearest"),
          .smooth = arguments.has("--smooth"),
          .explain = arguments.has("--explain")};
}

FlagGroup solver_flags() {
  return {"Solver",
          {
              {"--algo", "NAME", fmt::format("{}; default astar", list_in_words(solver_names(), "or")), solver_names()},
              {"--heuristic", "NAME", list_in_words(kHeuristicNames, "or"), names(kHeuristicNames)},
              {"--weight", "W", "above 1, a faster search for a route of at most W times the optimum"},
              {"--ties", "RULE", "among equal f: deep, the furthest along (default), or fifo, the first in",
               names(kTieNames)},
              {"--reopen", "", "expand a node again when a cheaper way to it is found"},
              {"--index", "FILE", "keep what the solver prepares in this file, for the next run"},
          }};
}

Tuning read_tuning(const Arguments& arguments) {
  Tuning tuning;
  for (const std::string_view flag : {"--heuristic", "--weight", "--ties"}) {
    if (const auto value = arguments.text(flag)) set_tuning(tuning, flag.substr(2), *value);
  }
  if (arguments.has("--reopen")) tuning.reopen = true;
  return tuning;
}

SolverChoice read_solver(const Arguments& arguments) {
  const auto specs = parse_solver_specs(arguments.text("--algo").value_or("astar"), read_tuning(arguments));
  if (specs.size() > 1) throw Error("--algo names several solvers; name one, or run 'gridpath compare'");
  return specs.front().choice;
}

FlagGroup movement_flags() {
  return {"Movement",
          {
              {"--moves", "N", "8 (default) or 4", names(kMovesNames)},
              {"--diagonal-cost", "X", "from 1 to 2; default the square root of 2"},
              {"--corners", "RULE", "a diagonal passes a wall: never (default), with one side open, or always",
               names(kCornerNames)},
          }};
}

Rules read_rules(const Arguments& arguments) {
  const Rules usual;
  return {arguments.choice<int>("--moves", kMovesNames) == 0 ? 4 : 8,
          arguments.number("--diagonal-cost", 1, 2).value_or(usual.diagonal_cost),
          arguments.choice<Corners>("--corners", kCornerNames).value_or(usual.corners),
          arguments.amount("--turn-cost").value_or(0)};
}

FlagGroup reading_flags() {
  return {"Reading maps",
          {
              {"--input-format", "NAME", list_in_words(format_names(), "or"), format_names()},
              {"--legend", "LIST", "what characters mean, such as '%=wall,P=start,~=5'"},
              {"--values", "KIND", "walls (0 floor, 1 wall, 2 start, 3 goal) or costs, for numbers and greys",
               names(kValuesNames)},
              {"--header", "yes|no", "whether the first row of a matrix is a header", names(kNoYes)},
              {"--costs", "FILE", "lay a matrix of costs over the map"},
              {"--threshold", "GREY", "darker pixels are walls: 0 to 255, or a fraction below 1; default 128"},
              {"--unknown", "wall|free", "what unknown space in a ROS map is; default wall", names(kWallFree)},
              {"--wall-layer", "NAME", "a Tiled layer whose tiles are walls; may be repeated"},
          },
          true};
}

ReadOptions read_reading(const Arguments& arguments) {
  ReadOptions options;
  if (const auto format = arguments.text("--input-format")) options.format = find_format(*format).name;
  for (const std::string& legend : arguments.all("--legend")) {
    for (const auto& [character, symbol] : parse_legend(legend)) options.legend.insert_or_assign(character, symbol);
  }
  options.values = arguments.choice<Values>("--values", kValuesNames);
  options.header = arguments.choice<bool>("--header", kNoYes);
  options.costs_file = arguments.text("--costs").value_or("");
  if (const auto grey = arguments.number("--threshold", 0, 255)) options.threshold = *grey < 1 ? *grey * 255 : *grey;
  options.unknown_is_free = arguments.choice<bool>("--unknown", kWallFree).value_or(false);
  const auto layers = arguments.all("--wall-layer");
  options.wall_layers.assign(layers.begin(), layers.end());
  for (const Flag& flag : reading_flags().flags) {
    if (arguments.has(flag.name)) options.typed_flags.emplace_back(flag.name);
  }
  return options;
}

Flag jobs_flag() {
  return {"--jobs", "N", "threads; 0 for every core; default 1, so that timings are clean", {}, "-j"};
}

std::optional<unsigned> read_jobs(const Arguments& arguments) {
  constexpr int kMostThreads = 1024;
  const auto jobs = arguments.integer("--jobs", 0, kMostThreads);
  return jobs == 0 ? available_cores() : std::optional<unsigned>(jobs);
}

}  // namespace gridpath
