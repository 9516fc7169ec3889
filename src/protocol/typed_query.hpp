#pragma once

#include <optional>
#include <vector>

#include "grid/map_data.hpp"
#include "gridpath/gridpath.hpp"
#include "protocol/settings.hpp"

namespace gridpath {

/// A query as it was typed, before there is a map to find its points on.
struct TypedQuery {
  Coords coords = Coords::kRowCol;
  std::vector<Setting> settings{};

  [[nodiscard]] std::span<const TypedPoint> points(std::string_view option) const;
  [[nodiscard]] bool names_an_end() const { return !points("start").empty() || !points("goal").empty(); }
  /// All but the points. Distances are in the unit of the coordinates.
  [[nodiscard]] Query without_points() const;

  [[nodiscard]] Coordinates coordinates(const MapData& map) const;

  /// The points given, else the map's marks. The start is 0,0 and the goals are empty where there are none.
  [[nodiscard]] Query on(const MapData& map) const;

  [[nodiscard]] bool has_start(const MapData& map) const {
    return !points("start").empty() || (map.marks.start && !map.marks.second_start);
  }

  /// Throws an error that says how to supply what is missing.
  void require_start(const MapData& map) const;
  void require_goal(const MapData& map) const;
};

/// The options with their distances turned from the unit of the coordinates into cells.
Options in_cells(Options options, const Coordinates& coordinates);

}  // namespace gridpath
