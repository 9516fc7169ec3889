#include "formats/tiff_file.hpp"

#include <cstdio>

#include "grid/grid.hpp"
#include "support/system.hpp"
#include "support/text.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {

namespace {

Error unreadable_tiff(std::string_view cause, std::string_view flags) {
  return {Code::kUnsupported, fmt::format("the TIFF {} with 'gdal_translate {} IN OUT.tif'", cause, flags)};
}

/// Samples of 1 to 31 bits that fill no whole bytes, the highest bit first.
void unpack_bits(const uint8_t* packed, size_t bits, size_t count, size_t bytes, char* samples) {
  for (size_t at = 0; at < count; ++at) {
    uint32_t number = 0;
    for (size_t bit = at * bits; bit < (at + 1) * bits; ++bit)
      number = number << 1 | (packed[bit / 8] >> (7 - bit % 8) & 1);
    if (bytes == 1) samples[at] = static_cast<char>(number);
    if (bytes == 4) std::memcpy(samples + at * bytes, &number, bytes);
  }
}

}  // namespace

TiffFile::TiffFile(std::string_view bytes, uint32_t image) : bytes_(bytes), image_(image) {
  const auto read = [](thandle_t handle, void* out, tmsize_t size) -> tmsize_t {
    TiffFile& file = *static_cast<TiffFile*>(handle);
    const size_t count =
        file.bytes_.copy(static_cast<char*>(out), size, std::min<uint64_t>(file.position_, file.bytes_.size()));
    file.position_ += count;
    return static_cast<tmsize_t>(count);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t {
    TiffFile& file = *static_cast<TiffFile*>(handle);
    return file.position_ = offset + (from == SEEK_CUR ? file.position_ : from == SEEK_END ? file.bytes_.size() : 0);
  };
  const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffFile*>(handle)->bytes_.size(); };
  const auto write = [](thandle_t /*handle*/, void* /*bytes*/, tmsize_t /*size*/) -> tmsize_t { return -1; };
  const auto close = [](thandle_t /*handle*/) { return 0; };

#if TIFFLIB_VERSION >= 20221213
  const auto hear = [](TIFF* /*tiff*/, void* complaint, const char* /*module*/, const char* format, va_list values) {
    std::array<char, 200> words{};
    if (auto* first = static_cast<std::string*>(complaint);
        first != nullptr && first->empty() && std::vsnprintf(words.data(), words.size(), format, values) > 0)
      *first = words.data();
    return 1;
  };
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), hear, &complaint_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), hear, nullptr);
  tiff_.reset(TIFFClientOpenExt("TIFF", "rm", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
#else
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
  tiff_.reset(TIFFClientOpen("TIFF", "rm", this, read, write, seek, close, size, nullptr, nullptr));
#endif
  if (!tiff_ || (image > 0 && TIFFSetDirectory(tiff_.get(), image) == 0)) throw damaged();
}

Error TiffFile::damaged() const {
  return {Code::kBadMap, fmt::format("the TIFF is damaged or cut short{}; fetch or export it again",
                                     complaint_.empty() ? "" : " (" + printable(complaint_) + ")")};
}

/// libtiff makes up a field for a tag that it does not know, unless GDAL, in the same process, has told it of one.
std::pair<const void*, size_t> TiffFile::find(uint32_t tag, TIFFDataType type) const {
  const TIFFField* const field = TIFFFindField(tiff_.get(), tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) return {};
  void* data = nullptr;
  const auto with_count = [&](auto count) {
    return TIFFGetField(tiff_.get(), tag, &count, &data) == 1 ? size_t{count} : 0;
  };
  size_t count = 0;
  if (TIFFFieldPassCount(field) != 0) {
    count = TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? with_count(uint32_t{}) : with_count(uint16_t{});
  } else if (type == TIFF_ASCII && TIFFGetField(tiff_.get(), tag, &data) == 1) {
    count = std::strlen(static_cast<const char*>(data));
  }
  return {data, data != nullptr ? count : 0};
}

std::string_view TiffFile::text(uint32_t tag) const {
  const std::span letters = list<char>(tag, TIFF_ASCII);
  const std::string_view text(letters.data(), letters.size());
  return text.substr(0, text.find('\0'));
}

bool TiffFile::go_to_next_image() {
  if (TIFFLastDirectory(tiff_.get()) != 0) return false;
  if (TIFFReadDirectory(tiff_.get()) == 0) throw damaged();
  ++image_;
  return true;
}

const NumberType& TiffFile::number_type() const {
  const auto bits = get<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = get<uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const char kind = format == SAMPLEFORMAT_IEEEFP ? 'f'
                    : format == SAMPLEFORMAT_INT  ? 'i'
                    : format <= SAMPLEFORMAT_VOID ? 'u'
                                                  : 'c';
  const int bytes = bits % 8 == 0 ? bits / 8 : kind != 'u' || bits > 32 ? 0 : bits < 8 ? 1 : 4;
  const auto type = std::ranges::find(kNumberTypes, fmt::format("{}{}", kind, bytes), &NumberType::name);
  if (type != kNumberTypes.end() && bytes <= 8) return *type;
  throw unreadable_tiff(
      fmt::format("has {}numbers of {} bits; make them plain reals", kind == 'c' ? "complex " : "", bits),
      "-ot Float32");
}

void TiffFile::decode_chunk(uint32_t chunk, TiffBand& band) {
  TIFF* const tiff = tiff_.get();
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const size_t width = is_tiled ? get<uint32_t>(TIFFTAG_TILEWIDTH) : band.cols;
  const size_t height =
      is_tiled ? get<uint32_t>(TIFFTAG_TILELENGTH) : std::min(get<uint32_t>(TIFFTAG_ROWSPERSTRIP), band.rows);
  if (width == 0 || height == 0 || width * height > std::max<size_t>(size_t{4} * band.rows * band.cols, 1 << 24))
    throw damaged();
  const size_t across = (band.cols + width - 1) / width;
  const size_t top = chunk / across * height;
  const size_t left = chunk % across * width;
  if (top >= band.rows) return;
  const size_t rows = std::min(height, band.rows - top);
  const size_t cols = std::min(width, band.cols - left);

  if (TIFFGetStrileByteCount(tiff, chunk) == 0) {
    for (size_t row = top; row < top + rows; ++row) std::memset(&band.left_out[row * band.cols + left], 1, cols);
    return;
  }
  const size_t bits = get<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const size_t line_bytes = (width * bits + 7) / 8;
  if (chunk_.empty()) chunk_ = ZeroedArray<uint8_t>(line_bytes * height);
  const auto size = static_cast<tmsize_t>(line_bytes * (is_tiled ? height : rows));
  if ((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, chunk, chunk_.data(), size) != size)
    throw damaged();
  for (size_t row = 0; row < rows; ++row) {
    char* const samples = &band.samples[((top + row) * band.cols + left) * band.type->bytes];
    if (bits % 8 == 0) std::memcpy(samples, &chunk_[row * line_bytes], cols * band.type->bytes);
    if (bits % 8 != 0) unpack_bits(&chunk_[row * line_bytes], bits, cols, band.type->bytes, samples);
  }
}

TiffBand TiffFile::decode() {
  TiffBand band{get<uint32_t>(TIFFTAG_IMAGELENGTH), get<uint32_t>(TIFFTAG_IMAGEWIDTH)};
  check_map_size(band.rows, band.cols);
  if (const auto bands = get<uint16_t>(TIFFTAG_SAMPLESPERPIXEL); bands != 1)
    throw unreadable_tiff(fmt::format("has {} bands; pick one", bands), "-b 1 -mask mask");
  if (const auto method = get<uint16_t>(TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(method) == 0)
    throw unreadable_tiff(fmt::format("has compression {}, which this libtiff lacks; write it anew", method),
                          "-co COMPRESS=DEFLATE");
  band.type = &number_type();
  const size_t cells = size_t{band.rows} * band.cols;
  band.samples = ZeroedArray<char>(cells * band.type->bytes);
  band.samples.expect_dense_use();

  const uint32_t chunks = (TIFFIsTiled(tiff_.get()) != 0 ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff_.get());
  if (chunks == 0) throw damaged();
  for (uint32_t chunk = 0; chunk < chunks && band.left_out.empty(); ++chunk) {
    if (TIFFGetStrileByteCount(tiff_.get(), chunk) == 0) band.left_out = ZeroedArray<uint8_t>(cells);
  }
  // Each thread needs a decoder of its own.
  constexpr size_t kCellsForAThread = 1 << 20;
  const auto parts = std::min<size_t>({available_cores(), chunks, 1 + cells / kCellsForAThread});
  ThreadPool(parts).for_each(parts, [&](size_t part, unsigned /*worker*/) {
    TiffFile own(bytes_, image_);
    for (size_t chunk = part * chunks / parts; chunk < (part + 1) * chunks / parts; ++chunk)
      own.decode_chunk(chunk, band);
  });
  return band;
}

}  // namespace gridpath
