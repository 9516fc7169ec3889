#pragma once

#include <mutex>

#include "planning/engine/fitted_map.hpp"
#include "solvers/path_solver.hpp"

namespace gridpath {

/// A cost is from the nearest cell of one such group to the nearest of another. All the cells are open.
using CellGroups = std::vector<std::vector<Cell>>;

/// Finds the costs between many places on one map, by floods or by the hubs of `ch`, whichever should be quicker.
/// Threads may share it.
class CostTables {
 public:
  struct Table {
    /// Row by row. Empty if time ran out.
    std::vector<double> costs;
    std::string_view algo;
  };

  explicit CostTables(const FittedMap& map) : map_(map) {}

  /// `prepared`, which may be null, is what the solver has. `timeout` is in milliseconds.
  Table find(const CellGroups& sources, const CellGroups& targets, const ManyToMany* prepared, unsigned threads,
             std::optional<double> timeout = {});

  /// After an edit, while no thread asks.
  void forget() { hubs_.reset(); }

 private:
  const ManyToMany* hubs_if_quicker(double flooding_us, const ManyToMany* prepared, unsigned threads, bool may_prepare);

  const FittedMap& map_;
  std::mutex mutex_;
  std::unique_ptr<PathSolver> hubs_;
};

}  // namespace gridpath
