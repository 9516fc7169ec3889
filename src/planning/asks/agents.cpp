#include <unordered_map>

#include "agents/agents.hpp"
#include "planning/asks/asks.hpp"
#include "planning/asks/team_ground.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"
#include "planning/query_options.hpp"

namespace gridpath {
namespace {

void check_ends(std::span<const Cell> cells, std::string_view end, std::string_view noun, const FittedMap& map) {
  std::unordered_map<uint32_t, size_t> owners;
  for (size_t agent = 0; agent < cells.size(); ++agent) try {
      const Cell cell = cells[agent];
      const bool is_on_map = map.grid().contains(cell);
      if (!is_on_map || !map.grid().open(cell)) {
        const std::string point = fmt::format("{} of {} {} at", end, noun, agent);
        require_on_map(cell, map.grid().rows(), map.grid().cols(), point);
        throw Error(map.blocked(point, cell));
      }
      const auto [owner, is_first] = owners.emplace(bits_of(cell), agent);
      if (is_first) continue;
      throw Error(Code::kBadValue, fmt::format("{}s {} and {} have the same {}, the cell {}; give each its own", noun,
                                               owner->second, agent, end, mention(cell)));
    } catch (const Error& error) {
      Notice notice = error.notice();
      notice.facts["agent"] = std::to_string(agent);
      notice.facts["point"] = end;
      throw Error(notice);
    }
}

void check_team(const AgentsQuery& query, const FittedMap& map) {
  for (const OptionRow<AgentsQuery>& row : query_options<AgentsQuery>()) row.validate(query);
  if (query.starts.size() != query.goals.size()) {
    throw Error(Code::kBadValue,
                fmt::format("the team has {} and {}; give one of each for every agent",
                            counted(query.starts.size(), "start"), counted(query.goals.size(), "goal")));
  }
  if (query.starts.empty())
    throw Error(Code::kMissingPoint, "there are no agents; give at least one a start and a goal", {{"point", "start"}});
  check_agent_count(query.starts.size());
  const size_t open = map.grid().open_cells();
  if (open > size_t{1} << 24)
    throw Error(Code::kOverLimit, "the map is over the agents' limit of 2^24 open cells; use a coarser one");
  if (const size_t most = (size_t{1} << 31) / std::max<size_t>(open, 1); query.starts.size() > most) {
    throw Error(Code::kOverLimit, fmt::format("the agents' tables of distances would be over the limit of 4 GB; plan "
                                              "for at most {} on this map, or use a coarser one",
                                              most));
  }
}

}  // namespace

TeamGround::TeamGround(Engines& engines, const AgentsQuery& query, std::string_view noun) {
  const LockedEngine engine(engines, query);
  const FittedMap& fitted = engine->map();
  engine.add_warnings(warnings);
  check_team(query, fitted);
  check_conflicts(kForAgents, {engines.options(), fitted, nullptr, nullptr, &query}, warnings);
  check_ends(query.starts, "start", noun, fitted);
  check_ends(query.goals, "goal", noun, fitted);

  map = fitted.share_map();
  grid = fitted.share_grid();
  keeps_clear = fitted.footprint().has_radius();
  Rules rules = engines.rules();
  rules.moves = 4;
  world = std::make_unique<World>(*grid, fitted.world().topography(), map->links, rules);
}

AgentsPlan ask_agents(Engines& engines, const AgentsQuery& query, const AgentsProgress& progress) {
  const auto [warnings, map, grid, keeps_clear, world] = TeamGround(engines, query, "agent");
  AgentsPlan plan = agents::plan(*world, query, engines.threads(), progress);
  for (Notice& warning : plan.warnings) {
    if (keeps_clear && warning.facts.contains("agent"))
      warning.pattern += phrase(", or see whether a smaller `radius` fits");
  }
  plan.warnings.insert(plan.warnings.begin(), warnings.begin(), warnings.end());
  return plan;
}

}  // namespace gridpath
