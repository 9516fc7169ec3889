#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <thread>

#include "planning/fitted_map.hpp"
#include "solvers/index_file.hpp"
#include "solvers/registry.hpp"
#include "support/gate.hpp"

namespace gridpath {

/// What is behind a `Pathfinder`: one map, one solver, and the search state of each thread that is asking.
///
/// Searches share the gate. Preparing and editing hold it alone.
class Planner {
 public:
  using Progress = std::function<void(double)>;

  Planner(std::shared_ptr<MapData> map, const Options& options);

  double prepare(const Progress& progress);
  void check(const Query& query) const;
  /// `trace` may be null.
  void answer(const Query& query, Answer& answer, Trace* trace);
  [[nodiscard]] Field field(const FieldQuery& query) const;
  void edit(std::span<const Edit> edits);

  [[nodiscard]] std::shared_ptr<MapData> map() const;
  /// The map as it is searched now, with the footprint applied.
  [[nodiscard]] std::shared_ptr<const Grid> grid() const;
  [[nodiscard]] const Rules& rules() const { return map_.rules(); }
  [[nodiscard]] bool is_edited() const { return edited_; }
  [[nodiscard]] unsigned threads() const { return threads_; }

 private:
  /// What one search needs to itself.
  struct Desk {
    std::unique_ptr<Searcher> searcher;
    Solution solution;
    std::thread::id last_user;
  };

  [[nodiscard]] const SolverInfo& info() const { return *choice_.solver; }
  [[nodiscard]] SolverSetup setup() const { return {map_.grid(), map_.rules(), choice_.tuning, map_.components()}; }
  void make_ready(const Progress& progress, bool may_review);
  void make_solver(const Preparation& preparation);
  void drop_solver();
  void gather_warnings();
  std::unique_ptr<Desk> take_desk();
  void return_desk(std::unique_ptr<Desk> desk);
  void search(const Query& query, Answer& answer, Trace* trace);
  void describe(const Query& query, const Solution& solution, Answer& answer) const;

  mutable Gate gate_;
  Stopwatch made_;
  FittedMap map_;
  std::vector<Notice> option_warnings_;
  SolverChoice choice_;
  unsigned threads_;
  /// Kept until the solver is first made: a map that has changed is not the one that an index is for.
  std::unique_ptr<IndexFile> index_;

  std::unique_ptr<PathSolver> solver_;
  Promise promise_;
  /// Those that every answer has.
  std::vector<Notice> warnings_;
  std::atomic<double> unreported_us_ = 0;
  std::atomic<bool> edited_ = false;

  size_t expected_queries_;
  std::mutex desks_mutex_;
  std::vector<std::unique_ptr<Desk>> idle_desks_;
};

}  // namespace gridpath
