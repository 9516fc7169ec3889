#include "cli/run.hpp"

int main(int argc, char** argv) { return gridpath::run_command_line({argv + 1, argv + argc}); }
