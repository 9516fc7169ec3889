#pragma once

#include <gtest/gtest.h>

#include "planning/checks.hpp"
#include "reference.hpp"
#include "solvers/solver_spec.hpp"
#include "support/text.hpp"

namespace gridpath::test {

inline SolverChoice choice_of(std::string_view spec) { return parse_solver_specs(spec, {}).front().choice; }

inline bool supports(std::string_view spec, const World& world, const Rules& rules, const Query& query = {}) {
  return !refusal(*choice_of(spec).solver, features_of(gridpath::World(world.grid(), rules)) | features_of(query, {}));
}

inline Options options_for(std::string_view spec, const Rules& rules = {}, const Footprint& footprint = {}) {
  return {.algo = std::string(spec),
          .moves = rules.moves,
          .diagonal_cost = rules.diagonal_cost,
          .corners = std::string(name_in(kCornerNames, rules.corners)),
          .turn_cost = rules.turn_cost,
          .radius = footprint.radius,
          .wall_margin = footprint.wall_margin,
          .jobs = 1,
          .expected_queries = 1};
}

/// A pathfinder on a world, to be called like a function.
class Asker : public Pathfinder {
 public:
  Asker(const World& world, std::string_view spec, const Rules& rules = {}, const Footprint& footprint = {},
        int64_t expected_queries = 1, int jobs = 1)
      : Pathfinder(world.map(), with_load(options_for(spec, rules, footprint), expected_queries, jobs)) {}

  Answer operator()(const Query& query) const { return route(query); }

 private:
  static Options with_load(Options options, int64_t expected_queries, int jobs) {
    options.expected_queries = expected_queries;
    options.jobs = jobs;
    return options;
  }
};

/// Every registered solver as it comes, and those with settings under each of them.
inline std::vector<std::string> all_specs() {
  std::vector<std::string> specs;
  for (const SolverInfo& solver : registered_solvers()) {
    if (solver.course == Course::kLine) continue;
    specs.emplace_back(solver.name);
    const auto add = [&](Knob knob, std::initializer_list<std::string_view> settings) {
      for (const std::string_view setting : settings) {
        if ((solver.knobs & knob) != 0) specs.push_back(std::string(solver.name).append(":").append(setting));
      }
    };
    add(kHeuristicKnob,
        {"heuristic=manhattan", "heuristic=octile", "heuristic=euclidean", "heuristic=chebyshev", "heuristic=zero"});
    add(kLandmarksKnob, {"heuristic=landmarks"});
    add(kWeightKnob, {"weight=1.2", "weight=3", "weight=1.5:reopen", "weight=1.5:heuristic=landmarks"});
    add(kTiesKnob, {"ties=fifo"});
    add(kTiesKnob, {"ties=lifo", "ties=cell"});
    add(kOrderKnob, {"order=sw+w+s"});
    // Without its memory, ida can finish only on the tiniest maps.
    if (solver.name != "ida") add(kReopenKnob, {"heuristic=manhattan:reopen"});
  }
  return specs;
}

inline std::vector<std::string> plain_specs() {
  const auto names = solver_names();
  std::vector<std::string> specs(names.begin(), names.end());
  std::erase_if(specs, [](const std::string& name) { return find_solver(name).course == Course::kLine; });
  specs.emplace_back("astar:heuristic=landmarks");
  return specs;
}

inline std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace_if(
      name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

}  // namespace gridpath::test
