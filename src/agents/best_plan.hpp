#pragma once

#include "agents/joint_search.hpp"

namespace gridpath::agents {

/// The plan with the least sum of costs, or the proof that there is none. It gives up before a search's turn would be
/// longer than `most_work`.
Outcome find_best_plan(const Team& team, uint64_t most_work, Referee& referee);

}  // namespace gridpath::agents
