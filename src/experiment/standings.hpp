#pragma once

#include "experiment/summary.hpp"

namespace gridpath {

/// Solvers side by side over maps that they all ran, so that every figure of one can be held against another's.
struct Standing {
  struct Row {
    size_t solver = 0;
    Tally tally;
  };

  /// Against the first row that ran.
  [[nodiscard]] std::optional<double> speed_of(const Row& row) const;

  /// "22 maps, 41 queries", for one.
  std::string title;
  size_t maps = 0;
  std::vector<Row> rows{};
};

/// First, the solvers that ran on the most maps, with any that ran on none. Then those that skipped some, beside all
/// others that ran where they did.
std::vector<Standing> standings(const Summary& summary);

/// Every solver on one map, with no title.
Standing standing_on(const MapSummary& map);

/// How many times as fast a solver is as the first that ran, over the maps that both ran.
std::optional<double> overall_speed(const Summary& summary, size_t solver);

}  // namespace gridpath
