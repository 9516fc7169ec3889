#pragma once

#include <string>
#include <vector>

#include "render/stats_json.hpp"

namespace gridpath {

/// Says that the start or the goal cannot be stood on, and where else to try. `fitted` has the footprint applied.
std::string blocked_in_words(const StatsContext& context, const Grid& fitted, std::string_view what, Cell cell);

/// Sentences on a goal that was not reached, and on what `--explain` found. None for a plain route.
std::vector<std::string> outcome_in_words(const StatsContext& context, const Query& query, const Answer& answer);

}  // namespace gridpath
