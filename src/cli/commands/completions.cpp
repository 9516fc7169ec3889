#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/terminal.hpp"

namespace gridpath {
namespace {

/// Without the characters that a shell's quotes, or zsh's brackets, would have to escape.
std::string plain(std::string_view help) {
  std::string text(help);
  std::erase_if(text, [](char letter) { return std::string_view("'[]:\\").find(letter) != std::string_view::npos; });
  return text;
}

std::vector<std::string_view> command_names() {
  std::vector<std::string_view> all(commands().size());
  std::ranges::transform(commands(), all.begin(), &Command::name);
  return all;
}

/// The default command goes last, as the case that matches anything.
std::string shell_cases(std::string (*body)(const Command&)) {
  std::string text;
  for (const Command& command : std::span(commands()).subspan(1))
    text += fmt::format("    {})\n{}      ;;\n", command.name, body(command));
  return text + fmt::format("    *)\n{}      ;;\n", body(commands().front()));
}

std::string bash_case(const Command& command) {
  std::string flags = "--help";
  std::string values;
  for (const Flag& flag : command.flags()) {
    flags += fmt::format(" {}", flag.name);
    if (flag.value.empty()) continue;
    values += fmt::format(
        "        {}) {} ;;\n", flag.name,
        flag.takes_path() ? "return" : fmt::format("words='{}'; after_flag=1", fmt::join(flag.choices, " ")));
  }
  return fmt::format("      flags='{}' words='{}'\n      case $previous in\n{}      esac\n", flags,
                     fmt::join(command.operand_choices, " "), values);
}

std::string bash_script() {
  return fmt::format(R"(_gridpath() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} flags words after_flag=
  COMPREPLY=()
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ -z $after_flag && $current == -* ]]; then words=$flags; elif ((COMP_CWORD == 1)); then words='{}'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  # Beside a command's name, bash offers no files by itself.
  if ((COMP_CWORD == 1 && ${{#COMPREPLY[@]}})) && [[ $current != -* ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$current")
  fi
}}
complete -o default -F _gridpath gridpath
)",
                     shell_cases(bash_case), fmt::join(command_names(), " "));
}

std::string zsh_case(const Command& command) {
  const auto action = [](bool path, const std::vector<std::string_view>& choices) {
    return path ? "_files" : choices.empty() ? " " : fmt::format("({})", fmt::join(choices, " "));
  };
  std::string text = "      _arguments '--help[examples and options]'";
  for (const Flag& flag : command.flags()) {
    text += fmt::format(
        " \\\n        '*{}[{}]{}'", flag.name, plain(flag.help),
        flag.value.empty() ? "" : fmt::format(":{}:{}", flag.value, action(flag.takes_path(), flag.choices)));
  }
  return text +
         fmt::format(" \\\n        '*:operand:{}'\n", action(command.operand_choices.empty(), command.operand_choices));
}

std::string zsh_script() {
  return fmt::format(R"(#compdef gridpath
_gridpath() {{
  local -a names=({})
  local command=$words[2]
  if ((CURRENT == 2)); then
    [[ $command == -* ]] || compadd -a names
  elif ((${{names[(Ie)$command]}})); then
    shift words
    ((CURRENT--))
  fi
  case $command in
{}  esac
}}
if [[ $funcstack[1] == _gridpath ]]; then _gridpath "$@"; else compdef _gridpath gridpath; fi
)",
                     fmt::join(command_names(), " "), shell_cases(zsh_case));
}

std::string fish_script() {
  const std::vector<std::string_view> all = command_names();
  std::string text;
  for (const Command& command : commands()) {
    text += fmt::format("complete -c gridpath -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                        plain(command.summary));
    const std::string start =
        command.name == all.front()
            ? fmt::format("complete -c gridpath -n 'not __fish_seen_subcommand_from {}'",
                          fmt::join(std::span(all).subspan(1), " "))
            : fmt::format("complete -c gridpath -n '__fish_seen_subcommand_from {}'", command.name);
    if (!command.operand_choices.empty())
      text += fmt::format("{} -f -a '{}'\n", start, fmt::join(command.operand_choices, " "));
    for (const Flag& flag : command.flags()) {
      const std::string value = flag.value.empty()  ? ""
                                : flag.takes_path() ? " -r"
                                                    : fmt::format(" -x -a '{}'", fmt::join(flag.choices, " "));
      text += fmt::format("{} -l {}{} -d '{}'\n", start, flag.name.substr(2), value, plain(flag.help));
    }
  }
  return text + "complete -c gridpath -l help -d 'examples and options'\n";
}

constexpr std::array<std::string_view, 3> kShellNames{"bash", "zsh", "fish"};
constexpr std::array kScripts{bash_script, zsh_script, fish_script};

ExitStatus completions(const Arguments& arguments) {
  print(kScripts[choose("shell", arguments.operands().front(), kShellNames)]());
  return kDone;
}

}  // namespace

Command completions_command() {
  return {"completions",
          "SHELL",
          "print the completions for bash, zsh or fish",
          {"gridpath completions bash > gridpath.bash"},
          {},
          completions,
          names(kShellNames)};
}

}  // namespace gridpath
