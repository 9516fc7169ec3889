#include <fmt/format.h>

#include "cli/help.hpp"
#include "cli/terminal.hpp"
#include "solvers/registry.hpp"

namespace gridpath {
namespace {

std::string roff(std::string_view words) {
  std::string text = "\\&";
  for (const char letter : words)
    text += letter == '-' ? "\\-" : letter == '\'' ? "\\(aq" : letter == '\\' ? "\\e" : std::string(1, letter);
  return text;
}

std::string roff_entry(std::string_view name, std::string_view words) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(name), roff(words));
}

/// A flag is described where it first appears, and only named after that.
std::string command_section(const Command& command, std::set<std::string>& described) {
  std::string text =
      fmt::format(".SS {}\n{}.\n.PP\n.nf\n", roff(fmt::format("gridpath {} {}", command.name, command.operands)),
                  roff(command.summary));
  for (const std::string_view example : command.examples) text += roff(example) + '\n';
  text += ".fi\n";
  std::vector<std::string_view> as_above;
  const std::vector<Flag> flags = command.flags();
  for (const Flag& flag : flags) {
    const std::string description = roff_entry(spelling(flag), flag.help);
    if (described.insert(description).second) {
      text += description;
    } else {
      as_above.push_back(flag.name);
    }
  }
  return as_above.empty() ? text
                          : text + fmt::format(".PP\nAlso, as above: {}.\n", roff(list_in_words(as_above, "and")));
}

ExitStatus manual(const Arguments& /*arguments*/) {
  std::string text = fmt::format(R"(.TH GRIDPATH 1 "" "gridpath {}" "User Commands"
.nh
.ad l
.SH NAME
gridpath \- fast, honest pathfinding on grids
.SH SYNOPSIS
.B gridpath
[\fICOMMAND\fR] [\fIOPTIONS\fR] \fIMAP\fR
.SH DESCRIPTION
gridpath reads a map, finds a route with the chosen algorithm, draws the search and prints its stats as JSON.
In a typed map, # is a wall, a dot is floor, 1 to 9 are costs, S is the start and G the goal.
Every answer states its guarantee: optimal, bounded or none.
The default command is solve.
The examples use the maps in share/gridpath under the prefix that gridpath is installed in.
.SH COMMANDS
)",
                                 version());
  std::set<std::string> described;
  for (const Command& command : commands()) text += command_section(command, described);
  text += ".SH SOLVERS\n";
  for (const SolverInfo& solver : registered_solvers()) {
    text += roff_entry(solver.name,
                       fmt::format("{}. Promise: {}.", solver.description, in_flags(solver.guarantee_in_words)));
  }
  text +=
      ".SH EXIT STATUS\n" + roff_entry("0", "Done.") +
      roff_entry("1",
                 "The goal was not reached. In batch and compare: an answer broke its guarantee or missed a published "
                 "length.") +
      roff_entry("2", "Bad usage or input.") + ".SH ENVIRONMENT\n" +
      roff_entry("NO_COLOR", "If not empty, turns colour off.") + ".SH SEE ALSO\nThe pages in share/doc/gridpath.\n";
  print(text);
  return kDone;
}

}  // namespace

Command manual_command() { return {"manual", "", "print the man page", {"gridpath manual > gridpath.1"}, {}, manual}; }

}  // namespace gridpath
