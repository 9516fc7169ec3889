#pragma once

#include "gridpath/agents.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

/// The members of a plan's object; the caller opens and closes it. docs/agents.md describes them. `ids` are those of a
/// `Team`.
void write_plan(JsonWriter& json, const StatsContext& context, const AgentsQuery& query, const AgentsPlan& plan,
                std::span<const std::string> ids = {});

/// As mapf-visualizer reads a plan: a line for each time.
void write_for_visualizer(const AgentsPlan& plan, const std::function<void(std::string_view)>& put);

}  // namespace gridpath
