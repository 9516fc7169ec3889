// GeoTIFF: a TIFF of one band, with tags that say where it lies and which cells are missing.
#include "formats/geotiff.hpp"

#include <fmt/ranges.h>

#include "formats/georeference.hpp"
#include "formats/libraries.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"
#include "formats/tiff_file.hpp"
#include "planning/placement.hpp"

namespace gridpath {

namespace {

GeoKeys read_geo_keys(const TiffFile& file) {
  const std::span shorts = file.shorts(geotiff::kKeysTag);
  const std::span doubles = file.doubles(geotiff::kDoublesTag);
  const std::string_view texts = file.text(geotiff::kTextsTag);
  constexpr size_t kMostKeys = 200;
  GeoKeys keys;
  for (size_t at = 4; at + 4 <= shorts.size() && at <= 4 * std::min<size_t>(shorts[3], kMostKeys); at += 4) {
    const size_t count = shorts[at + 2];
    const size_t value = shorts[at + 3];
    if (shorts[at + 1] == 0) {
      keys[shorts[at]] = fmt::format("s{}", value);
    } else if (shorts[at + 1] == geotiff::kDoublesTag && count > 0 && count < 100 && value + count <= doubles.size()) {
      keys[shorts[at]] = fmt::format("d{}", fmt::join(doubles.subspan(value, count), " "));
    } else if (shorts[at + 1] == geotiff::kTextsTag && count > 0 && value < texts.size()) {
      keys[shorts[at]] = fmt::format("t{}", texts.substr(value, count - 1));
    }
  }
  return keys;
}

/// From the centre of the first pixel to its corner.
Transform from_corner(Transform transform) {
  transform[2] -= (transform[0] + transform[1]) / 2;
  transform[5] -= (transform[3] + transform[4]) / 2;
  return transform;
}

std::optional<Transform> read_world_file(const Source& source) {
  const auto path = file_beside(source, ".tfw");
  if (!path) return std::nullopt;
  const Source file = Source::read(path->string());
  const auto words = split_words(file.text());
  const auto number = [&](size_t at) {
    if (const auto found = at < words.size() ? parse_number(words[at]) : std::nullopt) return *found;
    throw error_at({file.name()}, Code::kBadMap,
                   "a world file has six numbers; correct it, or export the raster again");
  };
  return from_corner({number(0), number(2), number(4), number(1), number(3), number(5)});
}

std::optional<Transform> read_transform(const TiffFile& file, bool names_centres) {
  const std::span matrix = file.doubles(geotiff::kMatrixTag);
  const std::span scale = file.doubles(geotiff::kScaleTag);
  const std::span tie = file.doubles(geotiff::kTiePointsTag);
  Transform transform{};
  if (scale.size() >= 2 && tie.size() >= 6) {
    transform = {scale[0], 0, tie[3] - tie[0] * scale[0], 0, -scale[1], tie[4] + tie[1] * scale[1]};
  } else if (matrix.size() == 16) {
    transform = {matrix[0], matrix[1], matrix[3], matrix[4], matrix[5], matrix[7]};
  } else if (tie.empty()) {
    return std::nullopt;
  } else {
    throw Error(Code::kUnsupported,
                "the GeoTIFF is placed by control points; put it on a grid with 'gdalwarp IN OUT.tif'");
  }
  return names_centres ? from_corner(transform) : transform;
}

/// Overviews are passed over.
std::optional<TiffBand> read_mask(TiffFile& file, const Source& source) {
  constexpr int kMostImages = 64;
  std::optional<TiffBand> mask;
  for (int image = 0; image < kMostImages && file.go_to_next_image(); ++image) {
    const auto kind = file.get<uint32_t>(TIFFTAG_SUBFILETYPE);
    if ((kind & FILETYPE_REDUCEDIMAGE) != 0) continue;
    if ((kind & FILETYPE_MASK) == 0)
      throw Error(Code::kUnsupported,
                  "the TIFF has several pages; pick one with 'gdal_translate GTIFF_DIR:1:IN OUT.tif'");
    if (!mask) mask = file.decode();
  }
  if (const std::string beside = source.name() + ".msk"; !mask && is_file(beside))
    mask = TiffFile(Source::read(beside).bytes()).decode();
  return mask;
}

/// What GDAL notes of a raster: in the file, and in an .aux.xml file beside it, which has the last word.
struct Coding {
  void read(const Source& xml) {
    for (const XmlElement& item : parse_xml(xml).children) {
      take(item.name == "Item" ? item.attribute("role") : item.name, item.text);
      if (item.name != "PAMRasterBand") continue;
      for (const XmlElement& inner : item.children) take(inner.name, inner.text);
    }
  }

