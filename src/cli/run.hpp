#pragma once

#include <string>
#include <vector>

namespace gridpath {

/// Runs the words after the program's name, and returns the exit status. Every error ends here, as one line.
int run_command_line(std::vector<std::string> words);

}  // namespace gridpath
