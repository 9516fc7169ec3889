#include "solvers/registry.hpp"

#include <fmt/ranges.h>

#include <mutex>

#include "solvers/factories.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

Promise always_optimal(const SolverSetup& /*setup*/) { return {1}; }

Notice not_optimal(std::string why, std::string_view cause) {
  return {Code::kNotOptimal, std::move(why), {{"cause", std::string(cause)}}};
}

Promise fewest_steps(const SolverSetup& setup) {
  if (setup.world.steps_cost_alike()) return {1};
  const bool equal_lengths = !setup.rules.diagonals() || setup.rules.diagonal_cost == 1;
  const char* const cause = !setup.grid.uniform() ? "the map has terrain"
                            : !equal_lengths      ? "a diagonal costs more"
                            : setup.world.has_slopes() && (setup.rules.climb_cost > 0 || setup.rules.walks)
                                ? "climbing costs more"
                            : !setup.world.has_unit_steps() ? "some are longer"
                                                            : "a link has a cost of its own";
  return {std::nullopt,
          not_optimal(
              fmt::format(
                  "bfs finds the fewest steps, but steps differ in cost here ({}); use astar for the cheapest route",
                  cause),
              "algo"),
          true};
}

Promise as_good_as_the_heuristic(const SolverSetup& setup) {
  const Heuristic heuristic = setup.tuning.heuristic.value_or(Heuristic::kZero);
  const double weight = heuristic == Heuristic::kZero ? 1 : setup.tuning.weight.value_or(1);
  if (overestimates(heuristic, setup.rules)) {
    const std::string when = setup.rules.knights()
                                 ? phrase("with `moves=16`")
                                 : fmt::format("when a diagonal costs {:.6g}", setup.rules.diagonal_cost);
    return {std::nullopt,
            not_optimal(phrase("the {} heuristic overestimates {}, so the route may not be "
                               "the cheapest; use `heuristic={}`",
                               name_of(heuristic), when, name_of(exact_heuristic(setup.rules))),
                        "heuristic"),
            true};
  }
  if (weight == 1) return {1};
  return {weight,
          not_optimal(phrase("the weight {} trades cost for speed; use `weight=1` for the cheapest route", weight),
                      "weight")};
}

Promise heads_for_the_goal(const SolverSetup& /*setup*/) {
  return {
      std::nullopt,
      not_optimal("greedy heads for the goal and ignores the cost so far; use astar for the cheapest route", "algo")};
}

Promise takes_any_way(const SolverSetup& /*setup*/) {
  return {std::nullopt,
          not_optimal("dfs takes the first route that it comes upon; use astar for the cheapest", "algo")};
}

Promise keeps_to_entrances(const SolverSetup& /*setup*/) {
  return {std::nullopt,
          not_optimal("hpa plans through fixed entrances between clusters; use auto for the cheapest route", "algo")};
}

Promise follows_segments(const SolverSetup& /*setup*/) {
  return {std::nullopt, not_optimal("theta shortens the waypoints, not the grid route; use astar for the cheapest grid "
                                    "route, or taut for the shortest line",
                                    "algo")};
}

Notice ida_gave_up() {
  return {Code::kOverLimit, phrase("ida gave up at its limit of {} expansions, as it starts again for each new f; use "
                                   "astar, or allow more with `max_expanded`",
                                   grouped(kMostIdaExpansions))};
}

constexpr unsigned kAnyMoves = kFourMoves | kCornersOne | kCornersAlways | kOtherDiagonals;
constexpr unsigned kAnyMap = kTerrain | kAnyMoves;
constexpr unsigned kEverything = kAnyMap | kGoalSets | kTurnCosts | kBudgets | kAvoiding | kWorlds;
constexpr unsigned kOpenPlane = kFourMoves | kCornersOne | kGoalSets | kBudgets;
constexpr std::string_view kShortestLine = "optimal, among all lines in the plane";
constexpr unsigned kAllKnobs = kHeuristicKnob | kLandmarksKnob | kWeightKnob | kTiesKnob | kReopenKnob | kOrderKnob;
constexpr std::string_view kIfAdmissible = "optimal unless the heuristic overestimates";

