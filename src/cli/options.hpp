#pragma once

// The flags that several commands share. Those that are options of the library come from its tables.

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "formats/reading.hpp"
#include "protocol/typed_query.hpp"

namespace gridpath {

/// By its name in `Options`, and in `Query`.
Flag option_flag(std::string_view name);
Flag query_flag(std::string_view name);

template <class AnyQuery>
std::vector<const Option*> rows_of() {
  std::vector<const Option*> rows;
  for (const Option& row : query_options<AnyQuery>()) rows.push_back(&row);
  return rows;
}

std::vector<Flag> flags_for(std::span<const Option* const> rows, std::initializer_list<std::string_view> left_out = {});
/// Those that were given.
std::vector<Setting> read_settings(const Arguments& arguments, std::span<const Option* const> rows);

FlagGroup brief(FlagGroup group);

/// Those of a group's flags that have these names.
std::vector<Flag> only(const FlagGroup& group, std::initializer_list<std::string_view> names);

Flag coords_flag();
FlagGroup point_flags();
FlagGroup routing_flags();
TypedQuery read_query(const Arguments& arguments);

FlagGroup solver_flags();
FlagGroup tuning_flags();
FlagGroup movement_flags();
Flag route_format_flag();
bool wants_geojson(const Arguments& arguments);
Flag jobs_flag();
/// All but `algo`, which each command reads in its own way. Distances are in the unit of the coordinates.
Options read_options(const Arguments& arguments);
/// One thread, unless `--jobs` says otherwise.
unsigned read_workers(const Arguments& arguments);

FlagGroup reading_flags();
/// What a map has besides walls and costs, and, if `with_rules`, how a route heeds that.
FlagGroup world_flags(bool with_rules = true);
ReadOptions read_reading(const Arguments& arguments);

Flag map_format_flag(std::string_view where_not_given);

}  // namespace gridpath
