#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

class Arguments;

/// Bad input outranks a goal that was not reached.
enum ExitStatus : int { kDone = 0, kNotReached = 1, kBadInput = 2 };

struct Flag {
  /// With its dashes.
  std::string name;
  /// What stands for the value in the help; empty for a switch. Shells complete FILE and DIR as paths.
  std::string_view value;
  std::string help;
  std::vector<std::string_view> choices;
  std::string_view short_name;
  /// Whether each of several values counts, and not just the last.
  bool repeats = false;

  [[nodiscard]] bool takes_path() const { return (value == "FILE" || value == "DIR") && choices.empty(); }
};

inline Flag repeatable(Flag flag) {
  flag.repeats = true;
  return flag;
}

struct FlagGroup {
  std::string_view title;
  std::vector<Flag> flags;
  /// `--help` only names the flags of such a group, so that a command fits on a screen.
  bool brief = false;
};

/// The parser, the help, the man page and the completions are all made from these.
struct Command {
  std::string_view name;
  /// Words such as "MAP OUT". A last one that ends in "..." may be repeated, and those in brackets left out.
  std::string_view operands;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<FlagGroup> groups;
  ExitStatus (*run)(const Arguments&);
  /// The words that an operand may be; empty where it is a path.
  std::vector<std::string_view> operand_choices;

  [[nodiscard]] std::vector<Flag> flags() const {
    std::vector<Flag> all;
    for (const FlagGroup& group : groups) all.insert(all.end(), group.flags.begin(), group.flags.end());
    return all;
  }
};

/// The first is the default.
const std::vector<Command>& commands();

Command solve_command();
Command batch_command();
Command compare_command();
Command report_command();
Command field_command();
Command matrix_command();
Command agents_command();
Command fleet_command();
Command sight_command();
Command check_command();
Command generate_command();
Command convert_command();
Command list_command();
Command completions_command();
Command manual_command();

inline std::vector<std::string_view> names(std::span<const std::string_view> table) {
  return {table.begin(), table.end()};
}

}  // namespace gridpath