constexpr std::array kSolvers = std::to_array<SolverInfo>({
    {"bfs", "breadth-first search: the fewest steps", kEverything & ~kTurnCosts, kOrderKnob, true,
     "optimal when all steps cost the same", fewest_steps, make_bfs},
    {"dijkstra", "spreads out evenly by cost", kEverything, kTiesKnob | kOrderKnob, true, "optimal", always_optimal,
     make_dijkstra},
    {"greedy", "always heads for the goal", (kEverything & ~kTurnCosts) | kEstimates,
     kHeuristicKnob | kLandmarksKnob | kTiesKnob | kOrderKnob, true, "none", heads_for_the_goal, make_greedy},
    {"astar", "A*: cost so far plus an estimate of the rest", kEverything | kEstimates, kAllKnobs, true,
     "optimal unless the heuristic overestimates; bounded by `weight`", as_good_as_the_heuristic, make_astar},
    {"dfs", "depth-first search: follows one way as far as it goes", kEverything & ~kTurnCosts, kOrderKnob, false,
     "none", takes_any_way, make_dfs},
    {"ida", "IDA*: depth-first again and again, each time to a higher f", (kEverything & ~kTurnCosts) | kEstimates,
     kHeuristicKnob | kReopenKnob | kOrderKnob, false, kIfAdmissible, as_good_as_the_heuristic, make_ida,
     Course::kSteps, "", ida_gave_up},
    {"bidirectional", "A* from both ends", kAnyMap | kBudgets | kAvoiding, kHeuristicKnob, true, kIfAdmissible,
     as_good_as_the_heuristic, make_bidirectional},
    {"sweep", "whole tiles at a time, in vector lanes: the fastest on terrain",
     (kEverything & ~kTurnCosts) | kGoalCosts, kHeuristicKnob | kLandmarksKnob, true, kIfAdmissible,
     as_good_as_the_heuristic, make_sweep},
    {"jps", "jump point search: leaps over open ground", kAnyMoves | kGoalSets | kBudgets | kAvoiding, kHeuristicKnob,
     true, kIfAdmissible, as_good_as_the_heuristic, make_jps},
    {"jps-plus", "jump point search with the jumps stored", (kAnyMoves & ~kFourMoves) | kGoalSets | kBudgets,
     kHeuristicKnob, false, kIfAdmissible, as_good_as_the_heuristic, make_jps_plus},
    {"ch", "contraction hierarchy: slow to prepare, the fastest queries", kAnyMap | kWorlds, 0, false, "optimal",
     always_optimal, make_ch},
    {"hpa", "hierarchical A*: quick to prepare, on terrain too", kAnyMap, 0, false, "none; usually within 3%",
     keeps_to_entrances, make_hpa},
    {"theta", "Theta*: waypoints at any angle", kOpenPlane | kAvoiding, 0, false, "none", follows_segments, make_theta,
     Course::kWaypoints},
    {"taut", "the shortest line at any angle, with nothing to prepare", kOpenPlane | kAvoiding, 0, false, kShortestLine,
     always_optimal, make_taut, Course::kLine},
    {"taut-plus", "the shortest line, with the corners' views stored", kOpenPlane, 0, false, kShortestLine,
     always_optimal, make_taut_plus, Course::kLine},
    {"auto", "an optimal solver, which prepares as the queries repay it", kEverything | kGoalCosts | kEstimates, 0,
     false, "optimal", always_optimal, make_auto, Course::kSteps, "astar"},
});

}  // namespace

std::span<const SolverInfo> registered_solvers() { return kSolvers; }

std::vector<std::string_view> solver_names() {
  std::vector<std::string_view> names(kSolvers.size());
  std::ranges::transform(kSolvers, names.begin(), &SolverInfo::name);
  return names;
}

