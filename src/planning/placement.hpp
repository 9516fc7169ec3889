#pragma once

#include "grid/map_data.hpp"

namespace gridpath {

/// Gives a map the `transform` and the `crs` of a layout, where it has them, and measures its cells on the ground.
void place(MapData& map, const Layout& layout = {});

/// If a map fits on the globe, and its cells are a whole number of seconds that no one would choose in metres. Throws
/// if they are only fine, and lie away from 0,0.
bool seems_in_degrees(const Frame::World& world, const Grid& grid, double finest_in_metres);

/// Where something has named one.
void set_height_unit(MapData& map, std::optional<double> metres);

}  // namespace gridpath
