// ESRI ASCII rasters: a header of keys and numbers, and then the cells from the top left, in lines of any length.

#include "formats/georeference.hpp"
#include "formats/meanings.hpp"
#include "formats/rasters.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 10> kEsriKeys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                     "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

bool is_esri_key(std::string_view word) {
  return std::ranges::find(kEsriKeys, lower_case(word.substr(0, 16))) != kEsriKeys.end();
}

class EsriWords {
 public:
  explicit EsriWords(const Source& source) : file_(source.name()), rest_(source.text()) { advance(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] Place place() const { return {file_, line_}; }

  void advance() {
    size_t begin = 0;
    for (; begin < rest_.size() && static_cast<uint8_t>(rest_[begin]) <= ' '; ++begin)
      line_ += rest_[begin] == '\n' ? 1 : 0;
    size_t end = begin;
    while (end < rest_.size() && static_cast<uint8_t>(rest_[end]) > ' ') ++end;
    word_ = rest_.substr(begin, end - begin);
    rest_.remove_prefix(end);
  }

  [[nodiscard]] std::optional<double> number() const {
    if (const auto plain = parse_number(word_)) return plain;
    // ArcGIS writes the decimal mark of its language.
    std::string with_point(word_.substr(0, 400));
    std::ranges::replace(with_point, ',', '.');
    return parse_number(with_point);
  }

  double take_number() {
    const std::optional<double> number = this->number();
    if (!number)
      throw error_at(place(), Code::kBadMap,
                     fmt::format("{} is not a number; correct it, or export the raster again", quote(word_)));
    advance();
    return *number;
  }

 private:
  std::string_view file_;
  std::string_view rest_;
  std::string_view word_;
  size_t line_ = 1;
};

class EsriHeader {
 public:
  explicit EsriHeader(EsriWords& words) {
    while (is_esri_key(words.word())) {
      const std::string key = lower_case(words.word());
      words.advance();
      if (key == "nodata_value" && !words.number()) {
        no_data_word_ = lower_case(words.word());
        words.advance();
      } else {
        numbers_[key] = words.take_number();
      }
    }
    if (has("nodata_value")) no_data_ = numbers_.at("nodata_value");
  }

  [[nodiscard]] bool has(const std::string& key) const { return numbers_.contains(key); }

  [[nodiscard]] double get(const std::string& key, double least = -1e15) const {
    if (has(key) && numbers_.at(key) >= least && numbers_.at(key) <= 1e15) return numbers_.at(key);
    throw Error(Code::kBadMap,
                fmt::format("the raster's header has no usable {}; add it, or export the raster again", key));
  }

  [[nodiscard]] bool is_no_data(std::string_view word) const {
    return word.size() == no_data_word_.size() && lower_case(word) == no_data_word_;
  }

  [[nodiscard]] bool is_no_data(double number) const {
    if (number == no_data_ || (std::isnan(number) && std::isnan(no_data_))) return no_data_word_.empty();
    return matches_no_data(number, no_data_);
  }

  [[nodiscard]] Frame::World world() const {
    constexpr double kSmallest = 1e-9;
    const double width = get(has("dx") ? "dx" : "cellsize", kSmallest);
    const double height = get(has("dy") ? "dy" : "cellsize", kSmallest);
    return {Frame::kMapUnits,
            width,
            height,
            has("xllcenter") ? get("xllcenter") - width / 2 : get("xllcorner"),
            has("yllcenter") ? get("yllcenter") - height / 2 : get("yllcorner"),
            0};
  }

 private:
  std::map<std::string, double> numbers_;
  /// The format's own, unless the header has another.
  double no_data_ = -9999;
  /// Such as "null".
  std::string no_data_word_;
};

}  // namespace

bool is_esri(const Source& source) {
  const auto words = split_words(source.text().substr(0, 200));
  return words.size() > 2 && is_esri_key(words[0]) && is_esri_key(words[2]);
}

MapData read_esri(Source& source, const ReadOptions& options) {
  EsriWords words(source);
  const EsriHeader header(words);
  const auto rows = static_cast<int64_t>(header.get("nrows"));
  const auto cols = static_cast<int64_t>(header.get("ncols"));
  check_map_size(rows, cols);
  const Frame::World world = header.world();
  const auto wrong_count = [&](std::string_view how) {
    return error_at(
        words.place(), Code::kBadMap,
        fmt::format(
            "the raster has {} cells than the {}x{} that its header says; correct the header, or export it again", how,
            rows, cols));
  };
  Matrix matrix;
  for (int64_t row = 0; row < rows; ++row) {
    Matrix::Row cells{std::vector<Value>(cols), words.place().line};
    for (Value& value : cells.values) {
      if (words.word().empty()) throw wrong_count("fewer");
      if (header.is_no_data(words.word())) {
        value = Value(Value::kNoData);
        words.advance();
        continue;
      }
      value = Value::of_number(words.take_number());
      if (header.is_no_data(value.number()) && !options.legend.names(value)) value = Value(Value::kNoData);
    }
    matrix.add(std::move(cells));
    source.discard_before(words.word().data());
  }
  if (!words.word().empty()) throw wrong_count("more");
  MapData map = give_numbers_meanings(MatrixCells(source.name(), std::move(matrix)), options, options.legend, {});
  map.frame.world = world;
  add_crs(map, "", source, options);
  return map;
}

void write_esri_raster(const Raster& raster, const Frame& frame, int digits, const TextSink& sink) {
  const bool holds = frame.world && frame.world->y_is_up() && frame.world->yaw == 0 && frame.floors.empty();
  Frame::World world = holds ? *frame.world : Frame::World{Frame::kMapUnits, 1, 1, 0, 0, 0};
  // The format has the northmost row first.
  const bool is_flipped = world.cell_height < 0;
  if (is_flipped) world.y += raster.rows * std::exchange(world.cell_height, -world.cell_height);
  const std::string size = world.cell_width == world.cell_height
                               ? fmt::format("cellsize {}", world.cell_width)
                               : fmt::format("dx {}\ndy {}", world.cell_width, world.cell_height);
  sink(fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n{}\nNODATA_value -9999\n", raster.cols, raster.rows,
                   world.x, world.y, size));
  std::string text;
  for (int row = 0; row < raster.rows; ++row) {
    text.clear();
    for (int col = 0; col < raster.cols; ++col) {
      const double number = raster.number({is_flipped ? raster.rows - 1 - row : row, col});
      text += std::isinf(number) ? "-9999"
              : digits == 0      ? fmt::format("{}", number)
                                 : fmt::format("{:.{}g}", number, digits);
      text += col + 1 < raster.cols ? ' ' : '\n';
    }
    sink(text);
  }
}

}  // namespace gridpath
