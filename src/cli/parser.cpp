// getopt_long splits the words into flags and values, which stay text here.

#include "cli/parser.hpp"

#include <fmt/format.h>
#include <getopt.h>

#include "cli/terminal.hpp"
#include "support/error.hpp"

namespace gridpath {
namespace {

Error unknown_flag(const Command& command, std::string_view word) {
  const std::string_view typed = word.substr(0, word.find('='));
  std::vector<std::string_view> owners;
  for (const Command& other : commands()) {
    const auto is_it = [&](const Flag& flag) { return flag.name == typed || flag.short_name == typed; };
    if (std::ranges::any_of(other.flags(), is_it)) owners.push_back(other.name);
  }
  if (!owners.empty()) {
    return {Code::kBadValue, fmt::format("{} is an option of {}, not of {}; see 'gridpath {} --help'", typed,
                                         list_in_words(owners, "and"), command.name, command.name)};
  }
  const std::vector<Flag> flags = command.flags();
  std::vector<std::string_view> known(flags.size());
  std::ranges::transform(flags, known.begin(), [](const Flag& flag) { return std::string_view(flag.name).substr(2); });
  const std::string_view bare = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
  const auto extended = std::ranges::find_if(known, [&](std::string_view name) { return bare.starts_with(name); });
  const auto nearest = extended != known.end() ? *extended : nearest_name(bare, known);
  if (nearest) return {Code::kBadValue, fmt::format("unknown option {}; did you mean --{}?", quote(typed), *nearest)};
  return {Code::kBadValue, fmt::format("unknown option {}; see 'gridpath {} --help'", quote(typed), command.name)};
}

void check_operand_count(const Command& command, const std::vector<std::string>& operands) {
  const auto wanted = split_words(command.operands);
  if (operands.size() < wanted.size() - std::ranges::count(command.operands, '[')) {
    throw Error(Code::kBadValue,
                fmt::format("{} is missing; run it as in '{}'", wanted[operands.size()], command.examples.front()));
  }
  if (operands.size() <= wanted.size() || command.operands.ends_with("...")) return;
  if (std::ranges::find(commands(), operands.front(), &Command::name) != commands().end()) {
    throw Error(Code::kBadValue,
                fmt::format("the command comes before its options; run 'gridpath {} ...'", operands.front()));
  }
  throw Error(Code::kBadValue,
              fmt::format("{} is one word too many, as {} takes {}; {}", quote(operands[wanted.size()]), command.name,
                          wanted.empty() ? "only options" : command.operands,
                          command.operands == "MAP"
                              ? "write a point as 3,4 with no space, or run 'gridpath compare' for several maps"
                              : "leave it out"));
}

}  // namespace

Arguments parse_arguments(const Command& command, std::vector<std::string> words) {
  constexpr int kOperand = 1;
  constexpr int kFirstLong = 256;
  const std::vector<Flag> flags = command.flags();
  std::string letters = "-:";
  std::vector<option> options;
  for (const Flag& flag : flags) {
    if (!flag.short_name.empty()) letters += fmt::format("{}{}", flag.short_name.back(), flag.value.empty() ? "" : ":");
    options.push_back({flag.name.c_str() + 2, flag.value.empty() ? no_argument : required_argument, nullptr,
                       kFirstLong + static_cast<int>(options.size())});
  }
  options.push_back({});
  words.insert(words.begin(), "gridpath");
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

  Arguments::Values values;
  std::vector<std::string> operands;
  const int count = static_cast<int>(words.size());
  optind = 0;
  for (size_t at = 1;; at = optind) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has begun.
    const int found = getopt_long(count, argv.data(), letters.c_str(), options.data(), nullptr);
    if (found == -1) break;
    if (found == kOperand) {
      operands.emplace_back(optarg);
      continue;
    }
    // A flag must be spelled out, or a later one could make its abbreviation mean something else.
    const std::string_view word = words[at];
    const std::string_view typed = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
    const auto flag =
        std::ranges::find_if(flags, [&](const Flag& one) { return one.name == typed || one.short_name == typed; });
    if (flag == flags.end()) throw unknown_flag(command, word);
    if (found == ':')
      throw Error(Code::kBadValue, fmt::format("{0} has no value; write {0} {1}", flag->name, flag->value));
    if (found == '?') throw Error(Code::kBadValue, fmt::format("{0} takes no value; write just {0}", flag->name));
    values[flag->name].emplace_back(flag->value.empty() ? "" : optarg);
  }
  operands.insert(operands.end(), words.begin() + optind, words.end());
  for (const Flag& flag : flags) {
    const auto given = values.find(flag.name);
    if (flag.repeats || given == values.end()) continue;
    const std::vector<std::string>& texts = given->second;
    if (std::ranges::count(texts, texts.back()) == std::ssize(texts)) continue;
    warn(fmt::format("{} takes one value, and was given {}; the last, {}, was used", flag.name, texts.size(),
                     quote(texts.back())));
  }
  check_operand_count(command, operands);
  return {std::move(operands), std::move(values)};
}

}  // namespace gridpath
