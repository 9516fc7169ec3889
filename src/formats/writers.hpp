#pragma once

#include <string>
#include <vector>

#include "formats/map_formats.hpp"

namespace gridpath {

std::string write_ascii(const Map& map);
std::string write_json(const Map& map);
std::string write_csv(const Map& map);
std::string write_movingai(const Map& map);
std::string write_png(const Map& map);

/// What `bytes` fails to hold of `map`, found by reading it back.
std::vector<std::string> conversion_losses(const Map& map, const MapFormat& format, const std::string& bytes);

/// `#`, `.` or the digit nearest to the cost.
char ascii_symbol(double cost);

}  // namespace gridpath
