#pragma once

#include "cli/options.hpp"
#include "protocol/query_line.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

/// The pathfinder that the command line asks for: what `solve`, `batch` and `field` start from.
struct Workbench {
  /// Loads the first operand. Every flag is checked before the map is read.
  static Workbench open(const Arguments& arguments, size_t expected_queries);

  /// With a progress bar.
  void prepare() const;

  TypedQuery typed;
  StatsContext context;
  /// Whether walls and costs are the file's own, so that lengths published for it can hold.
  bool as_published;
  Pathfinder finder;
};

}  // namespace gridpath
