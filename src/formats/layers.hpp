#pragma once

#include "formats/reading.hpp"

namespace gridpath {

/// Lays the files of `options.layer_files` over the map. A wall in any is a wall, and the dearest of their costs
/// counts.
void lay_costs(MapData& map, const ReadOptions& options);

}  // namespace gridpath
