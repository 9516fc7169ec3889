// Uncompressed BMP, which is rows of pixels after a header.

#include <bit>
#include <cstring>

#include "formats/foreign.hpp"
#include "formats/image.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

int64_t bmp_number(std::string_view bytes, size_t at, size_t size) {
  int32_t number = 0;
  if (at + size <= bytes.size()) std::memcpy(&number, &bytes[at], size);
  return number;
}

/// The bits of a pixel that a mask picks, scaled to a byte.
uint32_t bmp_channel(uint32_t pixel, uint32_t mask) {
  if (mask == 0) return 255;
  const uint64_t most = mask >> std::countr_zero(mask);
  return static_cast<uint32_t>((((pixel & mask) >> std::countr_zero(mask)) * uint64_t{255} + most / 2) / most);
}

/// Those of red, green, blue and alpha, where the header gives none.
std::array<uint32_t, 4> usual_bmp_masks(int64_t depth) {
  if (depth == 16) return {0x7C00, 0x3E0, 0x1F, 0};
  return {0xFF0000, 0xFF00, 0xFF, depth == 32 ? 0xFF000000 : 0};
}

}  // namespace

bool is_bmp(const Source& source) {
  const int64_t header_bytes = bmp_number(source.bytes(), 14, 4);
  return source.bytes().starts_with("BM") && header_bytes >= 12 && header_bytes <= 124;
}

GreyImage decode_bmp(const Source& source) {
  const std::string_view bytes = source.bytes();
  const int64_t header_bytes = bmp_number(bytes, 14, 4);
  const int64_t compression = bmp_number(bytes, 30, 4);
  if (header_bytes < 40) throw foreign_format("a BMP image of OS/2", "save it as PNG");
  if (compression != 0 && compression != 3)
    throw foreign_format("a compressed BMP image", "save it as PNG, or as BMP without compression");
  const int64_t depth = bmp_number(bytes, 28, 2);
  if (depth != 24 && (depth > 32 || !std::has_single_bit(static_cast<uint64_t>(depth))))
    throw Error(Code::kBadMap, fmt::format("the BMP image has {} bits a pixel, as none can; save it again", depth));
  const int64_t height = bmp_number(bytes, 22, 4);
  GreyImage image(std::abs(height), bmp_number(bytes, 18, 4), 255);
  const int64_t pixels_begin = bmp_number(bytes, 10, 4);
  const int64_t row_bytes = (image.cols() * depth + 31) / 32 * 4;
  if (pixels_begin < 14 + header_bytes || pixels_begin + row_bytes * image.rows() > std::ssize(bytes))
    throw Error(Code::kBadMap, "the BMP image has fewer pixels than its header says; save or copy it again");

  const auto pixel_at = [&](size_t cell) {
    const auto row = static_cast<int64_t>(cell / image.cols());
    const auto bit = static_cast<int64_t>(cell % image.cols()) * depth;
    const int64_t at = pixels_begin + (height < 0 ? row : height - 1 - row) * row_bytes + bit / 8;
    if (depth > 8) return static_cast<uint32_t>(bmp_number(bytes, at, depth / 8));
    const int64_t entry =
        14 + header_bytes + 4 * (bmp_number(bytes, at, 1) >> (8 - depth - bit % 8) & ((1 << depth) - 1));
    if (entry + 3 > pixels_begin)
      throw Error(Code::kBadMap, "the BMP image uses a colour that its palette lacks; save it again");
    return static_cast<uint32_t>(bmp_number(bytes, entry, 3));
  };
  const size_t cells = static_cast<size_t>(image.rows()) * image.cols();
  std::array<uint32_t, 4> masks = usual_bmp_masks(depth);
  for (size_t channel = 0; compression == 3 && depth > 8 && channel < masks.size(); ++channel)
    masks[channel] = channel < 3 || header_bytes >= 56 ? bmp_number(bytes, 54 + 4 * channel, 4) : 0;
  // Many programs leave the fourth byte at 0, and mean nothing by it.
  bool has_alpha = false;
  for (size_t cell = 0; masks[3] != 0 && cell < cells && !has_alpha; ++cell)
    has_alpha = (pixel_at(cell) & masks[3]) != 0;
  if (!has_alpha) masks[3] = 0;
  for (size_t cell = 0; cell < cells; ++cell) {
    const uint32_t pixel = pixel_at(cell);
    const auto channel = [&](size_t which) { return bmp_channel(pixel, masks[which]); };
    image.set(cell, luma(channel(0), channel(1), channel(2)), channel(3));
  }
  return image;
}

}  // namespace gridpath
