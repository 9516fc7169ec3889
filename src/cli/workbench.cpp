#include "cli/workbench.hpp"

#include "cli/terminal.hpp"
#include "experiment/trial.hpp"
#include "formats/map_formats.hpp"
#include "planning/engine/fitted_map.hpp"
#include "planning/options.hpp"

namespace gridpath {

Workbench Workbench::open(const Arguments& arguments, size_t expected_queries) {
  const TypedQuery typed = read_query(arguments);
  const ReadOptions reading = read_reading(arguments);
  Options options = read_options(arguments);
  find_option(option_table(), "algo").set(options, arguments.text("--algo").value_or("astar"));
  options.expected_queries = static_cast<int64_t>(expected_queries);

  MapData map = load_map(arguments.operands().front(), reading);
  StatsContext context(map, typed.coordinates(map), rules_of(options), flag_wording());
  context.with_path = !arguments.has("--no-path");
  try {
    options = in_cells(options, context.coordinates);
    // Only here is it known that the radius may have been meant in the map's own unit.
    if (options.radius > 0 && !footprint_of(options, map.geometry()).keeps_clear()) {
      map.warnings.push_back(radius_changes_nothing(map.frame.world && typed.coords != Coords::kWorld));
      options.radius = 0;
    }
    return {typed, context, keeps_published_costs(reading), Pathfinder(Inside::map(std::move(map)), options)};
  } catch (const Error& error) {
    throw placed(error, {context.map_name});
  }
}

void Workbench::prepare() const {
  ProgressBar progress("preparing");
  finder.prepare([&](double share) { progress.show(share); });
}

}  // namespace gridpath
