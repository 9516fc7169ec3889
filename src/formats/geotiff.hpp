// What GeoTIFF and GDAL add to TIFF.
#pragma once

#include <cstdint>

namespace gridpath::geotiff {

inline constexpr uint16_t kScaleTag = 33550;
inline constexpr uint16_t kTiePointsTag = 33922;
inline constexpr uint16_t kMatrixTag = 34264;
inline constexpr uint16_t kKeysTag = 34735;
inline constexpr uint16_t kDoublesTag = 34736;
inline constexpr uint16_t kTextsTag = 34737;
inline constexpr uint16_t kMetadataTag = 42112;
inline constexpr uint16_t kNoDataTag = 42113;

/// 1 where coordinates name a pixel's corner, and 2 where they name its centre.
inline constexpr int kRasterTypeKey = 1025;

}  // namespace gridpath::geotiff
