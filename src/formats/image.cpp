// A plain image as a map: dark is wall, or each grey is a cost.

#include "formats/image.hpp"

#include "formats/readers.hpp"

namespace gridpath {

GreyImage::GreyImage(int64_t height, int64_t width) : rows(static_cast<int>(height)), cols(static_cast<int>(width)) {
  check_map_size(height, width);
  pixels = ZeroedArray<Pixel>(height * width);
}

GreyImage decode_image(const Source& source) {
  try {
    if (is_png(source)) return decode_png(source);
    if (is_pgm(source)) return decode_pgm(source);
    throw Error(Code::kBadMap, "this is neither a PNG nor a PGM (P2 or P5) image; convert it to one of those");
  } catch (const Error& error) {
    throw placed(error, {source.name()});
  }
}

MapData read_image_map(Source& source, const ReadOptions& options) {
  GreyImage image = decode_image(source);
  MapData map{Grid::from_costs(image.rows, image.cols, [&](int row, int col) -> double {
    // As it looks on white paper, so that a drawing on a clear background has an open floor.
    const auto [grey, alpha] = image.at(row, col);
    const int seen = 255 - ((255 - grey) * alpha + 127) / 255;
    if (options.values == Values::kCosts) return seen;
    return seen < options.threshold ? kWall : 1;
  })};
  if (options.values != Values::kCosts)
    map.blocked_hint = phrase("dark pixels are walls, and `threshold` says how dark");
  return map;
}

}  // namespace gridpath
