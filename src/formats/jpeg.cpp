// JPEG through libjpeg-turbo. Its brightness is stored apart from its colour, and is the luma that we want.

#include <turbojpeg.h>

#include <memory>

#include "formats/image.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

/// Whether libjpeg's warning is only of padding. Where the scan is damaged, what it has left over is of all kinds.
bool is_about_padding(std::string_view warning, std::string_view bytes) {
  if (warning.find("extraneous bytes before marker") == std::string_view::npos) return false;
  const size_t end = bytes.rfind("\xFF\xD9");
  const auto count = static_cast<size_t>(parse_integer(split_words(warning).at(3)).value_or(0));
  if (end == std::string_view::npos || count > end) return false;
  return !warning.ends_with("0xd9") ||
         bytes.substr(end - count, count).find_first_not_of(bytes[end - 1]) == std::string_view::npos;
}

}  // namespace

int jpeg_orientation(const Source& source) {
  constexpr uint32_t kOrientationTag = 0x112;
  using namespace std::string_view_literals;
  const size_t begin = source.bytes().substr(0, size_t{1} << 17).find("Exif\0\0"sv);
  if (begin == std::string_view::npos) return 1;
  const std::string_view tiff = source.bytes().substr(begin + 6);
  const auto number = [&](size_t at, size_t size) {
    uint32_t value = 0;
    for (size_t byte = 0; byte < size && at + size <= tiff.size(); ++byte)
      value = value << 8 | static_cast<uint8_t>(tiff[tiff.starts_with("MM") ? at + byte : at + size - 1 - byte]);
    return value;
  };
  const size_t directory = number(4, 4);
  for (size_t entry = 0; entry < number(directory, 2); ++entry) {
    const size_t at = directory + 2 + 12 * entry;
    if (number(at, 2) == kOrientationTag && number(at + 8, 2) - 1 < 8) return static_cast<int>(number(at + 8, 2));
  }
  return 1;
}

GreyImage decode_jpeg(const Source& source) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  const auto require = [&](int result) {
    if (result == 0) return;
    if (tjGetErrorCode(decoder.get()) == TJERR_WARNING &&
        is_about_padding(tjGetErrorStr2(decoder.get()), source.bytes()))
      return;
    throw Error(Code::kBadMap, fmt::format("the JPEG image cannot be decoded ({}); save it again, as PNG if you can",
                                           printable(tjGetErrorStr2(decoder.get()))));
  };
  const auto* bytes = reinterpret_cast<const unsigned char*>(source.bytes().data());
  int cols = 0;
  int rows = 0;
  int subsampling = 0;
  int colours = 0;
  const int status =
      tjDecompressHeader3(decoder.get(), bytes, source.bytes().size(), &cols, &rows, &subsampling, &colours);
  // Before the status, as libjpeg-turbo 3 blames the subsampling for any header that it cannot read.
  if (rows <= 0)
    throw Error(Code::kBadMap, "the JPEG image ends, or is damaged, before its pixels; save or copy it again");
  require(status);
  GreyImage image(rows, cols, 255);
  const size_t pixels = static_cast<size_t>(rows) * cols;
  ZeroedArray<uint8_t> greys(pixels);
  // To libjpeg a file that is cut short is only a warning.
  require(tjDecompress2(decoder.get(), bytes, source.bytes().size(), greys.data(), cols, 0, rows, TJPF_GRAY,
                        TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
  for (size_t at = 0; at < pixels; ++at) image.set(at, greys[at]);
  return image;
}

}  // namespace gridpath
