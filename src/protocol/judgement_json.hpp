#pragma once

#include "protocol/query_line.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

/// Judges a line's path, and then the cost that the line claims for it.
Judgement judge_line(const Pathfinder& finder, const RouteToJudge& asked);

/// The members of its object; the caller opens and closes it.
void write_judgement(JsonWriter& json, const StatsContext& context, const Judgement& judgement);

}  // namespace gridpath