  void take(std::string_view key, std::string_view value) {
    const std::string name = lower_case(key);
    const std::string text = lower_case(trim(value));
    if (name == "nodatavalue") no_data = parse_number(text);
    if (name == "scale") scale = parse_number(text).value_or(1);
    if (name == "offset") offset = parse_number(text).value_or(0);
    if (name == "srs") crs = trim(value);
    if (const auto numbers = split(text, ','); name == "geotransform" && numbers.size() == 6) {
      const auto number = [&](size_t at) { return parse_number(trim(numbers[at])).value_or(NAN); };
      transform = {number(1), number(2), number(0), number(4), number(5), number(3)};
    }
    if (name != "unittype") return;
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (text == "m" || text.starts_with("met")) unit = 1;
    if (text == "dm" || has("decimet")) unit = 0.1;
    if (text == "cm" || has("centimet")) unit = 0.01;
    if (text == "mm" || has("millimet")) unit = 0.001;
    if (has("ft") || has("foot") || has("feet")) unit = has("us") ? 1200.0 / 3937 : 0.3048;
  }

  std::optional<double> no_data;
  double scale = 1;
  double offset = 0;
  /// In metres.
  std::optional<double> unit{};
  std::string crs{};
  std::optional<Transform> transform{};
};

class TiffCells final : public Cells {
 public:
  TiffCells(std::string_view file, TiffBand band, std::optional<TiffBand> mask, Coding coding, const Legend& legend)
      : Cells(file, band.rows, band.cols),
        band_(std::move(band)),
        mask_(std::move(mask)),
        coding_(std::move(coding)),
        legend_(legend) {
    if (mask_ && (mask_->rows != band_.rows || mask_->cols != band_.cols || mask_->type->bytes != 1))
      throw Error(Code::kBadMap, "the raster's mask is not of its size; export it again");
  }

  void read(int row, std::span<Value> values) const override {
    const size_t first = static_cast<size_t>(row) * cols();
    const bool has_gaps = coding_.no_data && !band_.left_out.empty();
    const double no_data = coding_.no_data.value_or(NAN);
    for (size_t at = first; at < first + values.size(); ++at) {
      const double sample = band_.type->read(&band_.samples[at * band_.type->bytes]);
      const bool is_missing = std::isnan(sample) || (has_gaps && band_.left_out[at] != 0) ||
                              (mask_ && mask_->samples[at] == 0) ||
                              (matches_no_data(sample, no_data) && !legend_.names(Value::of_number(sample)));
      values[at - first] =
          is_missing ? Value(Value::kNoData) : Value::of_number(sample * coding_.scale + coding_.offset);
    }
  }

 private:
  TiffBand band_;
  std::optional<TiffBand> mask_;
  Coding coding_;
  const Legend& legend_;
};

/// A class's number is only its name, so the legend has to say what each means.
MapData give_classes_meanings(const Cells& cells, const Legend& legend) {
  const auto only_missing = [](Value value) {
    return value.kind() == Value::kNoData ? std::optional(Meaning{kWall}) : std::nullopt;
  };
  MapData map = give_meanings(cells, {only_missing, ", as the TIFF has a palette of classes"}, legend, {});
  map.has_classes = true;
  return map;
}

}  // namespace

MapData read_geotiff(Source& source, const ReadOptions& options) {
  TiffFile file(source.bytes());
  GeoKeys keys = read_geo_keys(file);
  std::optional<Transform> transform = read_transform(file, keys[geotiff::kRasterTypeKey] == "s2");
  keys.erase(geotiff::kRasterTypeKey);
  if (!transform) transform = read_world_file(source);
  Coding coding{parse_number(trim(file.text(geotiff::kNoDataTag)))};
  if (const std::string_view xml = file.text(geotiff::kMetadataTag); !xml.empty())
    coding.read({source.name(), std::string(xml)});
  if (const std::string beside = source.name() + ".aux.xml"; is_file(beside)) coding.read(Source::read(beside));
  if (coding.transform) transform = coding.transform;
  const bool has_palette =
      file.get<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE && file.get<uint16_t>(TIFFTAG_BITSPERSAMPLE) > 1;

  TiffBand band = file.decode();
  const bool has_classes = has_palette && (!options.values || (options.is_layer && options.values == Values::kCosts));
  const Legend legend =
      (has_classes && options.is_layer ? options.classes : options.legend).with_precision(band.type->precision);
  const TiffCells cells(source.name(), std::move(band), read_mask(file, source), coding, legend);
  source.discard_before(end_of(source.bytes()));
  MapData map = has_classes ? give_classes_meanings(cells, legend) : give_numbers_meanings(cells, options, legend, {});
  if (!transform) return map;

  map.frame.world = world_by(*transform, map.grid.rows());
  add_crs(map, !coding.crs.empty() || keys.empty() ? coding.crs : Crs::text_of(keys), source, options);
  set_height_unit(map, coding.unit);
  return map;
}

}  // namespace gridpath
