// NumPy's .npy: a Python dict that describes the array, and then its bytes.

#include <cstring>

#include "formats/meanings.hpp"
#include "formats/number_types.hpp"
#include "formats/rasters.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

Error bad_npy(std::string_view cause) {
  return {Code::kBadMap,
          fmt::format("the .npy file {}; save a two-dimensional array of numbers with numpy.save", cause)};
}

struct NpyLayout {
  const NumberType* type;
  bool big_endian;
  bool by_columns;
  std::vector<int64_t> shape;
  std::string_view data;
};

/// The text after a key of the header, up to the first of `ends`.
std::string_view npy_entry(std::string_view header, std::string_view key, std::string_view ends) {
  const size_t at = header.find(key);
  const size_t colon = header.find(':', at);
  if (colon == std::string_view::npos) throw bad_npy(fmt::format("has no {} in its header", key));
  header = trim(header.substr(colon + 1));
  return header.substr(0, header.find_first_of(ends));
}

NpyLayout read_npy_layout(std::string_view bytes) {
  if (!bytes.starts_with(kNpyMagic) || bytes.size() < 12) throw bad_npy("does not begin as one does");
  const size_t begin = bytes[6] == 1 ? 10 : 12;
  const auto size =
      static_cast<size_t>(bytes[6] == 1 ? stored_as<uint16_t>(&bytes[8]) : stored_as<uint32_t>(&bytes[8]));
  if (size > bytes.size() - begin) throw bad_npy("is cut short");
  const std::string_view header = bytes.substr(begin, size);

  const std::string_view described = npy_entry(header, "descr", ",}");
  const std::string_view name = described.size() > 3 ? described.substr(2, described.size() - 3) : "";
  const auto type = std::ranges::find(kNumberTypes, name, &NumberType::name);
  if (type == kNumberTypes.end())
    throw bad_npy(fmt::format("holds {}, and not real numbers or booleans",
                              described.starts_with('[') ? "records" : printable(described.substr(0, 20))));
  NpyLayout layout{
      &*type, described[1] == '>', npy_entry(header, "fortran_order", ",}") == "True", {}, bytes.substr(begin + size)};

  const std::string_view shape = npy_entry(header, "shape", ")");
  for (std::string_view side : split(shape.substr(std::min<size_t>(1, shape.size())), ',')) {
    side = trim(side.substr(0, side.find('L')));
    if (!side.empty()) layout.shape.push_back(parse_integer(side).value_or(0));
  }
  // An image of one channel, or a stack of one layer, is still a grid.
  for (size_t at = layout.shape.size(); at-- > 0 && layout.shape.size() > 2;) {
    if (layout.shape[at] == 1) layout.shape.erase(layout.shape.begin() + static_cast<ptrdiff_t>(at));
  }
  if (layout.shape.size() != 2)
    throw bad_npy(fmt::format("has the shape {}), and a map has rows and columns", printable(shape.substr(0, 60))));
  return layout;
}

class NpyCells final : public Cells {
 public:
  NpyCells(std::string_view file, const NpyLayout& layout)
      : Cells(file, layout.shape[0], layout.shape[1]), layout_(layout) {
    const size_t wanted = layout.type->bytes * rows() * cols();
    if (layout.data.size() != wanted)
      throw bad_npy(layout.data.size() < wanted ? "is cut short" : "has more in it than one array");
  }

  void read(int row, std::span<Value> values) const override {
    const size_t size = layout_.type->bytes;
    const size_t step = size * (layout_.by_columns ? rows() : 1);
    size_t at = size * row * (layout_.by_columns ? 1 : cols());
    std::array<char, 16> turned{};
    for (Value& value : values) {
      const char* stored = &layout_.data[std::exchange(at, at + step)];
      if (layout_.big_endian) std::reverse_copy(stored, stored + size, turned.begin());
      value = Value::of_number(layout_.type->read(layout_.big_endian ? turned.data() : stored));
    }
  }

  [[nodiscard]] const uint8_t* bytes(int row) const override {
    if (layout_.type->bytes > 1 || layout_.by_columns) return nullptr;
    return reinterpret_cast<const uint8_t*>(layout_.data.data()) + static_cast<size_t>(row) * cols();
  }

 private:
  const NpyLayout& layout_;
};

}  // namespace

bool is_npy(const Source& source) { return source.bytes().starts_with(kNpyMagic); }

bool is_npy_grid(const Source& source) try {
  const auto shape = read_npy_layout(source.bytes()).shape;
  return shape[1] > 3 || shape[0] <= 2 * shape[1];  // What is long and narrow is more likely a list of points.
} catch (const Error&) {
  return false;
}

MapData read_npy(Source& source, const ReadOptions& options) {
  const NpyLayout layout = read_npy_layout(source.bytes());
  if (layout.type->name == "b1" && !options.values && options.legend.empty()) {
    throw Error(Code::kAmbiguousMap,
                phrase("the array is of booleans, and True may be a wall or open ground; pass `values=walls` "
                       "if it is a wall, or `values=costs` if it is open"));
  }
  return give_numbers_meanings(NpyCells(source.name(), layout), options,
                               options.legend.with_precision(layout.type->precision), {});
}

void write_npy_raster(const Raster& raster, bool as_bytes, const TextSink& sink) {
  constexpr size_t kHeaderBytes = 118;  // The data then begins on a multiple of 64.
  const std::string header = fmt::format(
      "{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}, {}), }}", as_bytes ? "|u1" : "<f8",
      raster.floors > 1 ? fmt::format("{}, ", raster.floors) : "", raster.rows / raster.floors, raster.cols);
  sink(fmt::format("{}{}{:{}}\n", kNpyMagic, std::string{1, 0, kHeaderBytes, 0}, header, kHeaderBytes - 1));
  std::string bytes;
  for (int row = 0; row < raster.rows; ++row) {
    bytes.clear();
    for (int col = 0; col < raster.cols; ++col) {
      const double number = raster.number({row, col});
      as_bytes ? bytes.append(1, static_cast<char>(number))
               : bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
    sink(bytes);
  }
}

}  // namespace gridpath
