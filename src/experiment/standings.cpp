#include "experiment/standings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace gridpath {
namespace {

/// In the order of their addresses.
using MapSet = std::vector<const MapSummary*>;

MapSet maps_run_by(const Summary& summary, size_t solver) {
  MapSet maps;
  for (const auto& [index, map] : summary.maps()) {
    if (map.tallies[solver].ran() > 0) maps.push_back(&map);
  }
  std::ranges::sort(maps);
  return maps;
}

MapSet in_both(const MapSet& one, const MapSet& other) {
  MapSet both;
  std::ranges::set_intersection(one, other, std::back_inserter(both));
  return both;
}

Tally tally_over(const Summary& summary, const MapSet& maps, size_t solver) {
  Tally tally;
  for (const auto& [index, map] : summary.maps()) {
    if (std::ranges::binary_search(maps, &map)) tally.add(map.tallies[solver]);
  }
  return tally;
}

std::optional<double> speed_ratio(const Tally& tally, const Tally& baseline) {
  const std::optional<double> own = tally.search_us.value();
  const std::optional<double> theirs = baseline.search_us.value();
  return own && theirs && *own > 0 ? std::optional(*theirs / *own) : std::nullopt;
}

/// The sets of maps to make a standing of.
std::vector<MapSet> sets_to_show(std::vector<MapSet> runs) {
  std::ranges::stable_sort(runs, std::greater(), &MapSet::size);
  std::vector<MapSet> sets{runs.front()};
  for (const MapSet& own : runs) {
    const auto shows_it = [&](const MapSet& set) { return std::ranges::includes(own, set); };
    if (own.empty() || std::ranges::any_of(sets, shows_it)) continue;
    MapSet shared = sets.size() > 1 ? in_both(sets.back(), own) : MapSet();
    if (shared.empty()) {
      sets.push_back(own);
    } else {
      sets.back() = std::move(shared);
    }
  }
  return sets;
}

}  // namespace

std::optional<double> Standing::speed_of(const Row& row) const {
  const auto first = std::ranges::find_if(rows, [](const Row& one) { return one.tally.search_us.count() > 0; });
  return first == rows.end() ? std::nullopt : speed_ratio(row.tally, first->tally);
}

std::vector<Standing> standings(const Summary& summary) {
  const std::vector<Tally> totals = summary.totals();
  std::vector<MapSet> runs;
  for (size_t solver = 0; solver < totals.size(); ++solver) runs.push_back(maps_run_by(summary, solver));
  const size_t all_maps = std::ranges::count_if(summary.maps(), [](const auto& map) { return map.second.rows > 0; });
  std::vector<Standing> all;
  for (const MapSet& maps : runs.empty() ? runs : sets_to_show(runs)) {
    Standing standing{.maps = maps.empty() ? all_maps : maps.size()};
    size_t queries = 0;
    for (size_t solver = 0; solver < runs.size(); ++solver) {
      const bool never_ran = runs[solver].empty();
      if (never_ran ? !all.empty() : !std::ranges::includes(runs[solver], maps)) continue;
      standing.rows.push_back({solver, never_ran ? totals[solver] : tally_over(summary, maps, solver)});
      if (!never_ran || maps.empty()) queries = std::max(queries, standing.rows.back().tally.queries);
    }
    standing.title = standing.maps == all_maps ? counted(all_maps, "map")
                                               : fmt::format("{} of the {} maps", standing.maps, all_maps);
    standing.title += ", " + counted(queries, "query");
    all.push_back(std::move(standing));
  }
  return all;
}

Standing standing_on(const MapSummary& map) {
  Standing standing{.maps = 1};
  for (const Tally& tally : map.tallies) standing.rows.push_back({standing.rows.size(), tally});
  return standing;
}

std::optional<double> overall_speed(const Summary& summary, size_t solver) {
  for (size_t first = 0; first < summary.solvers().size(); ++first) {
    const MapSet theirs = maps_run_by(summary, first);
    if (tally_over(summary, theirs, first).search_us.count() == 0) continue;
    const MapSet both = in_both(theirs, maps_run_by(summary, solver));
    return speed_ratio(tally_over(summary, both, solver), tally_over(summary, both, first));
  }
  return std::nullopt;
}

}  // namespace gridpath
