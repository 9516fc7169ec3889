#include "formats/layers.hpp"

#include <set>

#include "formats/alignment.hpp"
#include "formats/heights.hpp"
#include "formats/map_formats.hpp"
#include "grid/grid_builder.hpp"

namespace gridpath {
void lay_costs(MapData& map, const ReadOptions& options) {
  if (options.layer_files.empty()) return;
  const Grid& own = map.grid;
  // The dearest so far, with infinity for a wall and 0 where no layer lies.
  ZeroedArray<double> laid(own.index_count());
  std::vector<bool> replaced(own.index_count());

  for (const std::string& path : options.layer_files) {
    Source source = Source::read(path);
    const bool is_mask = detect_format(source).name == "ros";
    // Heights need no legend, so it is the layers'.
    const bool takes_legend = options.values == Values::kHeights;
    MapData layer = read_map(source, {.legend = takes_legend ? options.legend : options.legend.of_missing_values(),
                                      .values = Values::kCosts,
                                      .unknown_is_free = true,
                                      .is_layer = true,
                                      .classes = options.legend});
    const bool has_bits =
        layer.grid.uniform() && layer.grid.cheapest() == 1 && layer.grid.open_cells() < layer.grid.cells();
    if (!is_mask && has_bits && !layer.has_classes && !(takes_legend && options.legend.has_numbers()))
      report(layer.warnings, guess::kBitsAsCosts);
    if (!is_mask && options.legend.has_numbers() && !takes_legend && !layer.has_classes)
      report(layer.warnings, guess::kLegendNotForLayers);
    try {
      Alignment(map, layer, "costs", map.warnings).for_each_match([&](Cell cell, Cell over) {
        double& cost = laid[own.index(cell)];
        cost = std::max(cost, layer.grid.open(over) ? layer.grid.cost(over) : HUGE_VAL);
        if (!is_mask) replaced[own.index(cell)] = true;
      });
    } catch (const Error& error) {
      throw placed(error, {source.name()});
    }
    for (Notice warning : layer.warnings) {
      warning.pattern = phrase("`costs` {}: {}", printable(source.name()), warning.pattern);
      map.warnings.push_back(std::move(warning));
    }
  }
  bool lost_terrain = false;
  size_t uncovered = 0;
  // A matrix of costs takes the place of the map's own. A robot's mask only adds to them.
  Grid grid = Grid::from_costs(own.rows(), own.cols(), [&](int row, int col) {
    const size_t at = own.index(row, col);
    if (!own.open(row, col) || std::isinf(laid[at])) return kWall;
    uncovered += laid[at] == 0 ? 1 : 0;
    lost_terrain = lost_terrain || (replaced[at] && own.cost_at(at) > laid[at]);
    return replaced[at] ? laid[at] : std::max(laid[at], own.cost_at(at));
  });
  if (lost_terrain && !own.uniform()) report(map.warnings, guess::kReplacedCosts);
  if (uncovered > 0 && options.values == Values::kHeights)
    report(map.warnings, guess::kPartlyCovered, counted(uncovered, "cell"));
  map.grid = std::move(grid);
}

namespace {

Zones zones_in(const MapData& layer, const MapData& map, Warnings& warnings) {
  Zones zones;
  std::pair<const double, std::vector<Cell>>* last = nullptr;
  Alignment(map, layer, "zones", warnings).for_each_match([&](Cell cell, Cell over) {
    const double value = (*layer.topography.heights)[layer.grid.index(over)];
    if (std::isnan(value)) return;
    if (last == nullptr || last->first != value) last = &*zones.try_emplace(value).first;
    if (last->second.empty() || last->second.back() != cell) last->second.push_back(cell);
    if (zones.size() > kMostZones)
      throw Error(
          Code::kOverLimit,
          phrase(
              "`zones` is over the limit of 10,000 different values; give each area one number, and the rest no-data"),
          {{"option", "zones"}});
  });
  if (zones.empty())
    throw Error(Code::kMissingPoint, "no cell of the map has a zone; give the areas numbers", {{"option", "zones"}});
  std::set<double> outside;
  for (int row = 0; row < layer.grid.rows(); ++row) {
    double before = NAN;
    for (const double value :
         std::span(*layer.topography.heights).subspan(layer.grid.index(row, 0), layer.grid.cols())) {
      if (!std::isnan(value) && std::exchange(before, value) != value && !zones.contains(value) &&
          outside.size() < kMostZones)
        outside.insert(value);
    }
  }
  if (!outside.empty()) report(warnings, guess::kZonesOffMap, counted(outside.size(), "zone"), *outside.begin());
  if (zones.begin()->first == 0) report(warnings, guess::kZoneZero, counted(zones.begin()->second.size(), "cell"));
  return zones;
}

}  // namespace

Zones read_zones(Source source, const MapData& map, Warnings& warnings) try {
  const MapData layer = read_as_heights(source, map.grid.rows(), map.grid.cols());
  warnings.insert(warnings.end(), layer.warnings.begin(), layer.warnings.end());
  return zones_in(layer, map, warnings);
} catch (const Error& error) {
  throw placed(error, {source.name()});
}

}  // namespace gridpath
