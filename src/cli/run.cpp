#include "cli/run.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "cli/help.hpp"
#include "cli/interrupt.hpp"
#include "cli/parser.hpp"
#include "cli/terminal.hpp"
#include "support/error.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kOutOfMemory =
    "gridpath: error: out of memory; use a smaller map, fewer threads or a solver that prepares less, or allow more "
    "memory\n";

/// Memory can also run out where nothing may throw, as in another library's destructor.
[[noreturn]] void end_without_unwinding() {
  remove_drafts();
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc&) {
    print(kOutOfMemory, Stream::kError);
    std::_Exit(kBadInput);
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  std::abort();
}

/// Takes the command's name off the words. Without one, they are for the default command.
const Command& take_command(std::vector<std::string>& words) {
  const auto named = std::ranges::find(commands(), words.front(), &Command::name);
  if (named != commands().end()) {
    words.erase(words.begin());
    return *named;
  }
  std::error_code ignored;
  if (words.front().find_first_of("-./") == std::string::npos && !std::filesystem::exists(words.front(), ignored)) {
    std::vector<std::string_view> known;
    for (const Command& command : commands()) known.push_back(command.name);
    if (nearest_name(words.front(), known)) choose("command", words.front(), known);
  }
  return commands().front();
}

ExitStatus dispatch(std::vector<std::string> words) {
  if (words.empty())
    throw Error(Code::kBadValue, "no map was given; run 'gridpath map.txt', or 'gridpath --help' for examples");
  if (words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const size_t typed = words.size();
  const Command& command = take_command(words);
  const bool with_commands = words.size() == typed;
  for (const std::string& word : words) {
    if (word == "--") break;
    const bool is_version = word == "--version" || word == "-V";
    if (!is_version && word != "--help" && word != "-h" && word != "--help-all") continue;
    print(is_version ? fmt::format("gridpath {}\n", version())
                     : help_text(command, with_commands, word == "--help-all"));
    return kDone;
  }
  return command.run(parse_arguments(command, std::move(words)));
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> kCommands{
      solve_command(),    batch_command(),   compare_command(), report_command(),      field_command(),
      matrix_command(),   sight_command(),   agents_command(),  fleet_command(),       check_command(),
      generate_command(), convert_command(), list_command(),    completions_command(), manual_command()};
  return kCommands;
}

int run_command_line(std::vector<std::string> words) {
  remove_drafts_on_signal();
  std::set_terminate(end_without_unwinding);
  // What is printed comes in large pieces, which a buffer would only copy and split.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  try {
    return dispatch(std::move(words));
  } catch (const Error& error) {
    report_error(error.notice().text(flag_wording()));
  } catch (const std::bad_alloc&) {
    print(kOutOfMemory, Stream::kError);
  } catch (const std::system_error& error) {
    report_error(fmt::format("the system refused: {}; check the limits on memory, threads and files", error.what()));
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  return kBadInput;
}

}  // namespace gridpath
