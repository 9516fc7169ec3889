#include "solvers/solver_spec.hpp"

#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// One spec for each value of a sweep, times those that there were.
std::vector<SolverSpec> with_setting(const std::vector<SolverSpec>& specs, std::string_view setting) {
  const size_t equals = setting.find('=');
  const std::string_view key = setting.substr(0, equals);
  const bool bare = equals == std::string_view::npos;
  std::vector<SolverSpec> swept;
  for (const SolverSpec& spec : specs) {
    for (const std::string_view value : split(bare ? "" : setting.substr(equals + 1), '/')) {
      if (swept.size() == kMostSolvers)
        throw Error(Code::kOverLimit, phrase("`algo` is over the limit of 1,000 solvers; sweep fewer values"));
      swept.push_back({fmt::format("{}:{}{}{}", spec.label, key, bare ? "" : "=", value), spec.choice});
      set_tuning(swept.back().choice.tuning, key, value);
    }
  }
  return swept;
}

/// Those that are not named follow, in their usual order.
NeighbourOrder parse_order(std::string_view text) {
  std::string words = lower_case(text);
  std::ranges::replace_if(
      words, [](char letter) { return letter == ',' || letter == '+'; }, ' ');
  constexpr auto kWords =
      std::to_array<std::string_view>({"up", "right", "down", "left", "north", "east", "south", "west"});
  NeighbourOrder order = kDirections;
  auto* next = order.data();
  auto* const last = next + order.size();
  for (const std::string_view word : split_words(words)) {
    const size_t spelled = std::ranges::find(kWords, word) - kWords.begin();
    auto* const named =
        std::find(next, last, spelled < kWords.size() ? spelled % 4 : choose("direction", word, kDirectionNames));
    if (named == last)
      throw Error(Code::kBadValue, phrase("`order` names {} twice; name each direction once", quote(word)));
    std::rotate(next++, named, named + 1);
  }
  if (next != order.data()) return order;
  throw Error(Code::kBadValue, phrase("`order` names no direction; give some, as `order=n,e,s,w`"));
}

}  // namespace

void set_tuning(Tuning& tuning, std::string_view key, std::string_view value) {
  choose("setting", key, std::array<std::string_view, 5>{"heuristic", "weight", "ties", "reopen", "order"});
  if (key == "order") tuning.order = parse_order(value);
  if (key == "heuristic")
    tuning.heuristic =
        static_cast<Heuristic>(choose("heuristic", spelled_as_in(kHeuristicNames, value), kHeuristicNames));
  if (key == "ties") tuning.ties = static_cast<Ties>(choose("tie rule", spelled_as_in(kTieNames, value), kTieNames));
  if (key == "reopen") {
    constexpr std::array<std::string_view, 6> kNoThenYes{"false", "true", "no", "yes", "0", "1"};
    tuning.reopen = value.empty() || choose("value of reopen", value, kNoThenYes) % 2 == 1;
  }
  if (key != "weight") return;
  tuning.weight = parse_number(value);
  if (!tuning.weight || !std::isfinite(*tuning.weight) || *tuning.weight < 1) {
    throw Error(
        Code::kBadValue,
        fmt::format("the weight {} is not a number of at least 1; use 1 for the cheapest route, or more, such as "
                    "1.5, for a faster search",
                    quote(value)));
  }
}

std::vector<SolverSpec> parse_solver_specs(std::string_view text, const Tuning& defaults) {
  std::vector<SolverSpec> all;
  for (const std::string_view typed : split(text, ',')) {
    if (lower_case(trim(typed)) == "all") {
      for (const SolverInfo& solver : registered_solvers())
        all.push_back({std::string(solver.name), {&solver, defaults}});
      continue;
    }
    const auto parts = split(trim(typed), ':');
    const auto alias = std::ranges::find(kSolverAliases, lower_case(parts.front()), &SolverAlias::name);
    std::vector<SolverSpec> specs{
        {std::string(parts.front()), alias != kSolverAliases.end()
                                         ? parse_solver_specs(alias->meaning, defaults).front().choice
                                         : SolverChoice{&find_solver(parts.front()), defaults}}};
    for (const std::string_view setting : std::span(parts).subspan(1)) specs = with_setting(specs, setting);
    all.insert(all.end(), specs.begin(), specs.end());
    if (all.size() > kMostSolvers)
      throw Error(Code::kOverLimit, phrase("`algo` is over the limit of 1,000 solvers; name fewer"));
  }
  return all;
}

}  // namespace gridpath
