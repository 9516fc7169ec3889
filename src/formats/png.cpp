// PNG through libpng. Reading uses the classic interface, as the simplified one applies gamma and so changes greys.

#include <fmt/format.h>
#include <png.h>

#include <cstring>

#include "formats/image.hpp"
#include "formats/readers.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// libpng reports errors by `longjmp`, so each call that can fail runs inside `guarded`, with no destructor to skip.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles are of no use here, and can be compression bombs.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  GreyImage read() {
    guarded([&] { png_read_info(png_, info_); });
    const bool deep = png_get_bit_depth(png_, info_) == 16;
    GreyImage image(png_get_image_height(png_, info_), png_get_image_width(png_, info_), deep ? 65535 : 255);
    int passes = 0;
    guarded([&] {
      png_set_expand(png_);
      png_set_swap(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    deep ? read_pixels<uint16_t>(image, passes) : read_pixels<uint8_t>(image, passes);
    return image;
  }

 private:
  template <class Sample>
  void read_pixels(GreyImage& image, int passes) {
    constexpr int kAlphaScale = std::numeric_limits<Sample>::max() / GreyImage::kOpaque;
    std::vector<std::array<Sample, 4>> pixels(image.cols());
    for (int pass = 0; pass < passes; ++pass) {
      for (size_t first = 0; first < pixels.size() * image.rows(); first += pixels.size()) {
        // A later pass of an interlaced image fills in only some pixels, so it starts from those read before.
        for (size_t at = 0; pass > 0 && at < pixels.size(); ++at) {
          pixels[at].fill(image.grey(first + at));
          pixels[at][3] = image.alpha(first + at) * kAlphaScale;
        }
        guarded([&] { png_read_row(png_, reinterpret_cast<png_bytep>(pixels.data()), nullptr); });
        size_t at = first;
        for (const auto& [red, green, blue, alpha] : pixels)
          image.set(at++, luma(red, green, blue), (alpha + kAlphaScale / 2) / kAlphaScale);
      }
    }
  }

  template <class Call>
  void guarded(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw Error(Code::kBadMap,
                  fmt::format("the PNG image is damaged ({}); save or copy it again", printable(failure_)));
    }
    call();
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep bytes, size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it is cut short");
    std::memcpy(bytes, rest.data(), count);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  std::string failure_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

GreyImage decode_png(const Source& source) { return PngReader(source.bytes()).read(); }

std::string encode_png(int rows, int cols, int channels, std::span<const uint8_t> samples) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = cols;
  image.height = rows;
  image.format = channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  constexpr size_t kWorthHurrying = size_t{1} << 22;
  if (samples.size() > kWorthHurrying) image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  ZeroedArray<char> bytes(size);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr) == 0)
    throw std::bad_alloc();
  return {bytes.data(), size};
}

}  // namespace gridpath
