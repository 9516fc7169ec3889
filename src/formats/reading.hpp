#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grid/map_data.hpp"

namespace gridpath {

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
  /// The options that were given, so that one which the map's format ignores gets a warning.
  std::vector<std::string_view> given;
};

}  // namespace gridpath
