#include "agents/best_plan.hpp"

#include <numeric>

#include "agents/cbs/cbs.hpp"
#include "agents/lacam/lacam.hpp"

namespace gridpath::agents {
namespace {

/// Conflict-based search is lost where agents have little room, and seldom proves that there is no plan. So it takes
/// ever longer turns with the searches that are good at those. Each turn is from the beginning.
Outcome search_by_turns(const Team& team, uint64_t most_work, Referee& referee) {
  const bool is_tiny = team.size() <= kMostInJointSearch;
  bool has_plan = false;
  Outcome outcome;
  for (uint64_t work = 250'000; work <= most_work && !outcome.is_settled() && !referee.is_over(); work *= 4) {
    is_tiny || !has_plan ? referee.allow(work) : referee.allow_all();
    outcome = plan_by_cbs(team, referee);
    referee.allow(work);
    if (!outcome.is_settled() && is_tiny) outcome = plan_by_joint_search(team, referee);
    if (outcome.is_settled() || has_plan) continue;
    referee.allow(work);
    Outcome any = plan_by_lacam(team, 0, referee);
    has_plan = !any.paths.empty();
    if (any.is_impossible) outcome = std::move(any);
  }
  referee.allow_all();
  return outcome;
}

Path path_alone(const Roads& roads, const Errand& errand) {
  Path path{errand.start};
  for (Vertex here = errand.start, before = here; here != errand.goal; path.push_back(here)) {
    const auto is_nearer = [&](Vertex to) { return to != kNowhere && errand.to_goal[to] < errand.to_goal[here]; };
    const Vertex onward = roads.onward(before, here);
    before = std::exchange(here, is_nearer(onward) ? onward : *std::ranges::find_if(roads.next(here), is_nearer));
  }
  return path;
}

/// The two that collide first.
std::optional<std::pair<size_t, size_t>> first_to_collide(std::span<const Path> paths) {
  const int end = cost_of(*std::ranges::max_element(paths, {}, cost_of));
  for (int time = 1; time <= end; ++time) {
    for (size_t one = 0; one < paths.size(); ++one) {
      const Vertex from = vertex_at(paths[one], time - 1);
      const Vertex to = vertex_at(paths[one], time);
      for (size_t other = 0; other < one; ++other) {
        const Vertex theirs = vertex_at(paths[other], time);
        if (theirs == to || (theirs == from && vertex_at(paths[other], time - 1) == to)) return std::pair(one, other);
      }
    }
  }
  return std::nullopt;
}

/// Independence detection (Standley, 2010): agents are planned together only once their plans collide.
Outcome search_in_groups(const Team& team, uint64_t most_work, Referee& referee) {
  std::vector<Path> paths;
  paths.reserve(team.size());
  for (const Errand& errand : team.errands) paths.push_back(path_alone(team.roads, errand));
  std::vector<size_t> groups(team.size());
  std::iota(groups.begin(), groups.end(), 0);
  while (const auto pair = first_to_collide(paths)) {
    const size_t merged = groups[pair->first];
    std::ranges::replace(groups, size_t{groups[pair->second]}, merged);
    Team part{team.roads, {}, sum_of_costs(paths)};
    std::vector<Agent> members;
    for (size_t agent = 0; agent < team.size(); ++agent) {
      if (groups[agent] != merged) continue;
      members.push_back(static_cast<Agent>(agent));
      part.errands.push_back(team[agent]);
      part.cost_of_others -= cost_of(paths[agent]);
    }
    Outcome outcome = search_by_turns(part, most_work, referee);
    if (outcome.paths.empty()) return {.is_impossible = outcome.is_impossible, .stragglers = std::move(members)};
    for (size_t at = 0; at < members.size(); ++at) paths[members[at]] = std::move(outcome.paths[at]);
  }
  referee.report_bound(sum_of_costs(paths));
  return {std::move(paths)};
}

}  // namespace

Outcome find_best_plan(const Team& team, uint64_t most_work, Referee& referee) {
  return (team.size() <= kMostInJointSearch ? search_in_groups : search_by_turns)(team, most_work, referee);
}

}  // namespace gridpath::agents
