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

  /// A question other than a route, from the settings of its own flags.
  template <class AnyQuery>
  [[nodiscard]] AnyQuery query_from(std::span<const Setting> settings, const Query& defaults = {}) const try {
    std::vector<Notice> none;
    return make_query<AnyQuery>(defaults, settings, context.coordinates, none);
  } catch (const Error& error) {
    throw placed(error, {context.map_name});
  }

  TypedQuery typed;
  StatsContext context;
  /// Whether walls and costs are the file's own, so that lengths published for it can hold.
  bool as_published;
  Pathfinder finder;
};

}  // namespace gridpath
