#include "cli/help.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr size_t kWidth = 100;
constexpr size_t kSecondColumn = 24;

/// `pieces` are wrapped in the second column.
template <class Pieces>
std::string two_columns(std::string_view first, const Pieces& pieces, std::string_view separator = " ") {
  std::string text;
  std::string line = fmt::format("{:{}}", first, kSecondColumn - separator.size());
  for (const auto& piece : pieces) {
    if (line.size() + separator.size() + piece.size() > kWidth) {
      text += line + '\n';
      line.assign(kSecondColumn - separator.size(), ' ');
    }
    line.append(separator).append(piece);
  }
  return text + line + '\n';
}

std::string entry(std::string_view name, std::string_view help) {
  return two_columns(fmt::format("  {}", name), split_words(help));
}

}  // namespace

std::string spelling(const Flag& flag) {
  return fmt::format("{}{}{}{}{}", flag.short_name, flag.short_name.empty() ? "" : ", ", flag.name,
                     flag.value.empty() ? "" : " ", flag.value);
}

std::string help_text(const Command& command, bool with_commands, bool in_full) {
  std::string text = with_commands
                         ? "gridpath finds routes on grid maps, draws the search, and prints its stats as JSON.\n"
                         : fmt::format("gridpath {}: {}\n", command.name, command.summary);
  text += "Examples:\n";
  for (const std::string_view example : command.examples) text += fmt::format("  {}\n", example);
  if (with_commands) {
    text += "Commands (each has its own --help; solve is the default):\n";
    std::vector<std::string_view> about_itself;
    for (const Command& other : commands()) {
      const std::string_view operands = other.operands.substr(0, other.operands.find(" ["));
      if (other.groups.empty()) about_itself.push_back(other.name);
      if (!other.groups.empty()) text += entry(fmt::format("{} {}", other.name, operands), other.summary);
    }
    text +=
        entry(fmt::format("{}", fmt::join(about_itself, ", ")), "print the completions for a shell, or the man page");
  } else {
    text += fmt::format("Usage: gridpath {} {}{}\n", command.name, command.operands,
                        command.groups.empty() ? "" : " [options]");
  }
  std::string brief;
  for (const FlagGroup& group : command.groups) {
    if (group.brief && !in_full) {
      std::vector<std::string> flags(group.flags.size());
      std::ranges::transform(group.flags, flags.begin(), spelling);
      brief += two_columns(fmt::format("  {}", group.title), flags, "  ");
      continue;
    }
    text += fmt::format("{}:\n", group.title);
    for (const Flag& flag : group.flags) text += entry(spelling(flag), flag.help);
  }
  if (!brief.empty()) text += "More (--help-all describes these):\n" + brief;
  if (with_commands)
    text += "Exit status: 0 done, 1 the goal was not reached, 2 bad usage or input. -V gives the version.\n";
  return text;
}

}  // namespace gridpath
