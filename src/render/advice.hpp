#pragma once

#include <string>
#include <vector>

#include "protocol/stats_json.hpp"

namespace gridpath {

/// Sentences on a goal that was not reached, and on what `--explain` found. None for a plain route.
std::vector<std::string> outcome_in_words(const StatsContext& context, const Query& query, const Answer& answer);

/// What a route that was found is sure to be, and why. `doubt` is the trace's.
std::string guarantee_in_words(const Answer& answer, const std::optional<Notice>& doubt, const MapData& map,
                               const Wording& wording);

}  // namespace gridpath
