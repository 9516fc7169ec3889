#include "cli/options.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "planning/inside.hpp"

namespace gridpath {
namespace {

std::vector<std::string_view> field_format_names() {
  std::vector<std::string_view> all;
  for (const FieldFormat& format : field_formats()) all.push_back(format.name);
  return all;
}

/// Nothing where a picture is all that is wanted.
std::optional<size_t> read_format(const Arguments& arguments) {
  constexpr size_t kArrows = 0;
  constexpr size_t kJson = 2;
  const auto format = arguments.choice<size_t>("--format", field_format_names());
  if (!arguments.has("--json")) return arguments.has("--picture") ? format : format.value_or(kArrows);
  if (format.value_or(kJson) != kJson) throw Error(Code::kBadValue, "--json and --format disagree; keep one");
  return kJson;
}

ExitStatus field(const Arguments& arguments) {
  const auto format = read_format(arguments);
  const std::string_view name = format ? field_formats()[*format].name : "";
  if ((name == "npy" || name == "tif") && is_terminal(Stream::kOutput))
    throw Error(Code::kBadValue, fmt::format("{0} is not text; send it to a file with '> field.{0}'", name));
  const std::vector<Setting> settings = read_settings(arguments, rows_of<FieldQuery>());
  const auto picture = open_picture(arguments, PictureFile::kField);

  const Workbench bench = Workbench::open(arguments, 1);
  const Map map = bench.finder.map();
  if (!arguments.has("--from")) bench.typed.require_goal(Inside::of(map));
  const auto query = bench.query_from<FieldQuery>(settings, {.goals = map.goals()});
  const auto [costs, snapshot] = with_progress("sweeping", [&] { return field_on_snapshot(bench.finder, query); });
  for (const Notice& warning : costs.warnings())
    (warning.code == Code::kBlocked ? note : warn)(warning.text(bench.context.wording));
  if (costs.reached() == 0) return kNotReached;
  const FieldReport report{costs, query, Inside::of(map), *snapshot.grid, bench.context, arguments.has("--which-goal")};
  if (format) field_formats()[*format].write(report, [](std::string_view text) { print(text); });
  warn_of(keep_crs(name, "-", report.map.frame));
  if (picture) warn_of(picture->save(draw_field({snapshot, {.terrain = query.terrain}, bench.context}, report)));
  return kDone;
}

}  // namespace

Command field_command() {
  FlagGroup what{"Costs", flags_for(rows_of<FieldQuery>())};
  what.flags.insert(what.flags.end(), {option_flag("wall_margin"), coords_flag()});
  const FlagGroup output{
      "Output",
      {
          {"--format", "NAME", "arrows (default), csv, json, npy, asc, tif (GeoTIFF) or cells (a JSON list)",
           field_format_names()},
          {"--which-goal", "", "in place of costs or arrows, the number of each cell's goal, from 0"},
          {"--json", "", "short for --format json"},
          {"--picture", "FILE", "a heat map as .png or .svg, in place of the arrows"},
      }};
  return {"field",
          "MAP",
          "give every cell its cost to the goal and its next step",
          {"gridpath field maps/pocket.txt", "gridpath field maps/swamp.txt --from 4,1 --max-cost 6 --format csv",
           "gridpath field maps/maze.txt --picture field.png"},
          {what, movement_flags(), output, world_flags(), reading_flags()},
          field};
}

}  // namespace gridpath
