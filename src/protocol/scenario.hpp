#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grid/grid.hpp"
#include "gridpath/notice.hpp"

namespace gridpath {

/// Published lengths are rounded, some to two decimals.
inline constexpr double kPublishedTolerance = 0.01;

/// One query of a MovingAI scenario file.
struct ScenarioRow {
  int64_t bucket;
  std::string_view map;
  Cell start;
  Cell goal;
  /// Nothing where there is no route, which the files write as length 0 or -1.
  std::optional<double> length;
};

/// Whether a file with this first line is a scenario, and not JSON Lines.
bool starts_scenario(std::string_view line);
bool is_scenario_header(std::string_view line);

/// The map that a row names, if the line is a row.
std::optional<std::string_view> scenario_map_name(std::string_view line);

/// Whether a row's length is above 0.
bool gives_length(std::string_view line);
Notice placeholder_lengths(std::string_view file);

/// Throws if the row is broken, or is not for a map of this size.
ScenarioRow parse_scenario_row(std::string_view line, const Grid& grid);

inline constexpr std::string_view kScenarioHeader = "version 1\n";
std::string write_scenario_row(const ScenarioRow& row, const Grid& grid);

}  // namespace gridpath
