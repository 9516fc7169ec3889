#include "cli/options.hpp"

#include "cli/wording.hpp"
#include "formats/heights.hpp"
#include "formats/load_options.hpp"
#include "formats/map_formats.hpp"
#include "planning/options.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 6> kWorldOptions{"link", "wrap", "hex", "heights", "transform", "crs"};

Flag flag_for(const Option& row) {
  // The flag is the pathfinder's, so that it prepares for this unit.
  if (row.is(Option::kOverride)) return option_flag(row.name);
  return {flag_of(row.name), row.value, row.help, row.value.empty() ? std::vector<std::string_view>() : row.choices, "",
          row.is_list()};
}

/// Checks the value, as far as that can be done without a map.
Setting read_setting(const Arguments& arguments, const Option& row) {
  const std::string flag = flag_of(row.name);
  Setting setting{row.name};
  if (!arguments.has(flag)) return setting;
  if (row.type == Option::kPoint) {
    setting.points = {*arguments.point(flag)};
  } else if (row.type == Option::kPoints) {
    setting.points = arguments.points(flag);
  } else if (row.is(Option::kByCell)) {
    setting.by_cell = std::bind_front(read_cell_numbers, *arguments.text(flag));
  } else if (row.is_list()) {
    setting.texts.assign(arguments.all(flag).begin(), arguments.all(flag).end());
  } else {
    setting.texts = {row.value.empty() ? "yes" : *arguments.text(flag)};
  }
  for (const std::string& text : setting.texts) row.check_text(spelled_as_in(row.choices, text));
  return setting;
}

template <class Owner>
void read_row(const Arguments& arguments, const OptionRow<Owner>& row, Owner& owner) {
  for (const std::string& text : read_setting(arguments, row).texts) row.set(owner, text);
}

}  // namespace

Flag option_flag(std::string_view name) { return flag_for(find_option(option_table(), name)); }

Flag query_flag(std::string_view name) { return flag_for(find_option(query_options<Query>(), name)); }

std::vector<Flag> flags_for(std::span<const Option* const> rows, std::initializer_list<std::string_view> left_out) {
  std::vector<Flag> flags;
  for (const Option* const row : rows) {
    if (std::ranges::count(left_out, row->name) == 0) flags.push_back(flag_for(*row));
  }
  return flags;
}

std::vector<Setting> read_settings(const Arguments& arguments, std::span<const Option* const> rows) {
  std::vector<Setting> settings;
  for (const Option* const row : rows) {
    if (arguments.has(flag_of(row->name)) && !row->is(Option::kOverride))
      settings.push_back(read_setting(arguments, *row));
  }
  return settings;
}

FlagGroup brief(FlagGroup group) {
  group.brief = true;
  return group;
}

std::vector<Flag> only(const FlagGroup& group, std::initializer_list<std::string_view> names) {
  std::vector<Flag> flags = group.flags;
  std::erase_if(flags, [&](const Flag& flag) { return std::ranges::find(names, flag.name) == names.end(); });
  return flags;
}

Flag coords_flag() {
  return {"--coords", "KIND", "rc (default), xy, or world: the file's own metres or pixels", names(kCoordsNames)};
}

FlagGroup point_flags() { return {"Points", {query_flag("start"), query_flag("goal"), coords_flag()}}; }

FlagGroup routing_flags() {
  FlagGroup group{"Routing", flags_for(rows_of<Query>(), {"start", "goal", "trace"}), true};
  group.flags.insert(group.flags.end(), {option_flag("wall_margin"), option_flag("turn_cost")});
  return group;
}

TypedQuery read_query(const Arguments& arguments) {
  return {arguments.choice<Coords>("--coords", kCoordsNames).value_or(Coords::kRowCol),
          read_settings(arguments, rows_of<Query>())};
}

FlagGroup solver_flags() {
  FlagGroup group{"Solver"};
  for (const char* name : {"algo", "heuristic", "weight"}) group.flags.push_back(option_flag(name));
  group.flags.front().help += "; also ucs and iddfs; default astar";
  return group;
}

FlagGroup tuning_flags() {
  return {"Searching", {option_flag("ties"), option_flag("order"), option_flag("reopen"), option_flag("index")}, true};
}

FlagGroup movement_flags() {
  return {"Movement", {option_flag("moves"), option_flag("diagonal_cost"), option_flag("corners")}};
}

Flag route_format_flag() {
  return {
      "--format", "NAME", "json (default), or geojson: lines in the map's coordinates, for a GIS", {"json", "geojson"}};
}

bool wants_geojson(const Arguments& arguments) {
  if (arguments.choice<size_t>("--format", route_format_flag().choices) != 1) return false;
  if (arguments.has("--json")) throw Error(Code::kBadValue, "--json and --format disagree; keep one");
  return true;
}

Flag jobs_flag() {
  Flag flag = option_flag("jobs");
  flag.help += "; default 1, so that timings are clean";
  flag.short_name = "-j";
  return flag;
}

Options read_options(const Arguments& arguments) {
  Options options;
  for (const OptionRow<Options>& row : option_table()) {
    if (row.name != "algo") read_row(arguments, row, options);
  }
  return options;
}

unsigned read_workers(const Arguments& arguments) {
  return arguments.has("--jobs") ? threads_of(read_options(arguments)) : 1;
}

FlagGroup reading_flags() {
  FlagGroup group{"Reading maps", {}, true};
  for (const OptionRow<LoadOptions>& row : load_option_table()) {
    if (std::ranges::count(kWorldOptions, row.name) == 0) group.flags.push_back(flag_for(row));
  }
  return group;
}

FlagGroup world_flags(bool with_rules) {
  FlagGroup group{"Worlds", {}, with_rules};
  for (const std::string_view name : kWorldOptions)
    group.flags.push_back(flag_for(find_option(load_option_table(), name)));
  if (!with_rules) return group;
  for (const char* name : {"max_climb", "max_drop", "climb_cost", "step_cost", "cost_per", "walk", "max_slope"})
    group.flags.push_back(option_flag(name));
  return group;
}

ReadOptions read_reading(const Arguments& arguments) {
  LoadOptions options;
  for (const OptionRow<LoadOptions>& row : load_option_table()) read_row(arguments, row, options);
  ReadOptions reading = reading_of(options);
  reading.coords = arguments.choice<Coords>("--coords", kCoordsNames).value_or(Coords::kRowCol);
  return reading;
}

Flag map_format_flag(std::string_view where_not_given) {
  return {"--format", "NAME",
          fmt::format("{}; default {}", list_in_words(writable_format_names(), "or"), where_not_given),
          writable_format_names()};
}

}  // namespace gridpath
