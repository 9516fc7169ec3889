#pragma once

// Holds the answers of a comparison against the map and the optimum.

#include "experiment/external.hpp"
#include "experiment/record.hpp"
#include "experiment/trial.hpp"

namespace gridpath {

/// Unless the task has one.
void find_optimum(const Trial& trial, Trial::Task& task);

/// Gives another program's reply its true cost; or a failure, if its route is not legal or costs other than it says.
void walk_reply(ExternalSolver::Reply& reply, const Trial& trial, const Query& query);

void fill_in(Record& record, const Trial& trial, Trial::Task& task, const Answer& answer);

}  // namespace gridpath