std::vector<std::string_view> settings_heeded_by(const SolverInfo& solver) {
  constexpr std::array<std::pair<Knob, std::string_view>, 5> kSettings{{{kHeuristicKnob, "heuristic"},
                                                                        {kWeightKnob, "weight"},
                                                                        {kTiesKnob, "ties"},
                                                                        {kReopenKnob, "reopen"},
                                                                        {kOrderKnob, "order"}}};
  std::vector<std::string_view> found;
  for (const auto& [knob, name] : kSettings) {
    if ((solver.knobs & knob) != 0) found.push_back(name);
  }
  return found;
}

bool gives_lines(std::string_view spec) {
  return std::ranges::any_of(kSolvers, [&](const SolverInfo& solver) {
    return solver.course == Course::kLine && solver.name == spec.substr(0, spec.find(':'));
  });
}

const SolverInfo& find_solver(std::string_view name) {
  // By their spelling alone, these would be taken for another solver, or for none.
  constexpr auto kMistaken = std::to_array<SolverAlias>({{"ids", "iddfs"},
                                                         {"iterative", "iddfs"},
                                                         {"idastar", "ida"},
                                                         {"ida-", "ida"},
                                                         {"gbfs", "greedy"},
                                                         {"uniform", "ucs"},
                                                         {"depth", "dfs"},
                                                         {"breadth", "bfs"}});
  const auto meant =
      std::ranges::find_if(kMistaken, [&](const SolverAlias& one) { return lower_case(name).starts_with(one.name); });
  if (meant == kMistaken.end()) return kSolvers[choose("algorithm", name, solver_names())];
  throw Error(Code::kBadValue, fmt::format("unknown algorithm {}; did you mean '{}'?", quote(name), meant->meaning),
              {{"value", std::string(name)}});
}

unsigned features_of(const World& world) {
  const Rules& rules = world.rules();
  const Geometry& geometry = world.geometry();
  unsigned features = 0;
  if (!world.grid().uniform()) features |= kTerrain;
  if (rules.turn_cost > 0) features |= kTurnCosts;
  if (!world.links().empty()) features |= kLinks;
  if (geometry.floors > 1) features |= kFloors;
  if (world.has_arrows()) features |= kOneWayCells;
  if (geometry.wrap != kNoWrap) features |= kWrapping;
  if (world.has_slopes()) features |= kSlopes;
  if (world.has_mean_costs()) features |= kMeanCosts;
  if (geometry.widths) features |= kOblongCells;
  if (rules.per_metre) features |= kPerMetre;
  if (rules.knights()) features |= kKnights;
  if (geometry.is_hex()) return features | kHexagons;
  if (!rules.diagonals()) return features | kFourMoves;
  if (rules.corners == Corners::kOne) features |= kCornersOne;
  if (rules.corners == Corners::kAlways) features |= kCornersAlways;
  if (!rules.true_diagonals()) features |= kOtherDiagonals;
  return features;
}

unsigned features_of(const Leg& leg) {
  return (leg.has_goal_set() ? kGoalSets : 0U) | (leg.budget.is_limited() ? kBudgets : 0U) |
         (leg.goal_costs.empty() ? 0U : kGoalCosts);
}

std::string features_in_words(unsigned features) {
  std::vector<std::string_view> words;
  for (const FeatureInfo& info : kFeatures) {
    if ((features & info.feature) != 0) words.push_back(info.in_words);
  }
  return mark_options(list_in_words(words, "or"));
}

