// Routes as GeoJSON, in the map's own coordinates. docs/ground.md describes it.
#pragma once

#include "protocol/stats_json.hpp"

namespace gridpath {

/// A FeatureCollection, up to its first feature; and what ends it.
std::string begin_features(const StatsContext& context);
inline constexpr std::string_view kEndOfFeatures = "]}\n";

/// `properties` is a JSON object. Without a route, there is no geometry.
void append_feature(std::string& out, const StatsContext& context, const Answer& answer, std::string_view properties);

/// A warning if GeoJSON cannot name the map's reference system.
std::vector<Notice> geojson_losses(const StatsContext& context);

/// A collection of one route, with its stats.
std::string as_geojson(StatsContext context, const Answer& answer);

}  // namespace gridpath
