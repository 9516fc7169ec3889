#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/frame.hpp"
#include "support/error.hpp"

namespace gridpath {

enum class Mark : uint8_t { kNone, kStart, kGoal };

struct Marks {
  std::optional<Cell> start;
  std::vector<Cell> goals;
  /// A second start is an error only for whoever needs the map's own start.
  std::optional<Error> second_start;

  void add(Mark mark, Cell cell, const Place& place, std::string_view other_remedy = "") {
    if (mark == Mark::kGoal) goals.push_back(cell);
    if (mark != Mark::kStart || second_start) return;
    if (!start) {
      start = cell;
      return;
    }
    second_start.emplace(place,
                         std::string("the map has two starts; keep one, or choose with --start").append(other_remedy));
  }
};

struct Map {
  Grid grid;
  Marks marks;
  Frame frame;
  std::vector<std::string> warnings;
  /// What else to try when the start or the goal turns out to be a wall.
  std::string blocked_hint;
  std::string name;
};

struct Symbol {
  double cost = kWall;
  Mark mark = Mark::kNone;
};

/// What characters mean, by code point.
using Legend = std::map<char32_t, Symbol>;

enum class Values : uint8_t { kWalls, kCosts };
inline constexpr std::array<std::string_view, 2> kValuesNames{"walls", "costs"};

struct ReadOptions {
  /// Empty to tell it from the name and the content.
  std::string format;
  Legend legend;
  std::optional<Values> values;
  /// Whether a matrix's first row is a header.
  std::optional<bool> header;
  std::string costs_file;
  /// Greys below this, out of 255, are walls.
  double threshold = 128;
  bool unknown_is_free = false;
  std::vector<std::string> wall_layers;
  /// The flags that were typed, so that one which the map's format ignores gets a warning.
  std::vector<std::string_view> typed_flags;
};

}  // namespace gridpath
