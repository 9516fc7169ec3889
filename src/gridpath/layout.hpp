#pragma once

// What a map can have besides walls and costs. docs/worlds.md is the manual.

#include <limits>
#include <string>
#include <vector>

#include "gridpath/cell.hpp"

namespace gridpath {

/// The cost of a link that cannot be taken. One that costs 0 is free.
inline constexpr double kShut = std::numeric_limits<double>::infinity();

/// One more step: stairs, a door, a portal.
struct Link {
  Cell from{0, 0};
  Cell to{0, 0};
  /// All that the step costs: 0 or more, or `kShut`.
  double cost = 1;
  bool both = false;

  friend bool operator==(const Link&, const Link&) = default;
};

/// No step into or out of the cell has a part against the direction.
struct OneWay {
  Cell cell{0, 0};
  /// "up", "right", "down" or "left".
  std::string direction{};
};

struct Layout {
  /// Cuts the rows into this many floors, which only links join. Cells go on counting rows through all of them.
  int floors = 1;
  /// "odd-r", "even-r", "odd-q" or "even-q".
  std::string hex{};
  /// "rows", "cols" or "both".
  std::string wrap{};
  std::vector<Link> links{};
  std::vector<OneWay> one_way{};
  /// One for each cell, row by row. NaN makes a wall.
  std::vector<double> heights{};
  /// Places the map as rasterio does: x = a * col + b * row + c and y = d * col + e * row + f, at a cell's corner.
  std::vector<double> transform{};
  /// Such as "EPSG:4326", or WKT.
  std::string crs{};
};

}  // namespace gridpath
