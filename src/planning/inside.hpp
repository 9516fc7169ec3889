#pragma once

#include "grid/map_data.hpp"
#include "gridpath/gridpath.hpp"

namespace gridpath {

struct FleetRecord;

/// The library's own way into the public classes, for what reads, writes and draws them. Each throws for an object
/// that has been moved from.
struct Inside {
  static Map map(std::shared_ptr<MapData> data) { return Map(std::move(data)); }
  static Map map(MapData data) { return Map(std::make_shared<MapData>(std::move(data))); }
  static Field field(std::shared_ptr<const CostField> costs, std::vector<Notice> warnings, double search_us) {
    return {std::move(costs), std::move(warnings), search_us};
  }
  static Fleet fleet(Engines& engines, const FleetQuery& query);

  static std::vector<Notice>& warnings(Field& field) { return field.warnings_; }

  static const MapData& of(const Map& map);
  static std::shared_ptr<MapData> take(Map map);
  static const CostField& of(const Field& field);
  static const FleetRecord& record_of(const Fleet& fleet);
  /// The memory that a search holds.
  static size_t bytes_of(const Search<Answer>& search);
  static size_t bytes_of(const Search<Field>& search);
  static Engines& of(const Pathfinder& finder);
};

}  // namespace gridpath
