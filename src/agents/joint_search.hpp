#pragma once

#include "agents/referee.hpp"
#include "agents/team.hpp"

namespace gridpath::agents {

inline constexpr size_t kMostInJointSearch = 8;

/// The best plan for a tiny team, by A* over the places of all at once. Where agents must make long ways round each
/// other, as in a dead end, they have few places to be in, while their conflicts are without number.
Outcome plan_by_joint_search(const Team& team, Referee& referee);

}  // namespace gridpath::agents
