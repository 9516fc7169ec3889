#pragma once

#include <optional>
#include <vector>

#include "formats/map.hpp"
#include "grid/clearance.hpp"
#include "planning/answer.hpp"

namespace gridpath {

/// A request as the user put it, before there is a map to find its points on.
struct Question {
  Coords coords = Coords::kRowCol;
  std::optional<Point> start;
  std::vector<Point> goals;
  std::vector<Point> via;
  /// Distances are in the unit of the coordinates.
  double within = 0;
  Footprint footprint;
  Budget budget;
  bool nearest = false;
  bool smooth = false;
  bool explain = false;

  [[nodiscard]] Coordinates coordinates(const Map& map) const;
  [[nodiscard]] Footprint footprint_in_cells(const Coordinates& coordinates) const;

  /// The points given, else the map's marks. The start is 0,0 and the goals are empty where there are none.
  [[nodiscard]] Request request(const Map& map) const;

  [[nodiscard]] bool has_start(const Map& map) const { return start || (map.marks.start && !map.marks.second_start); }

  /// Throws an error that says how to supply what is missing.
  void require_start(const Map& map) const;
  void require_goal(const Map& map) const;
};

}  // namespace gridpath
