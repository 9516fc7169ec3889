// ROS occupancy maps: a YAML file that names an image. The rules are those of Nav2 since Jazzy.

#include <fmt/format.h>

#include <cmath>

#include "formats/image.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"
#include "formats/yaml.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

enum class Mode : uint8_t { kTrinary, kScale, kRaw };
constexpr std::array<std::string_view, 3> kModeNames{"trinary", "scale", "raw"};
constexpr int kUnknown = -1;
constexpr int kOccupied = 100;

class Description {
 public:
  explicit Description(const Source& source) : source_(source), root_(parse_yaml(source, 1)) {
    if (!root_.IsMap() || (!has("image") && !(has("resolution") && has("origin")))) {
      throw Error(
          Code::kUnknownFormat,
          "this YAML is not a ROS map, which has the keys image, resolution and origin, nor a map with dimensions "
          "and obstacles; write the grid as CSV or JSON");
    }
  }

  [[nodiscard]] bool has(const char* key) const { return root_[key] && !root_[key].IsNull(); }

  [[nodiscard]] std::string text(const char* key) const {
    const YAML::Node node = required(key);
    if (!node.IsScalar() || node.Scalar().empty()) throw bad(node, key, "one word or number");
    return node.Scalar();
  }

  [[nodiscard]] double number(const char* key, double least, double most, std::string_view wanted) const {
    const auto value = parse_number(text(key));
    if (value && *value >= least && *value <= most) return *value;
    throw bad(root_[key], key, wanted);
  }

  [[nodiscard]] bool flag(const char* key) const {
    bool on = false;
    return YAML::convert<bool>::decode(required(key), on) ? on : number(key, -1e9, 1e9, "0 or 1") != 0;
  }

  [[nodiscard]] std::array<double, 3> origin() const {
    const YAML::Node node = required("origin");
    std::array<double, 3> pose{};
    for (size_t at = 0; at < pose.size(); ++at) {
      pose[at] = node.IsSequence() && node.size() == 3 ? parse_number(node[at].Scalar()).value_or(NAN) : NAN;
      if (!(std::abs(pose[at]) < 1e12)) throw bad(node, "origin", "[x, y, yaw]");
    }
    return pose;
  }

 private:
  [[nodiscard]] YAML::Node required(const char* key) const {
    if (!has(key))
      throw Error(Code::kBadMap, fmt::format("the key '{}' is missing, and a ROS map needs it; add it", key));
    return root_[key];
  }

  [[nodiscard]] Error bad(const YAML::Node& node, std::string_view key, std::string_view wanted) const {
    return error_at(place_of(source_, node.Mark()), Code::kBadMap,
                    fmt::format("'{}' has a value that cannot be used; make it {}", key, wanted));
  }

  const Source& source_;
  YAML::Node root_;
};

/// From 0 for free to 100 for occupied, for each grey.
std::array<int, 256> occupancies(const Description& yaml, Mode mode) {
  const bool negate = yaml.flag("negate");
  const double occupied = yaml.number("occupied_thresh", 0, 1, "a number from 0 to 1");
  const double free =
      yaml.number("free_thresh", 0, mode == Mode::kRaw ? 1 : occupied, "a number from 0 to occupied_thresh");
  std::array<int, 256> table{};
  for (int grey = 0; grey < 256; ++grey) {
    const double darkness = (negate ? grey : 255 - grey) / 255.0;
    if (mode == Mode::kRaw) {
      table[grey] = grey <= kOccupied ? grey : kUnknown;
    } else if (darkness >= occupied || darkness <= free) {
      table[grey] = darkness >= occupied ? kOccupied : 0;
    } else {
      table[grey] =
          mode == Mode::kScale ? static_cast<int>(std::rint(100 * (darkness - free) / (occupied - free))) : kUnknown;
    }
  }
  return table;
}

}  // namespace

std::vector<std::filesystem::path> ros_companions(const Source& source) {
  return {source.beside(Description(source).text("image"))};
}

MapData read_ros(Source& source, const ReadOptions& options) {
  const Description yaml(source);
  const std::string image_name = yaml.text("image");
  const double resolution = yaml.number("resolution", 1e-6, 1e6, "a positive number of metres");
  const auto [x, y, yaw] = yaml.origin();
  const auto mode = static_cast<Mode>(yaml.has("mode") ? choose("mode", lower_case(yaml.text("mode")), kModeNames) : 0);
  const std::array<int, 256> occupancy = occupancies(yaml, mode);
  // Nothing in its keys tells a speed mask, which closes no cell, from a keep-out mask, so only its name can.
  const std::string names = lower_case(std::filesystem::path(source.name()).filename().string() + " " +
                                       std::filesystem::path(image_name).filename().string());
  const bool keeps_out = !options.is_layer || names.find("keep") != std::string::npos;
  const bool limits_speed = !keeps_out && names.find("speed") != std::string::npos;
  const GreyImage image = decode_image(source.read_beside(image_name));
  const ImageCells cells(source.name(), image, mode == Mode::kRaw ? -1 : GreyImage::kOpaque);
  const auto occupancy_of = [&](Value grey) {
    return grey.kind() == Value::kEmpty ? kUnknown : occupancy[image.out_of_255(grey.number())];
  };
  const auto meaning_of = [&](Value grey) -> std::optional<Meaning> {
    const int value = occupancy_of(grey);
    if (value == kUnknown) return options.unknown_is_free ? kFloor : Meaning{kWall};
    if (value == kOccupied && mode != Mode::kTrinary && !keeps_out && !limits_speed) {
      throw Error(Code::kAmbiguousMap,
                  "this mask has greys and black, which is a wall in a keep-out mask and only the slowest ground in a "
                  "speed mask; put keepout or speed in its file's name");
    }
    return Meaning{value == kOccupied && !limits_speed ? kWall : (10 + value) / 10.0};
  };
  MapData map = give_meanings(cells, {meaning_of}, options.legend, {});
  map.frame.world = {Frame::kMetres, resolution, resolution, x, y, yaw};

  const Census greys(cells, [&](Value grey) { return !options.legend.find(grey) && !options.legend.otherwise(grey); });
  size_t unknown = 0;
  size_t unexplored_but_free = 0;
  for (const auto& [grey, count] : greys.counts) {
    unknown += occupancy_of(grey) == kUnknown ? count : 0;
    unexplored_but_free += occupancy_of(grey) == 0 && image.out_of_255(grey.number()) == kUnexploredGrey ? count : 0;
  }
  if (unexplored_but_free > 0 && !options.is_layer)
    report(map.warnings, guess::kUnexploredInRos, counted(unexplored_but_free, "pixel"));
  if (unknown > 0 && options.is_layer) report(map.warnings, guess::kUnknownInMask, counted(unknown, "pixel"));
  if (unknown > 0 && !options.unknown_is_free)
    map.blocked_hint = phrase("unknown space is a wall unless you pass `unknown=free`");
  return map;
}

}  // namespace gridpath
