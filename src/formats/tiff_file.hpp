#pragma once

#include <tiffio.h>

#include <span>

#include "formats/number_types.hpp"
#include "support/error.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// The one band of a TIFF's image, row by row.
struct TiffBand {
  uint32_t rows = 0;
  uint32_t cols = 0;
  const NumberType* type = nullptr;
  ZeroedArray<char> samples{};
  /// A byte for each cell, or none: 1 in the strips or tiles that a sparse file leaves out, whose samples are 0.
  ZeroedArray<uint8_t> left_out{};
};

/// A TIFF in memory, through libtiff.
class TiffFile {
 public:
  explicit TiffFile(std::string_view bytes, uint32_t image = 0);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile() = default;

  /// One of TIFF's own tags that have a single number.
  template <class Number>
  [[nodiscard]] Number get(uint32_t tag) const {
    Number number = 0;
    TIFFGetFieldDefaulted(tiff_.get(), tag, &number);
    return number;
  }
  // Other tags. Each is empty unless the tag is there, with that type.
  [[nodiscard]] std::span<const double> doubles(uint32_t tag) const { return list<double>(tag, TIFF_DOUBLE); }
  [[nodiscard]] std::span<const uint16_t> shorts(uint32_t tag) const { return list<uint16_t>(tag, TIFF_SHORT); }
  [[nodiscard]] std::string_view text(uint32_t tag) const;

  /// False if there is no more.
  bool go_to_next_image();

  /// Throws for an image that is too large, or is not one band of real numbers.
  [[nodiscard]] TiffBand decode();

 private:
  template <class T>
  [[nodiscard]] std::span<const T> list(uint32_t tag, TIFFDataType type) const {
    const auto [data, count] = find(tag, type);
    return {static_cast<const T*>(data), count};
  }
  [[nodiscard]] std::pair<const void*, size_t> find(uint32_t tag, TIFFDataType type) const;
  [[nodiscard]] const NumberType& number_type() const;
  /// A strip or a tile.
  void decode_chunk(uint32_t chunk, TiffBand& band);
  [[nodiscard]] Error damaged() const;

  std::string_view bytes_;
  uint64_t position_ = 0;
  uint32_t image_;
  /// libtiff's first.
  std::string complaint_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
  ZeroedArray<uint8_t> chunk_;
};

}  // namespace gridpath
