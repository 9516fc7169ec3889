// A plain image as a map: dark is wall, or each grey is a cost.

#include "formats/image.hpp"

#include "formats/foreign.hpp"
#include "formats/heights.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

/// `greys` are those that the legend leaves.
void doubt_greys(const GreyImage& image, const Census& greys, const ReadOptions& options, MapData& map) {
  const auto pixels_of = [&](int grey) { return greys.of(std::round(grey * image.white() / 255.0)); };
  if (options.values == Values::kCosts) {
    const bool mostly_white = 4 * (pixels_of(254) + pixels_of(255)) > greys.numbers;
    if (options.is_layer && mostly_white) report(map.warnings, guess::kBareMask);
    if (options.is_layer) return;
  }
  // In a photograph or a smoothed drawing, 205 is no commoner than its neighbours.
  const size_t unexplored = pixels_of(kUnexploredGrey);
  const bool stands_out =
      image.white() >= 255 && unexplored > 4 * (pixels_of(kUnexploredGrey - 1) + pixels_of(kUnexploredGrey + 1));
  if (stands_out && options.values != Values::kCosts && options.threshold <= kUnexploredGrey) {
    report(map.warnings, guess::kUnexplored, counted(unexplored, "pixel"));
  }
  const size_t open = map.grid.open_cells();
  if (options.values != Values::kCosts && greys.least < greys.most && (open == 0 || open == map.grid.cells())) {
    report(map.warnings, guess::kOneSided, greys.least, greys.most, open == 0 ? "wall" : "floor");
  }
}

GreyImage as_viewed(GreyImage stored, int orientation) {
  if (orientation == 1) return stored;
  const bool transposes = orientation >= 5;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  GreyImage viewed(transposes ? stored.cols() : stored.rows(), transposes ? stored.rows() : stored.cols(),
                   stored.white());
  for (int row = 0; row < stored.rows(); ++row) {
    for (int col = 0; col < stored.cols(); ++col) {
      const size_t down = from_bottom ? stored.rows() - 1 - row : row;
      const size_t across = from_right ? stored.cols() - 1 - col : col;
      viewed.set(transposes ? across * viewed.cols() + down : down * viewed.cols() + across,
                 stored.grey(static_cast<size_t>(row) * stored.cols() + col));
    }
  }
  return viewed;
}

}  // namespace

GreyImage::GreyImage(int64_t rows, int64_t cols, int white)
    : rows_(static_cast<int>(rows)), cols_(static_cast<int>(cols)), white_(white) {
  check_map_size(rows, cols);
  for (auto* plane : {&low_, &clearness_}) *plane = ZeroedArray<uint8_t>(rows * cols);
  if (white > 255) high_ = ZeroedArray<uint8_t>(rows * cols);
}

void ImageCells::read(int row, std::span<Value> values) const {
  size_t at = static_cast<size_t>(row) * cols();
  for (Value& value : values) {
    const int alpha = image_.alpha(at);
    const int grey = image_.grey(at++);
    const int seen =
        alpha == GreyImage::kOpaque ? grey : image_.white() - ((image_.white() - grey) * alpha + 127) / 255;
    value = alpha < least_alpha_ ? Value(Value::kEmpty) : Value::of_number(least_alpha_ < 0 ? grey : seen);
  }
}

const uint8_t* ImageCells::bytes(int row) const {
  return image_.bytes() == nullptr ? nullptr : image_.bytes() + static_cast<size_t>(row) * cols();
}

bool is_png(const Source& source) { return source.bytes().starts_with("\x89PNG"); }
bool is_jpeg(const Source& source) { return source.bytes().starts_with("\xFF\xD8\xFF"); }

bool is_mapf(const Source& source) {
  const std::string_view text = source.text().substr(0, kMostMapfMebibytes << 20);
  const auto has_key = [&](std::string_view key) {
    const size_t at = text.substr(0, 2048).find(key);
    return at == 0 || (at != std::string_view::npos && text[at - 1] == '\n');
  };
  const bool is_yaml = source.extension() == ".yaml" || source.extension() == ".yml" || has_key("map:");
  return (has_key("agents:") && text.find("start") != std::string_view::npos) ||
         (is_yaml && text.find("dimensions") != std::string_view::npos &&
          text.find("resolution") == std::string_view::npos);
}

bool is_ros(const Source& source) {
  const std::string_view head = source.text().substr(0, 2048);
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  return source.extension() == ".yaml" || source.extension() == ".yml" || (has("image:") && has("resolution:"));
}

GreyImage decode_image(const Source& source) try {
  if (is_png(source)) return decode_png(source);
  if (is_netpbm(source)) return decode_netpbm(source);
  if (is_bmp(source)) return decode_bmp(source);
  if (is_jpeg(source)) return decode_jpeg(source);
  refuse_foreign(source);
  throw Error(Code::kUnknownFormat,
              "this is neither a PNG nor a PGM, PBM, PPM, BMP or JPEG image; convert it to one of those");
} catch (const Error& error) {
  throw placed(error, {source.name()});
}

MapData read_image_map(Source& source, const ReadOptions& options) {
  const GreyImage image = as_viewed(decode_image(source), is_jpeg(source) ? jpeg_orientation(source) : 1);
  const ImageCells cells(source.name(), image,
                         options.legend.names(Value(Value::kEmpty)) || options.values == Values::kHeights ? 1 : 0);
  if (options.values == Values::kHeights) return take_as_heights(cells, options.legend, {});
  const auto meaning_of = [&](Value grey) -> std::optional<Meaning> {
    if (options.values == Values::kCosts) return as_cost(grey.number());
    return grey.kind() != Value::kNumber || image.out_of_255(grey.number()) < options.threshold ? Meaning{kWall}
                                                                                                : kFloor;
  };
  MapData map = give_meanings(cells, {meaning_of}, options.legend, {});
  doubt_greys(image,
              Census(cells, [&](Value grey) { return !options.legend.find(grey) && !options.legend.otherwise(grey); }),
              options, map);
  if (options.values != Values::kCosts)
    map.blocked_hint = phrase("dark pixels are walls, and `threshold` says how dark");
  return map;
}

}  // namespace gridpath
