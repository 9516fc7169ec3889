// What the readers of rasters share: missing cells, and the files beside one that say where it lies.
#pragma once

#include <cmath>

#include "formats/reading.hpp"
#include "formats/source.hpp"

namespace gridpath {

/// Cells that are no whole numbers are mostly floats, and a header has their no-data to more digits, or to fewer.
inline bool matches_no_data(double number, double no_data) {
  if (number == no_data) return true;
  constexpr double kNearFloatsEnd = 1e30;
  if (std::abs(no_data) > kNearFloatsEnd) return std::abs(number) > kNearFloatsEnd && (number < 0) == (no_data < 0);
  if (!(std::abs(number - no_data) <= std::abs(no_data) * 0x1p-23)) return false;
  return number != std::floor(number) || no_data != std::floor(no_data) || number == static_cast<float>(no_data);
}

/// The file with the raster's name and this extension, in either case.
std::optional<std::filesystem::path> file_beside(const Source& source, const std::string& extension);

/// Gives a raster that has its `world` a reference system: the one that its file names, or else a .prj file's. Without
/// either, throws if it may be in degrees or not.
void add_crs(MapData& map, std::string named, const Source& source, const ReadOptions& options);

}  // namespace gridpath
