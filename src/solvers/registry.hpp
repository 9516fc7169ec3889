#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "solvers/path_solver.hpp"

namespace gridpath {

/// What a problem or a query can ask of a solver. A set of them is a mask.
enum Feature : unsigned {
  kTerrain = 1U << 0,
  kFourMoves = 1U << 1,
  kCornersOne = 1U << 2,
  kCornersAlways = 1U << 3,
  kOtherDiagonals = 1U << 4,
  kGoalSets = 1U << 5,
  kTurnCosts = 1U << 6,
  kBudgets = 1U << 7,
  kLinks = 1U << 8,
  kFloors = 1U << 9,
  kOneWayCells = 1U << 10,
  kWrapping = 1U << 11,
  kHexagons = 1U << 12,
  kSlopes = 1U << 13,
  kMeanCosts = 1U << 14,
  kAvoiding = 1U << 15,
  /// No solver refuses these: for one that lacks them, each cost is a search of its own.
  kGoalCosts = 1U << 16,
  kEstimates = 1U << 17,
  kOblongCells = 1U << 18,
  kPerMetre = 1U << 19,
  kKnights = 1U << 20,
};

struct FeatureInfo {
  Feature feature;
  std::string_view key;
  /// For `mark_options`, as is `SolverInfo::guarantee_in_words`.
  std::string_view in_words;
};

inline constexpr std::array<FeatureInfo, 20> kFeatures{{
    {kTerrain, "terrain", "terrain costs"},
    {kFourMoves, "moves-4", "`moves=4`"},
    {kCornersOne, "corners-one", "`corners=one`"},
    {kCornersAlways, "corners-always", "`corners=always`"},
    {kOtherDiagonals, "diagonal-cost", "another `diagonal_cost`"},
    {kGoalSets, "goal-sets", "several goals or `within`"},
    {kTurnCosts, "turn-cost", "`turn_cost`"},
    {kBudgets, "budgets", "`max_expanded` or `timeout`"},
    {kAvoiding, "avoid", "`avoid`"},
    {kLinks, "links", "links"},
    {kFloors, "floors", "floors"},
    {kOneWayCells, "one-way", "one-way cells"},
    {kWrapping, "wrap", "`wrap`"},
    {kHexagons, "hex", "hexagons"},
    {kSlopes, "heights", "heights"},
    {kMeanCosts, "step-cost-mean", "`step_cost=mean`"},
    {kEstimates, "estimates", "`estimates`"},
    {kOblongCells, "true-lengths", "cells that are not square"},
    {kPerMetre, "cost-per-metre", "costs by the metre"},
    {kKnights, "moves-16", "`moves=16`"},
}};

/// What a world can be beyond a plain grid.
inline constexpr unsigned kWorlds = kLinks | kFloors | kOneWayCells | kWrapping | kHexagons | kSlopes | kMeanCosts |
                                    kOblongCells | kPerMetre | kKnights;

/// The settings that a solver heeds. A set of them is a mask.
enum Knob : unsigned {
  kHeuristicKnob = 1U << 0,
  kLandmarksKnob = 1U << 1,
  kWeightKnob = 1U << 2,
  kTiesKnob = 1U << 3,
  kReopenKnob = 1U << 4,
  kOrderKnob = 1U << 5,
};

/// What a solver can say of its routes, before it has found any.
struct Promise {
  /// The most that a route's cost can be over the optimum, as a ratio; nothing when there is no such limit.
  std::optional<double> bound;
  /// Why the route may not be optimal.
  std::optional<Notice> cause;
  /// Whether the user may not expect that, and so is warned.
  bool surprising = false;
};

/// What a solver plans: steps between cells; waypoints at centres too; or a line, whose length is then its cost.
enum class Course : uint8_t { kSteps, kWaypoints, kLine };

struct SolverInfo {
  std::string_view name;
  std::string_view description;
  unsigned supports;
  unsigned knobs;
  /// Whether `compare` runs it unasked.
  bool everyday;
  std::string_view guarantee_in_words;
  Promise (*promise)(const SolverSetup&);
  std::unique_ptr<PathSolver> (*make)(const SolverSetup&, const Preparation&);
  Course course = Course::kSteps;
  /// For one that chooses a solver by itself, and so is optimal on every problem at little cost: the solver that it
  /// leaves a problem to when it is given a setting.
  std::string_view when_tuned{};
  /// For one that gives up by itself where it has no budget: why it did.
  Notice (*why_it_gave_up)() = nullptr;
};

std::span<const SolverInfo> registered_solvers();
std::vector<std::string_view> solver_names();

/// The names of the options that its `knobs` stand for.
std::vector<std::string_view> settings_heeded_by(const SolverInfo& solver);

/// What textbooks call a solver, and the solver with any settings.
struct SolverAlias {
  std::string_view name;
  std::string_view meaning;
};
inline constexpr std::array<SolverAlias, 5> kSolverAliases{
    {{"ucs", "dijkstra"}, {"best-first", "greedy"}, {"a*", "astar"}, {"ida*", "ida"}, {"iddfs", "ida:heuristic=zero"}}};

/// Throws an error that suggests the nearest name.
const SolverInfo& find_solver(std::string_view name);
/// Of a name, with any settings after it.
bool gives_lines(std::string_view spec);

unsigned features_of(const World& world);
unsigned features_of(const Leg& leg);

/// "links or floors", with its options marked.
std::string features_in_words(unsigned features);

/// Why the solver cannot take on these features and which solvers can; nothing if it can.
std::optional<Notice> refusal(const SolverInfo& solver, unsigned needed);

/// "n,e,s,w,ne,se,sw,nw", which lives for ever.
std::string_view name_of(const NeighbourOrder& order);

/// Fills in the defaults, and drops what does not apply, with a warning for each.
SolverChoice resolve(const SolverChoice& choice, const Rules& rules, std::vector<Notice>& warnings);

}  // namespace gridpath