std::optional<Notice> refusal(const SolverInfo& solver, unsigned needed) {
  if ((needed & ~solver.supports) == 0) return std::nullopt;
  std::vector<std::string_view> keys;
  for (const FeatureInfo& info : kFeatures) {
    if ((needed & ~solver.supports & info.feature) != 0) keys.push_back(info.key);
  }
  std::vector<std::string_view> able;
  for (const SolverInfo& other : kSolvers) {
    if ((needed & ~other.supports) == 0) able.push_back(other.name);
  }
  constexpr unsigned kSmoothed = kTerrain | kAnyMoves | kGoalSets | kTurnCosts | kBudgets | kAvoiding | kMeanCosts |
                                 kOblongCells | kPerMetre | kKnights;
  const bool may_smooth = solver.course != Course::kSteps && (needed & ~(kSmoothed & ~kOtherDiagonals)) == 0;
  return Notice{
      Code::kUnsupported,
      fmt::format("{} does not support {}; use {}{}", solver.name, features_in_words(needed & ~solver.supports),
                  list_in_words(able, "or"), may_smooth ? phrase(", with `smooth` for waypoints at any angle") : ""),
      {{"algo", std::string(solver.name)},
       {"lacks", fmt::format("{}", fmt::join(keys, ","))},
       {"choices", fmt::format("{}", fmt::join(able, ","))}}};
}

std::string_view name_of(const NeighbourOrder& order) {
  static std::mutex mutex;
  static auto& names = *new std::map<NeighbourOrder, std::string>;
  const std::lock_guard lock(mutex);
  std::string& name = names[order];
  for (size_t at = name.empty() ? 0 : order.size(); at < order.size(); ++at)
    name.append(at > 0 ? "," : "").append(kDirectionNames[order[at]]);
  return name;
}

SolverChoice resolve(const SolverChoice& choice, const Rules& rules, std::vector<Notice>& warnings) {
  const SolverInfo& solver = *choice.solver;
  Tuning tuning = choice.tuning;
  if (!solver.when_tuned.empty()) {
    const bool is_tuned = tuning.heuristic.value_or(Heuristic::kAuto) != Heuristic::kAuto || tuning.weight > 1 ||
                          tuning.ties || tuning.reopen == true || tuning.order;
    return is_tuned ? resolve({&find_solver(solver.when_tuned), tuning}, rules, warnings) : SolverChoice{&solver};
  }
  const auto settle = [&](auto& setting, Knob knob, const char* option, auto fallback) {
    if ((solver.knobs & knob) != 0) {
      if (!setting) setting = fallback;
      return;
    }
    if (setting)
      warnings.push_back({Code::kIgnored,
                          phrase("`{}` does not apply to {} and was ignored", option, solver.name),
                          {{"option", option}}});
    setting.reset();
  };
  settle(tuning.heuristic, kHeuristicKnob, "heuristic", Heuristic::kAuto);
  settle(tuning.weight, kWeightKnob, "weight", 1.0);
  // Unless f has both g and h in it, no node is deeper than its equals.
  settle(tuning.ties, kTiesKnob, "ties", (solver.knobs & kWeightKnob) != 0 ? std::optional(Ties::kDeep) : std::nullopt);
  settle(tuning.order, kOrderKnob, "order", std::nullopt);
  settle(tuning.reopen, kReopenKnob, "reopen", false);
  const auto replace_heuristic = [&](std::string_view misfit, std::string_view user) {
    warnings.push_back({Code::kIgnored,
                        phrase("`heuristic={}` does not apply to {}, {} used {}", name_of(*tuning.heuristic), misfit,
                               user, name_of(exact_heuristic(rules))),
                        {{"option", "heuristic"}}});
    tuning.heuristic = Heuristic::kAuto;
  };
  if (tuning.heuristic == Heuristic::kLandmarks && (solver.knobs & kLandmarksKnob) == 0)
    replace_heuristic(solver.name, "which");
  const bool on_hexagons = exact_heuristic(rules) == Heuristic::kHex;
  const bool is_for_squares = tuning.heuristic == Heuristic::kManhattan || tuning.heuristic == Heuristic::kOctile ||
                              tuning.heuristic == Heuristic::kChebyshev;
  if (on_hexagons ? is_for_squares : tuning.heuristic == Heuristic::kHex)
    replace_heuristic(on_hexagons ? "hexagons" : "squares", fmt::format("so {}", solver.name));
  if (tuning.heuristic == Heuristic::kAuto) tuning.heuristic = exact_heuristic(rules);
  return {&solver, tuning};
}

}  // namespace gridpath
