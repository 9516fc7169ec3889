#pragma once

#include "formats/guesses.hpp"
#include "formats/reading.hpp"
#include "formats/source.hpp"

namespace gridpath {

/// Lays the files of `options.layer_files` over the map. A wall in any is a wall, and the dearest of their costs
/// counts.
void lay_costs(MapData& map, const ReadOptions& options);

inline constexpr size_t kMostZones = 10'000;
/// The map's cells that lie under each value of a raster.
using Zones = std::map<double, std::vector<Cell>>;
Zones read_zones(Source source, const MapData& map, Warnings& warnings);

}  // namespace gridpath
