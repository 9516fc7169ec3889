#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "grid/frame.hpp"
#include "grid/world.hpp"
#include "support/error.hpp"

namespace gridpath {

enum class Mark : uint8_t { kNone, kStart, kGoal };

struct Marks {
  std::optional<Cell> start;
  std::vector<Cell> goals;
  /// A second start is an error only for whoever needs the map's own start.
  std::optional<Notice> second_start;

  void add(Mark mark, Cell cell, const Place& place) {
    if (mark == Mark::kGoal) goals.push_back(cell);
    if (mark != Mark::kStart || second_start) return;
    if (!start) {
      start = cell;
      return;
    }
    second_start =
        placed(Notice{Code::kAmbiguousMap, phrase("the map has two starts; keep one, or choose with `start`")}, place);
  }
};

/// What a `Map` holds.
struct MapData {
  [[nodiscard]] const Geometry& geometry() const { return topography.geometry; }
  [[nodiscard]] Coordinates coordinates(Coords coords = Coords::kRowCol) const { return {geometry(), frame, coords}; }
  [[nodiscard]] World world(const Rules& rules) const { return {grid, topography, links, rules}; }
  [[nodiscard]] bool lacks_height(Cell cell) const {
    return topography.heights && std::isnan((*topography.heights)[grid.index(cell)]);
  }
  [[nodiscard]] MapData copy() const {
    return {grid.copy(), marks, frame, warnings, blocked_hint, name, topography, links};
  }

  Grid grid;
  Marks marks;
  Frame frame;
  std::vector<Notice> warnings;
  /// What else to try when the start or the goal turns out to be a wall.
  std::string blocked_hint;
  std::string name;
  Topography topography{Geometry(grid)};
  Links links{};
  /// Whether it came as an array with nothing to say what its numbers mean. A copy has been edited or added to.
  bool is_bare_array = false;
  /// Whether its file has a palette, so that its numbers are only names.
  bool has_classes = false;
};

}  // namespace gridpath
