#pragma once

#include <string>

#include "grid/map_data.hpp"
#include "grid/rules.hpp"
#include "gridpath/query.hpp"
#include "protocol/json_writer.hpp"

namespace gridpath {

inline constexpr int kStatsSchema = 1;

/// What every answer on one map shares.
struct StatsContext {
  /// `option_wording` is the front end's; cells are written in the coordinates.
  StatsContext(const MapData& map, const Coordinates& points, const Rules& moving, Wording option_wording = {});

  std::string map_name;
  /// In the map as it was read.
  size_t walls;
  Coordinates coordinates;
  Rules rules;
  bool has_metres;
  Wording wording;
  bool with_path = true;
  bool with_expanded_cells = true;
};

void write_warnings(JsonWriter& json, const StatsContext& context, std::span<const Notice> warnings);
void write_point(JsonWriter& json, const Coordinates& coordinates, Cell cell);
void write_points(JsonWriter& json, const Coordinates& coordinates, std::span<const Cell> cells);

/// The members that name the map; and those with the rules.
void write_map(JsonWriter& json, const StatsContext& context);
void write_setting(JsonWriter& json, const StatsContext& context);

/// The members of an answer's object; the caller opens and closes it. docs/json.md describes them.
void write_stats(JsonWriter& json, const StatsContext& context, const Answer& answer);

void write_sight(JsonWriter& json, const StatsContext& context, Cell from, const Sight& sight);

/// The largest radius that fits, in the user's unit: a round number just under the tightest clearance.
double largest_radius(const Coordinates& coordinates, double tightest_clearance);

}  // namespace gridpath
