#pragma once

// The kinds of question. Each checks its query, and answers it on the engine of its unit.

#include "planning/engine/engines.hpp"
#include "planning/route/stages.hpp"

namespace gridpath {

/// Whoever sets a timeout has no time to wait for more preparation than there must be.
inline Need need_of(const Query& query) { return query.timeout ? Need::kSolver : Need::kBestSolver; }

/// Throws what `ask_route` would, or else adds the warnings that the query itself earns.
void check_route(const LockedEngine& engine, const Query& query, std::vector<Notice>& warnings);
/// The engine has been locked for `need_of(query)`. `trace` may be null.
void ask_route(const LockedEngine& engine, const Query& query, Answer& answer, Trace* trace);
/// The same for a query that has been checked, with any searcher. The answer names `usual` unless a search says
/// otherwise, and has these warnings among its own.
void answer_route(const LockedEngine& engine, const RouteContext& context, const SolverChoice& usual,
                  const std::vector<Notice>& warnings, Answer& answer);

Field ask_field(const LockedEngine& engine, const FieldQuery& query);
CostMatrix ask_matrix(const LockedEngine& engine, const MatrixQuery& query);

// These lock the engine themselves: the judge for as much as it can use, and agents only until they have the map.
Judgement ask_judge(Engines& engines, const Query& query, std::span<const Cell> path);
/// An error about one agent has its index as the fact "agent".
AgentsPlan ask_agents(Engines& engines, const AgentsQuery& query, const AgentsProgress& progress);

Judgement ask_judge(Engines& engines, const Query& query, std::span<const Waypoint> line);

Sight ask_sight(const LockedEngine& engine, Cell from, double range);

/// A query with `in_sight`, as one whose goals are the cells that will do.
struct GoalsInSight {
  GoalsInSight(const LockedEngine& engine, const Query& asked, std::vector<Notice>& warnings);
  /// The goal that was asked for, from one of those.
  [[nodiscard]] Cell goal_seen_from(Cell cell) const;

  Query query;
  std::vector<Cell> seen;
};

}  // namespace gridpath
