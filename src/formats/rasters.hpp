#pragma once

// Writing any grid of numbers, such as a map's costs or a field, as NumPy and GIS programs read it.

#include <functional>
#include <string_view>

#include "protocol/field_json.hpp"

namespace gridpath {

struct Raster {
  int rows;
  int cols;
  /// Infinite where there is none.
  std::function<double(Cell)> number;
  /// Into which NumPy's format cuts the rows.
  int floors = 1;
};

/// As doubles, or as bytes if they all fit.
void write_npy_raster(const Raster& raster, bool as_bytes, const TextSink& sink);

/// With the frame's place in the world, if a raster can hold it. With `digits` 0, numbers read back exactly.
void write_esri_raster(const Raster& raster, const Frame& frame, int digits, const TextSink& sink);

/// As doubles, with the frame's place and reference system.
void write_geotiff_raster(const Raster& raster, const Frame& frame, const TextSink& sink);

/// For a file that has been written in this format: adds any .prj file, or says that the reference system is lost.
std::vector<Notice> keep_crs(std::string_view format, const std::string& path, const Frame& frame);

}  // namespace gridpath
