// JPEG through libjpeg-turbo. Its brightness is stored apart from its colour, and is the luma that we want.

#include <turbojpeg.h>

#include <memory>

#include "formats/image.hpp"
#include "formats/readers.hpp"

namespace gridpath {

bool is_jpeg(const Source& source) { return source.bytes().starts_with("\xFF\xD8\xFF"); }

GreyImage decode_jpeg(const Source& source) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  const auto require = [&](int result) {
    if (result == 0) return;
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
                        TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
  for (size_t at = 0; at < pixels; ++at) image.set(at, greys[at]);
  return image;
}

}  // namespace gridpath
