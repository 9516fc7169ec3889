#pragma once

#include "cli/arguments.hpp"
#include "cli/command.hpp"

namespace gridpath {

/// Throws for a flag that the command does not have, and for too few or too many operands.
Arguments parse_arguments(const Command& command, std::vector<std::string> words);

}  // namespace gridpath
