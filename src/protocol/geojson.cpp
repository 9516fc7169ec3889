#include "protocol/geojson.hpp"

namespace gridpath {

std::vector<Notice> geojson_losses(const StatsContext& context) {
  const Crs* const crs = context.coordinates.frame().crs.get();
  if (crs == nullptr || crs->epsg != 0 || crs->is_wkt || crs->text.starts_with('+')) return {};
  return {{Code::kLoss, phrase("GeoJSON cannot name the map's reference system, which has no EPSG code; give `crs` as "
                               "WKT, or set it on the layer in your GIS")}};
}

std::string begin_features(const StatsContext& context) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("type", "FeatureCollection");
  // RFC 7946 knows only WGS 84, but GDAL and QGIS still read this member of the format before it.
  if (const Crs* const crs = context.coordinates.frame().crs.get();
      crs != nullptr && crs->epsg != 4326 && geojson_losses(context).empty()) {
    json.key("crs").begin_object().member("type", "name").key("properties").begin_object();
    json.member("name", crs->epsg != 0 ? fmt::format("urn:ogc:def:crs:EPSG::{}", crs->epsg) : crs->text);
    json.end_object().end_object();
  }
  json.key("features").begin_array();
  return text += '\n';
}

void append_feature(std::string& out, const StatsContext& context, const Answer& answer, std::string_view properties) {
  JsonWriter json(out);
  json.begin_object().member("type", "Feature").key("properties").raw(properties).key("geometry");
  if (answer.path.empty()) {
    json.value(std::nullopt).end_object();
    return;
  }
  const Frame& frame = context.coordinates.frame();
  const Coordinates points(context.coordinates.geometry(), frame, frame.world ? Coords::kWorld : Coords::kXy);
  const size_t count = answer.line.empty() ? answer.path.size() : answer.line.size();
  json.begin_object().member("type", "LineString").key("coordinates").begin_array();
  // A line needs two points.
  for (size_t at = 0; at < std::max<size_t>(count, 2); ++at) {
    const auto [x, y] =
        answer.line.empty() ? points.to_point(answer.path[at % count]) : points.of_waypoint(answer.line[at % count]);
    json.begin_array().value(x).value(y).end_array();
  }
  json.end_array().end_object().end_object();
}

std::string as_geojson(StatsContext context, const Answer& answer) {
  context.with_path = false;
  std::string stats;
  JsonWriter json(stats);
  write_stats(json.begin_object(), context, answer);
  json.end_object();
  std::string text = begin_features(context);
  append_feature(text, context, answer, stats);
  return text.append("\n").append(kEndOfFeatures);
}

}  // namespace gridpath
