// Writes a GeoTIFF with its directory first, so that the rows can go down a pipe as they are made. libtiff would need
// to seek, and so to hold the whole file.
#include <bit>

#include "formats/geotiff.hpp"
#include "formats/rasters.hpp"
#include "support/text.hpp"

namespace gridpath {

namespace {

template <class Number>
std::string_view bytes_in(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

class TiffDirectory {
 public:
  template <class Number>
  void set(uint16_t tag, const std::vector<Number>& numbers) {
    constexpr uint16_t kType = sizeof(Number) == 1 ? 2 : sizeof(Number) == 2 ? 3 : sizeof(Number) == 4 ? 4 : 12;
    if (!numbers.empty())
      entries_[tag] = {kType, static_cast<uint32_t>(numbers.size()), std::string(bytes_in(numbers))};
  }
  void set_text(uint16_t tag, const std::string& text) {
    set(tag, std::vector(text.c_str(), text.c_str() + text.size() + 1));
  }

  /// All that comes before the cells.
  [[nodiscard]] std::string bytes() const {
    const auto count = static_cast<uint16_t>(entries_.size());
    std::string head = std::endian::native == std::endian::little ? "II" : "MM";
    head.append(bytes_in<uint16_t>({42})).append(bytes_in<uint32_t>({8})).append(bytes_in<uint16_t>({count}));
    std::string values;
    for (const auto& [tag, entry] : entries_) {
      head.append(bytes_in<uint16_t>({tag, entry.type})).append(bytes_in<uint32_t>({entry.count}));
      if (entry.bytes.size() <= 4) {
        head.append(entry.bytes).append(4 - entry.bytes.size(), '\0');
      } else {
        head.append(bytes_in<uint32_t>({static_cast<uint32_t>(14 + 12 * count + values.size())}));
        values.append(entry.bytes).append(entry.bytes.size() % 2, '\0');
      }
    }
    return head.append(4, '\0').append(values);
  }

 private:
  struct Entry {
    uint16_t type = 0;
    uint32_t count = 0;
    std::string bytes;
  };
  std::map<uint16_t, Entry> entries_;
};

GeoKeys keys_for(const Crs& crs) {
  if (!crs.keys.empty()) return crs.keys;
  const bool is_geographic = crs.kind == Crs::kGeographic;
  if (crs.epsg != 0 && crs.epsg < 32767)
    return {{1024, is_geographic ? "s2" : "s1"}, {is_geographic ? 2048 : 3072, fmt::format("s{}", crs.epsg)}};
  if (crs.is_wkt) return {{1024, "s32767"}, {3073, "tESRI PE String = " + crs.text}};
  if (is_geographic) return {{1024, "s2"}, {2048, "s32767"}, {2054, "s9102"}, {2056, "s7030"}};
  return {{3076, "s32767"}, {3077, fmt::format("d{}", crs.unit)}};
}

void add_keys(TiffDirectory& directory, GeoKeys keys) {
  keys[geotiff::kRasterTypeKey] = "s1";
  std::vector<uint16_t> shorts{1, 1, static_cast<uint16_t>(keys.contains(4096) ? 1 : 0),
                               static_cast<uint16_t>(keys.size())};
  std::vector<double> doubles;
  std::string texts;
  const auto add = [&](auto... numbers) { shorts.insert(shorts.end(), {static_cast<uint16_t>(numbers)...}); };
  for (const auto& [key, value] : keys) {
    const std::string_view rest = std::string_view(value).substr(1);
    if (value.front() == 't') {
      add(key, geotiff::kTextsTag, rest.size() + 1, texts.size());
      texts.append(rest).append("|");
    } else if (value.front() == 'd') {
      add(key, geotiff::kDoublesTag, split_words(rest).size(), doubles.size());
      for (const std::string_view number : split_words(rest)) doubles.push_back(parse_number(number).value_or(0));
    } else {
      add(key, 0, 1, parse_integer(rest).value_or(0));
    }
  }
  directory.set(geotiff::kKeysTag, shorts);
  directory.set(geotiff::kDoublesTag, doubles);
  if (!texts.empty()) directory.set_text(geotiff::kTextsTag, texts);
}

}  // namespace

void write_geotiff_raster(const Raster& raster, const Frame& frame, const TextSink& sink) {
  constexpr double kNoData = -9999;
  const auto rows = static_cast<uint32_t>(raster.rows);
  const auto cols = static_cast<uint32_t>(raster.cols);
  TiffDirectory directory;
  // The size; then bits for a sample, no compression, black for 0, one sample, a row for a strip, and reals.
  directory.set<uint32_t>(256, {cols});
  directory.set<uint32_t>(257, {rows});
  for (const auto& [tag, value] :
       std::to_array<std::pair<uint16_t, uint16_t>>({{258, 64}, {259, 1}, {262, 1}, {277, 1}, {278, 1}, {339, 3}}))
    directory.set<uint16_t>(tag, {value});
  directory.set_text(geotiff::kNoDataTag, fmt::to_string(kNoData));
  if (const auto transform = raster.floors == 1 ? transform_of(frame, raster.rows) : std::nullopt) {
    const auto [a, b, c, d, e, f] = *transform;
    if (b == 0 && d == 0 && a > 0 && e < 0) {
      directory.set<double>(geotiff::kScaleTag, {a, -e, 0});
      directory.set<double>(geotiff::kTiePointsTag, {0, 0, 0, c, f, 0});
    } else {
      directory.set<double>(geotiff::kMatrixTag, {a, b, 0, c, d, e, 0, f, 0, 0, 0, 0, 0, 0, 0, 1});
    }
    if (frame.crs) add_keys(directory, keys_for(*frame.crs));
  }

  // The strips' sizes and places. The largest map is 2 GB, so they fit.
  std::vector<uint32_t> strips(rows, cols * sizeof(double));
  directory.set(279, strips);
  directory.set(273, strips);
  const size_t first = directory.bytes().size();
  for (size_t row = 0; row < rows; ++row) strips[row] = static_cast<uint32_t>(first + row * cols * sizeof(double));
  directory.set(273, strips);
  sink(directory.bytes());

  std::vector<double> numbers(cols);
  for (int row = 0; row < raster.rows; ++row) {
    for (int col = 0; col < raster.cols; ++col) {
      const double number = raster.number({row, col});
      numbers[col] = std::isinf(number) ? kNoData : number;
    }
    sink(bytes_in(numbers));
  }
}

}  // namespace gridpath
