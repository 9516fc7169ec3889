#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gridpath {

/// A GeoTIFF's keys. A value begins with its type: s for shorts and d for doubles, with spaces between, or t for text.
using GeoKeys = std::map<int, std::string>;

/// A coordinate reference system: what it takes to measure the ground, and to hand the system on. Nothing is projected.
struct Crs {
  enum Kind : uint8_t { kProjected, kGeographic, kMercator };

  /// From "EPSG:32633", "EPSG:2263+5703", WKT, a PROJ string, an ArcInfo .prj file, or `text_of` some keys. Throws for
  /// anything else.
  static Crs parse(std::string_view text);
  static std::string text_of(const GeoKeys& keys);

  /// For a message.
  [[nodiscard]] std::string name() const;
  /// Nothing where the two are written so differently that there is no telling.
  [[nodiscard]] std::optional<bool> is_same_as(const Crs& other) const;

  /// As it was given.
  std::string text;
  Kind kind = kProjected;
  /// In metres or, for a geographic system, in radians.
  double unit = 1;
  /// In metres, where the system says.
  std::optional<double> height_unit{};
  double semi_major_axis = 6378137;
  double flattening = 1 / 298.257223563;
  /// For Mercator: the scale on the equator, and the y of that.
  double scale = 1;
  double false_northing = 0;
  /// 0 where it has none.
  int epsg = 0;
  bool is_wkt = false;
  GeoKeys keys{};
  /// What defines it, without the names, to compare with another that is written in the same way.
  std::string parameters{};
};

}  // namespace gridpath
