#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "formats/cells.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// A picture as brightness and opacity, exactly as stored: no gamma is applied, and nothing is scaled.
class GreyImage {
 public:
  static constexpr int kOpaque = 255;

  /// Throws, before taking any memory, if a map may not be this large. `white` is the highest grey, up to 65,535.
  GreyImage(int64_t rows, int64_t cols, int white);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  [[nodiscard]] int white() const { return white_; }
  [[nodiscard]] int out_of_255(double grey) const { return (static_cast<int>(grey) * 255 + white_ / 2) / white_; }

  // Pixels are numbered row by row.
  [[nodiscard]] int grey(size_t at) const { return white_ > 255 ? high_[at] << 8 | low_[at] : low_[at]; }
  [[nodiscard]] int alpha(size_t at) const { return has_clear_ ? kOpaque - clearness_[at] : kOpaque; }

  void set(size_t at, int grey, int alpha = kOpaque) {
    low_[at] = static_cast<uint8_t>(grey);
    if (white_ > 255) high_[at] = static_cast<uint8_t>(grey >> 8);
    if (alpha != kOpaque) has_clear_ = true;
    if (has_clear_) clearness_[at] = kOpaque - alpha;
  }

  /// The greys of an opaque image with a byte for each; null for another.
  [[nodiscard]] const uint8_t* bytes() const { return white_ > 255 || has_clear_ ? nullptr : low_.data(); }

 private:
  int rows_;
  int cols_;
  int white_;
  bool has_clear_ = false;
  // A plane that is never written takes no memory.
  ZeroedArray<uint8_t> low_;
  ZeroedArray<uint8_t> high_;
  ZeroedArray<uint8_t> clearness_;
};

constexpr int luma(int red, int green, int blue) { return (299 * red + 587 * green + 114 * blue + 500) / 1000; }

/// An image's greys as cells. A pixel less opaque than `least_alpha` is empty, and others are as they look on white;
/// below 0, opacity is ignored.
class ImageCells final : public Cells {
 public:
  ImageCells(std::string_view file, const GreyImage& image, int least_alpha)
      : Cells(file, image.rows(), image.cols()), image_(image), least_alpha_(least_alpha) {}

  void read(int row, std::span<Value> values) const override;
  [[nodiscard]] const uint8_t* bytes(int row) const override;

 private:
  const GreyImage& image_;
  int least_alpha_;
};

/// The grey, out of 255, that robots' map savers write for space that was never seen.
inline constexpr int kUnexploredGrey = 205;

GreyImage decode_png(const Source& source);
GreyImage decode_netpbm(const Source& source);
GreyImage decode_bmp(const Source& source);
GreyImage decode_jpeg(const Source& source);
/// EXIF's number for how viewers turn it, from 1 for not at all to 8.
int jpeg_orientation(const Source& source);

/// Any of those, by the content.
GreyImage decode_image(const Source& source);

/// `channels` is 1 for grey and 3 for red, green and blue.
std::string encode_png(int rows, int cols, int channels, std::span<const uint8_t> samples);

}  // namespace gridpath
