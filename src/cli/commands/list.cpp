#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/terminal.hpp"
#include "experiment/generators.hpp"
#include "formats/map_formats.hpp"
#include "protocol/stats_json.hpp"
#include "solvers/registry.hpp"

namespace gridpath {
namespace {

struct HeuristicInfo {
  Heuristic heuristic;
  std::string_view description;
};

constexpr std::array<HeuristicInfo, kHeuristicNames.size()> kHeuristics{{
    {Heuristic::kAuto, "the exact distance on an empty map: manhattan (4 moves), octile (8), euclidean (16) or hex"},
    {Heuristic::kManhattan, "rows plus columns; overestimates with 8 moves, unless a diagonal costs 2"},
    {Heuristic::kOctile, "diagonal steps, then straight ones"},
    {Heuristic::kEuclidean, "the straight line; overestimates where a diagonal costs less than its length"},
    {Heuristic::kChebyshev, "the larger of rows and columns"},
    {Heuristic::kZero, "no estimate, which makes A* Dijkstra"},
    {Heuristic::kLandmarks, "from prepared distances to a few cells (ALT); for many queries on terrain"},
    {Heuristic::kHex, "the number of steps between hexagons"},
}};

std::vector<std::string_view> features(const SolverInfo& solver, bool supported, std::string_view FeatureInfo::*name) {
  std::vector<std::string_view> found;
  for (const FeatureInfo& info : kFeatures) {
    if (((solver.supports & info.feature) != 0) == supported) found.push_back(info.*name);
  }
  return found;
}

std::string as_text() {
  std::string text = "Solvers (--algo):\n";
  const auto entry = [&](std::string_view name, std::string_view words) {
    text += fmt::format("  {:15}{}\n", name, words);
  };
  for (const SolverInfo& solver : registered_solvers()) {
    entry(solver.name, solver.description);
    entry("", fmt::format("  guarantee: {}", in_flags(solver.guarantee_in_words)));
    auto lacking = features(solver, false, &FeatureInfo::in_words);
    if ((solver.supports & kWorlds) == 0) {
      lacking.resize(lacking.size() - std::popcount(kWorlds));
      lacking.emplace_back("worlds");
    }
    entry("", lacking.empty() ? "  supports: everything"
                              : in_flags(fmt::format("  supports all but: {}", fmt::join(lacking, "; "))));
    if (solver.knobs != 0) entry("", fmt::format("  settings: {}", fmt::join(settings_heeded_by(solver), ", ")));
  }
  text += "Other names:";
  for (const auto& [name, meaning] : kSolverAliases)
    text += fmt::format(" {} is {}{}", name, meaning, name == kSolverAliases.back().name ? ".\n" : ";");
  text += fmt::format("A world has {}.\n", Notice{.pattern = features_in_words(kWorlds)}.text(flag_wording()));
  text += "\nHeuristics (--heuristic):\n";
  for (const auto& [heuristic, description] : kHeuristics) entry(name_of(heuristic), description);
  text += "\nFormats (--input-format):\n";
  for (const MapFormat& format : map_formats()) {
    entry(format.name, fmt::format("{} ({}){}", format.description, format.extensions,
                                   format.write == nullptr ? "; read only" : ""));
  }
  return text;
}

std::string as_json() {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("schema", kStatsSchema).key("solvers").begin_array();
  for (const SolverInfo& solver : registered_solvers()) {
    json.begin_object().member("name", solver.name).member("description", solver.description);
    json.member("guarantee", in_flags(solver.guarantee_in_words))
        .list("supports", features(solver, true, &FeatureInfo::key));
    json.list("settings", settings_heeded_by(solver)).end_object();
  }
  json.end_array().key("heuristics").begin_array();
  for (const auto& [heuristic, description] : kHeuristics) {
    json.begin_object().member("name", name_of(heuristic)).member("description", description).end_object();
  }
  json.end_array().key("formats").begin_array();
  for (const MapFormat& format : map_formats()) {
    json.begin_object().member("name", format.name).member("description", format.description);
    json.list("extensions", split_words(format.extensions)).member("writable", format.write != nullptr).end_object();
  }
  json.end_array().list("generators", kMapKindNames).end_object();
  return text + '\n';
}

ExitStatus list(const Arguments& arguments) {
  print(arguments.has("--json") ? as_json() : as_text());
  return kDone;
}

}  // namespace

Command list_command() {
  return {"list",
          "",
          "list the solvers and their guarantees, the heuristics and the formats",
          {"gridpath list", "gridpath list --json | jq -r '.solvers[].name'"},
          {{"Output", {{"--json", "", "as JSON"}}}},
          list};
}

}  // namespace gridpath
