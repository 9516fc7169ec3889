#pragma once

#include <atomic>

#include "planning/engine/cost_table.hpp"
#include "planning/engine/kept_fields.hpp"
#include "planning/engine/searcher_pool.hpp"
#include "solvers/index_file.hpp"
#include "solvers/registry.hpp"
#include "support/gate.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {

/// What a question needs of an engine. The best solver is the one that the queries so far have paid for.
enum class Need : uint8_t { kMap, kSolver, kBestSolver };

/// A map as one kind of unit finds it, and all that has been prepared for it. It takes no lock itself: whoever calls
/// `prepare` or `edit` holds its gate alone, and everyone else shares it.
class Engine {
 public:
  using Progress = std::function<void(double)>;

  /// The options have been validated.
  Engine(const std::shared_ptr<MapData>& map, const Options& options);

  [[nodiscard]] Gate& gate() { return gate_; }
  [[nodiscard]] const FittedMap& map() const { return map_; }
  [[nodiscard]] const SolverChoice& choice() const { return choice_; }

  [[nodiscard]] bool has(Need need) const;
  /// The solver supports the map.
  void prepare(Need need, const Progress& progress = {});
  /// The time spent on preparing that no answer has reported.
  [[nodiscard]] double unreported_us() const { return unreported_us_; }
  double take_unreported_us() { return unreported_us_ == 0 ? 0 : unreported_us_.exchange(0); }

  // These need the solver.
  std::unique_ptr<SearcherPool::Entry> take_searcher();
  void give_back(std::unique_ptr<SearcherPool::Entry> searcher) { searchers_.give_back(std::move(searcher)); }
  [[nodiscard]] const Promise& promise() const { return promise_; }
  /// The solver that an answer names where no search has named another.
  [[nodiscard]] const SolverChoice& usual_solver() const;

  /// `timeout` is in milliseconds.
  CostTables::Table find_costs(const CellGroups& sources, const CellGroups& targets,
                               std::optional<double> timeout = {});

  [[nodiscard]] const EditLog& edit_log() const { return edit_log_; }
  [[nodiscard]] KeptFields& fields() { return fields_; }
  [[nodiscard]] unsigned threads() const { return threads_; }

  /// What every answer repeats, and what only those of the solver do.
  [[nodiscard]] const std::vector<Notice>& map_warnings() const { return map_warnings_; }
  [[nodiscard]] const std::vector<Notice>& solver_warnings() const { return solver_warnings_; }

  /// Applies edits that have been checked: all, or none if `approve` throws at the new world.
  void edit(std::span<const Edit> edits, std::span<const Link> links,
            const std::function<void(const World&)>& approve = {});

 private:
  [[nodiscard]] SolverSetup setup() const { return {map_.world(), choice_.tuning, map_.components()}; }
  void make_solver(const Preparation& preparation);
  void make_promise();
  void invalidate(const FittedMap::Change& change, bool was_plain);

  Gate gate_;
  Stopwatch since_made_;
  FittedMap map_;
  std::vector<Notice> map_warnings_;
  std::vector<Notice> option_warnings_;
  /// Those, and the promise's.
  std::vector<Notice> solver_warnings_;
  SolverChoice choice_;
  unsigned threads_;
  size_t expected_queries_;
  /// Kept until the solver is first made: a map that has changed is not the one that an index is for.
  std::unique_ptr<IndexFile> index_;
  std::atomic<double> unreported_us_ = 0;

  // All that depends on the map's cells, and so is for `invalidate` to deal with.
  EditLog edit_log_;
  KeptFields fields_;
  CostTables tables_;
  std::unique_ptr<PathSolver> solver_;
  SearcherPool searchers_;
  Promise promise_;
};

}  // namespace gridpath
