#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "grid/clearance.hpp"
#include "grid/components.hpp"
#include "planning/answer.hpp"

namespace gridpath {

struct Edit {
  Cell cell;
  double cost;
};

/// Answers requests on one map with one solver. What any solver can get by being asked the right queries on the right
/// grid is done here, once: the footprint, via points, the nearest cell, smoothing and explanations.
class Planner {
 public:
  struct Options {
    SolverChoice choice;
    Rules rules;
    Footprint footprint;
    /// How many threads will ask for answers, numbered from 0.
    unsigned workers = 1;
  };

  /// Throws if the solver cannot take this map under these rules. Only `edit` changes the map.
  Planner(Grid& map, const Options& options, Preparation preparation);

  /// Makes the solver ready. Call it before the first answer and after edits, while no answer is under way.
  /// Returns the microseconds that preparation has taken since the last call.
  double prepare(unsigned worker = 0);

  /// Gives one more worker its search state, after `prepare`. Each may do so for itself while others answer.
  void enlist(unsigned worker);

  /// Throws if this request could not be answered.
  void check(const Request& request) const;

  /// Reuses the memory of `answer`. `trace` may be null.
  void answer(const Request& request, Answer& answer, unsigned worker = 0, Trace* trace = nullptr) const;

  /// Applies all the edits, or throws and applies none.
  void edit(std::span<const Edit> edits);

  [[nodiscard]] const Grid& map() const { return map_; }
  /// The map as the solver sees it, with the footprint applied.
  [[nodiscard]] const Grid& grid() const { return fitted_ ? *fitted_ : map_; }
  [[nodiscard]] const Rules& rules() const { return options_.rules; }

 private:
  [[nodiscard]] const SolverInfo& info() const { return *options_.choice.solver; }
  [[nodiscard]] Problem problem() const { return {grid(), options_.rules, options_.choice.tuning}; }
  [[nodiscard]] const Components& components() const;
  [[nodiscard]] std::optional<Grid> fitted_grid() const;
  Status find_route(const Request& request, Searcher& searcher, Solution& solution, Trace* trace) const;
  void search_legs(const Query& query, Searcher& searcher, Solution& solution, Trace* trace) const;
  void search_any_goal(const Query& query, Searcher& searcher, Solution& solution, Trace* trace) const;
  void describe(const Request& request, Answer& answer) const;

  Grid& map_;
  Options options_;
  Preparation preparation_;
  std::vector<std::string> warnings_;
  std::optional<Grid> fitted_;
  std::unique_ptr<PathSolver> solver_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
  double unreported_us_ = 0;
  mutable std::mutex components_mutex_;
  mutable std::optional<Components> components_;
};

}  // namespace gridpath
