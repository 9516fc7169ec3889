#pragma once

#include "cli/command.hpp"

namespace gridpath {

/// `with_commands` lists the other commands too; `in_full` describes the flags of the brief groups.
std::string help_text(const Command& command, bool with_commands, bool in_full);

/// "-j, --jobs N".
std::string spelling(const Flag& flag);

}  // namespace gridpath
