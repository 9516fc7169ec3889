#pragma once

#include <array>
#include <string>

#include "grid/map_data.hpp"
#include "gridpath/gridpath.hpp"

namespace gridpath {

enum class MapKind : uint8_t { kRandom, kMaze, kRooms, kCaves, kTerrain };
inline constexpr std::array<std::string_view, 5> kMapKindNames{"random", "maze", "rooms", "caves", "terrain"};

struct Recipe {
  MapKind kind;
  int rows;
  int cols;
  uint64_t seed;
  /// The share of walls, for `kRandom`.
  double density;
  bool random_endpoints;
};

/// The start and the goal are joined under any movement rule. Only integers decide, so a recipe gives the same map on
/// every platform.
MapData generate_map(const Recipe& recipe);

/// A scenario file of connected pairs, with their lengths under MovingAI's rules.
std::string generate_scenario(const Map& shared, size_t queries, uint64_t seed);

}  // namespace gridpath
