#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "formats/source.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// A picture as brightness and opacity, each from 0 to 255, exactly as stored: no gamma is applied.
struct GreyImage {
  struct Pixel {
    uint8_t grey;
    uint8_t alpha;
  };

  /// Throws, before taking any memory, if a map may not be this large.
  GreyImage(int64_t height, int64_t width);

  Pixel& at(int row, int col) { return pixels[static_cast<size_t>(row) * cols + col]; }

  int rows;
  int cols;
  ZeroedArray<Pixel> pixels;
};

GreyImage decode_png(const Source& source);
GreyImage decode_pgm(const Source& source);

/// PNG or PGM, by the content.
GreyImage decode_image(const Source& source);

/// `channels` is 1 for grey and 3 for red, green and blue.
std::string encode_png(int rows, int cols, int channels, std::span<const uint8_t> samples);

}  // namespace gridpath
