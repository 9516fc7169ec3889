#pragma once

#include "grid/map_data.hpp"

namespace gridpath {

/// Gives a map the `transform` and the `crs` of a layout, where it has them, and measures its cells on the ground.
void place(MapData& map, const Layout& layout = {});

}  // namespace gridpath
