// BMP through stb_image, where that is installed.

#include <cstring>
#include <memory>

#include "formats/foreign.hpp"
#include "formats/image.hpp"
#include "formats/readers.hpp"

#if __has_include(<stb/stb_image.h>)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>
#endif

namespace gridpath {
namespace {

int64_t bmp_number(std::string_view bytes, size_t at, size_t size) {
  int32_t number = 0;
  if (at + size <= bytes.size()) std::memcpy(&number, &bytes[at], size);
  return number;
}

}  // namespace

bool is_bmp(const Source& source) {
  const int64_t header_bytes = bmp_number(source.bytes(), 14, 4);
  return source.bytes().starts_with("BM") && header_bytes >= 12 && header_bytes <= 124;
}

GreyImage decode_bmp(const Source& source) {
  // stb_image takes memory before it checks a size, and reads on past the end of a file as if it were black.
  const std::string_view bytes = source.bytes();
  const int64_t header_bytes = bmp_number(bytes, 14, 4);
  const int64_t compression = bmp_number(bytes, 30, 4);
  if (header_bytes < 40) throw foreign_format("a BMP image of OS/2", "save it as PNG");
  if (compression != 0 && compression != 3)
    throw foreign_format("a compressed BMP image", "save it as PNG, or as BMP without compression");
  GreyImage image(std::abs(bmp_number(bytes, 22, 4)), bmp_number(bytes, 18, 4), 255);
  const int64_t pixels_begin = bmp_number(bytes, 10, 4);
  const int64_t row_bytes = (image.cols() * bmp_number(bytes, 28, 2) + 31) / 32 * 4;
  if (pixels_begin < 14 + header_bytes || pixels_begin + row_bytes * image.rows() > std::ssize(bytes)) {
    throw Error(Code::kBadMap, "the BMP image has fewer pixels than its header says; save or copy it again");
  }
#ifdef STB_IMAGE_IMPLEMENTATION
  std::array<int, 3> shape{};
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(std::min<size_t>(bytes.size(), INT32_MAX)), shape.data(), &shape[1],
                            &shape[2], 4),
      stbi_image_free);
  if (!pixels)
    throw Error(Code::kBadMap, fmt::format("the BMP image cannot be decoded ({}); save it again, as PNG if you can",
                                           stbi_failure_reason()));
  const stbi_uc* pixel = pixels.get();
  for (size_t at = 0; at < static_cast<size_t>(image.rows()) * image.cols(); ++at, pixel += 4)
    image.set(at, luma(pixel[0], pixel[1], pixel[2]), pixel[3]);
  return image;
#else
  throw Error(Code::kUnknownFormat,
              "this gridpath was built without stb_image, and so cannot read BMP; save the image as PNG");
#endif
}

}  // namespace gridpath
