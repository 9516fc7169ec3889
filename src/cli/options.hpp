#pragma once

// The flags that several commands share, each group beside the function that reads it.

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "experiment/question.hpp"

namespace gridpath {

FlagGroup brief(FlagGroup group);

/// Those of a group's flags that have these names.
std::vector<Flag> only(const FlagGroup& group, std::initializer_list<std::string_view> names);

FlagGroup point_flags();
FlagGroup routing_flags();
Question read_question(const Arguments& arguments);

FlagGroup solver_flags();
Tuning read_tuning(const Arguments& arguments);
SolverChoice read_solver(const Arguments& arguments);

FlagGroup movement_flags();
Rules read_rules(const Arguments& arguments);

FlagGroup reading_flags();
ReadOptions read_reading(const Arguments& arguments);

Flag jobs_flag();
std::optional<unsigned> read_jobs(const Arguments& arguments);

}  // namespace gridpath
