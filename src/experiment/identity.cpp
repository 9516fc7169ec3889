#include "experiment/identity.hpp"

#include <fmt/ranges.h>

#include <filesystem>

#include "planning/options.hpp"
#include "support/hash.hpp"

namespace gridpath {
namespace {

/// `solvers` is the text of those that are to count.
std::string identity(const Workload& workload, const ComparisonSettings& settings, std::string_view solvers) {
  const Rules rules = rules_of(settings.options);
  const Query rest = settings.typed.without_points();
  std::string text =
      fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}", rules.moves, rules.diagonal_cost,
                  static_cast<int>(rules.corners), rules.turn_cost, settings.seeded_queries, settings.seed, rest.within,
                  settings.options.radius, settings.options.wall_margin, rest.nearest, rest.smooth,
                  rest.max_expanded.value_or(-1), rest.timeout.value_or(-1), static_cast<int>(settings.typed.coords));
  for (const TypedPoint& via : settings.typed.points("via")) {
    if (const auto* name = std::get_if<std::string>(&via)) text += " " + *name;
    if (const auto* point = std::get_if<Point>(&via)) text += fmt::format(" {}", fmt::join(*point, ","));
    if (const auto* point = std::get_if<FloorPoint>(&via)) text += fmt::format(" {}", fmt::join(*point, ","));
  }
  // Only where one is given, so that records which know nothing of these can still be resumed and merged.
  const int unit_size = settings.options.unit_size;
  if (rules.mean_cost || rules.heeds_heights() || unit_size > 1 || !rest.heading.empty() ||
      !rest.goal_heading.empty()) {
    text += fmt::format(" {} {} {} {} {} {}:{}", rules.mean_cost, rules.max_climb, rules.max_drop, rules.climb_cost,
                        unit_size, rest.heading, rest.goal_heading);
  }
  if (rules.per_metre || rules.max_slope < HUGE_VAL)
    text += fmt::format(" {} {} {}", rules.per_metre, rules.walks, rules.max_slope);
  if (rest.anchor == "corner") text += " corner";
  text += solvers;
  // Only names, as the folder may be mounted elsewhere on another machine.
  const auto name = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };
  for (const Subject& subject : workload.subjects)
    text += fmt::format("\n{} {}", name(subject.map), name(subject.scenario));
  return fmt::format("{:016x}", hash_of(std::string_view(text)));
}

}  // namespace

std::string run_identity(const Workload& workload, const ComparisonSettings& settings) {
  std::string text;
  for (const auto& [label, choice] : settings.solvers) {
    const Tuning& tuning = choice.tuning;
    text += fmt::format("\n{} {} {} {} {}", label, name_of(tuning.heuristic.value_or(Heuristic::kAuto)),
                        tuning.weight.value_or(1), tuning.ties == Ties::kFifo, tuning.reopen.value_or(false));
    if (tuning.order || tuning.ties > Ties::kFifo)
      text += fmt::format(" {} {}", name_of(tuning.order.value_or(kDirections)),
                          static_cast<int>(tuning.ties.value_or(Ties::kDeep)));
  }
  for (const ExternalSpec& external : settings.externals)
    text += fmt::format("\n{}={}", external.name, external.command);
  return identity(workload, settings, text);
}

std::string workload_identity(const Workload& workload, const ComparisonSettings& settings) {
  return identity(workload, settings, "");
}

std::string shared_settings_in_words(const ComparisonSettings& settings) {
  std::vector<std::string> words = settings_in_words(settings.options, settings.typed.without_points(), false);
  const ComparisonSettings usual;
  words.insert(words.end(), settings.reading_in_words.begin(), settings.reading_in_words.end());
  if (!settings.typed.points("via").empty()) words.push_back(counted(settings.typed.points("via").size(), "via point"));
  if (settings.seeded_queries != usual.seeded_queries || settings.seed != usual.seed)
    words.push_back(fmt::format("{} from seed {} for a map that has none", counted(settings.seeded_queries, "query"),
                                settings.seed));
  for (const char* name : {"heuristic", "weight", "ties", "order"}) {
    for (const std::string& text : find_option(option_table(), name).texts(settings.options))
      words.push_back(fmt::format("{} {} where it applies", name, text));
  }
  if (settings.options.reopen) words.emplace_back("reopen");
  if (settings.repeat > 1) words.push_back(fmt::format("the median of {} times", *settings.repeat));
  return fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace gridpath
