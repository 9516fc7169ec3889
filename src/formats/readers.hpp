#pragma once

#include <filesystem>
#include <vector>

#include "formats/reading.hpp"
#include "formats/source.hpp"

namespace gridpath {

using Reader = MapData(Source&, const ReadOptions&);
using Recogniser = bool(const Source&);
/// The other files that are part of a map, such as its image.
using CompanionFinder = std::vector<std::filesystem::path>(const Source&);

inline constexpr size_t kMostMapfMebibytes = 4;

Reader read_ascii;
Reader read_json_map;
Reader read_matrix;
Reader read_movingai;
Reader read_image_map;
Reader read_npy;
Reader read_esri;
Reader read_geotiff;
Reader read_ros;
Reader read_mapf;
Reader read_tiled;

Recogniser is_json_map;
Recogniser is_matrix;
Recogniser is_movingai;
Recogniser is_png;
Recogniser is_netpbm;
Recogniser is_bmp;
Recogniser is_jpeg;
Recogniser is_npy;
/// By its header alone.
Recogniser is_npy_grid;
Recogniser is_esri;
Recogniser is_tiff;
Recogniser is_ros;
Recogniser is_mapf;
Recogniser is_tiled;

CompanionFinder json_companions;
CompanionFinder raster_companions;
CompanionFinder ros_companions;
CompanionFinder tiled_companions;

}  // namespace gridpath
