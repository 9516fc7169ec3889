#pragma once

#include <string>
#include <vector>

#include "formats/map_formats.hpp"

namespace gridpath {

std::string write_ascii(const MapData& map);
std::string write_json(const MapData& map);
std::string write_csv(const MapData& map);
std::string write_movingai(const MapData& map);
std::string write_npy(const MapData& map);
std::string write_esri(const MapData& map);
std::string write_geotiff(const MapData& map);
std::string write_png(const MapData& map);

/// What `bytes` fails to hold of `map`, found by reading it back.
std::vector<Notice> conversion_losses(const MapData& map, const MapFormat& format, const std::string& bytes);

/// `#`, `.` or the digit nearest to the cost.
char ascii_symbol(double cost);

}  // namespace gridpath
