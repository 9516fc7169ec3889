#include "cli/options.hpp"
#include "cli/picture_file.hpp"
#include "cli/terminal.hpp"
#include "formats/map_formats.hpp"
#include "render/advice.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 3> kFieldFormats{"arrows", "csv", "json"};
constexpr std::array kWriters{write_field_arrows, write_field_csv, write_field_json};

/// Nothing where a picture is all that is wanted.
std::optional<size_t> read_format(const Arguments& arguments) {
  constexpr size_t kArrows = 0;
  constexpr size_t kJson = 2;
  const auto format = arguments.choice<size_t>("--format", kFieldFormats);
  if (!arguments.has("--json")) return arguments.has("--picture") ? format : format.value_or(kArrows);
  if (format.value_or(kJson) != kJson) throw Error("--json and --format disagree; keep one");
  return kJson;
}

ExitStatus field(const Arguments& arguments) {
  const auto format = read_format(arguments);
  const auto from = arguments.point("--from");
  Question question = read_question(arguments);
  if (from && (!question.goals.empty() || question.within > 0)) {
    throw Error("--from counts costs outward, and --goal and --within toward a goal; give one or the other");
  }
  const double max_cost = arguments.amount("--max-cost").value_or(INFINITY);
  const Rules rules = read_rules(arguments);
  PictureFile picture(arguments, false);

  const Map map = load_map(arguments.operands().front(), read_reading(arguments));
  const StatsContext context{map, question.coordinates(map), rules};
  if (!from) question.require_goal(map);
  const Query query =
      from ? Query{.goals = {context.coordinates.to_cell(*from, "--from")}} : question.request(map).query;
  const Footprint footprint = question.footprint_in_cells(context.coordinates);
  const auto fitted = footprint.matters() ? std::optional(apply_footprint(map.grid, footprint)) : std::nullopt;
  const Grid& grid = fitted ? *fitted : map.grid;
  std::ranges::for_each(map.warnings, warn);

  std::vector<Cell> roots;
  GoalSet(query).for_each_open_cell(grid, [&](Cell cell) { roots.push_back(cell); });
  if (roots.empty()) {
    note(blocked_in_words(context, grid, from ? "--from point" : "goal", query.goals.front()));
    return kNotReached;
  }
  const Stopwatch clock;
  const CostField costs(grid, rules, roots, from ? Flow::kForward : Flow::kBackward, max_cost);
  const FieldReport report{costs, context, query.goals, from.has_value(), clock.microseconds()};
  if (picture) picture.save(draw_field(report));
  if (format) kWriters[*format](report, [](std::string_view text) { print(text); });
  return kDone;
}

}  // namespace

Command field_command() {
  const FlagGroup what{"Costs",
                       {
                           {"--goal", "ROW,COL", "instead of the map's G; may be repeated"},
                           {"--from", "ROW,COL", "the costs outward from this cell, instead of to a goal"},
                           {"--max-cost", "C", "leave out cells that cost more: with --from, a unit's movement range"},
                       }};
  FlagGroup more{"Size and units", only(routing_flags(), {"--within", "--radius", "--wall-margin"})};
  more.flags.push_back(only(point_flags(), {"--coords"}).front());
  const FlagGroup output{"Output",
                         {
                             {"--format", "NAME", "arrows (default), csv or json", names(kFieldFormats)},
                             {"--json", "", "short for --format json"},
                             {"--picture", "FILE", "a heat map as .png or .svg, in place of the arrows"},
                         }};
  return {"field",
          "MAP",
          "give every cell its cost to the goal and its next step",
          {"gridpath field maps/pocket.txt", "gridpath field maps/swamp.txt --from 4,1 --max-cost 6 --format csv",
           "gridpath field maps/maze.txt --picture field.png"},
          {what, more, movement_flags(), output, reading_flags()},
          field};
}

}  // namespace gridpath
