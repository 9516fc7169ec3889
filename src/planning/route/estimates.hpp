#pragma once

#include "planning/route/stages.hpp"

namespace gridpath {

/// The search for one query that has `estimates`, and what they let it promise.
class EstimatedSearch {
 public:
  /// `truth` has each cell's cost to the query's goals. Throws if a cell that has one lacks a usable estimate.
  EstimatedSearch(Engine& engine, const Query& query, const Field& truth);

  [[nodiscard]] RouteContext context(Trace* trace) {
    return {engine_, query_, *choice_.solver, promise_, searcher_, trace};
  }
  [[nodiscard]] const SolverChoice& choice() const { return choice_; }

  /// Adds what was found out about the estimates.
  void report(Answer& answer);

 private:
  void take_estimates(const Field& truth);
  void find_faults(const Field& truth);
  void make_promise(const SolverSetup& setup);
  [[nodiscard]] double h(Cell cell) const {
    return h_[static_cast<size_t>(cell.row()) * engine_.map().grid().cols() + cell.col()];
  }

  Engine& engine_;
  const Query& query_;
  std::vector<double> h_;

  std::vector<Cell> overestimated_;
  std::optional<Notice> too_high_;
  std::optional<Notice> inconsistent_;
  /// The most that h is over the true cost, and that it falls by over a step's cost, as ratios.
  double overestimate_ = 1;
  double fall_ = 1;

  SolverChoice choice_;
  Promise promise_;
  std::unique_ptr<PathSolver> solver_;
  SearcherPool::Entry searcher_;
};

}  // namespace gridpath
