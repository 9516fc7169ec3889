#pragma once

#include <string>

#include "experiment/summary.hpp"
#include "render/scene.hpp"

namespace gridpath {

/// Throws if a browser could not hold a replay of this map.
void check_replay_size(const Grid& grid);

/// A page that plays the searches back. Their traces are detailed.
std::string replay_page(const Scene& scene);

std::string report_page(const Summary& summary);

/// A file of render/pages/, which the build embeds.
std::string_view page_asset(std::string_view name);

}  // namespace gridpath
