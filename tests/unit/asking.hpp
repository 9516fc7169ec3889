#pragma once

#include <gtest/gtest.h>

#include "experiment/solver_spec.hpp"
#include "reference.hpp"
#include "support/error.hpp"

namespace gridpath::test {

inline SolverChoice choice_of(std::string_view spec) { return parse_solver_specs(spec, {}).front().choice; }

inline bool supports(std::string_view spec, const World& world, const Rules& rules, const Query& query = {}) {
  return !refusal(*choice_of(spec).solver, features_of(world.grid(), rules) | features_of(query));
}

/// A solver that is ready to answer on a world.
class Asker {
 public:
  Asker(const World& world, std::string_view spec, const Rules& rules = {}, const Footprint& footprint = {},
        const Preparation& preparation = {})
      : grid_(world.grid()), planner_(grid_, {choice_of(spec), rules, footprint}, preparation) {
    planner_.prepare();
  }

  Answer operator()(const Request& request, Trace* trace = nullptr) const {
    Answer answer;
    planner_.answer(request, answer, 0, trace);
    return answer;
  }

  Planner& planner() { return planner_; }

 private:
  Grid grid_;
  Planner planner_;
};

/// Every registered solver as it comes, and those with settings under each of them.
inline std::vector<std::string> all_specs() {
  std::vector<std::string> specs;
  for (const SolverInfo& solver : registered_solvers()) {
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
    add(kReopenKnob, {"heuristic=manhattan:reopen"});
  }
  return specs;
}

inline std::vector<std::string> plain_specs() {
  const auto names = solver_names();
  std::vector<std::string> specs(names.begin(), names.end());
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
