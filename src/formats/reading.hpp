#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/legend.hpp"

namespace gridpath {

enum class Values : uint8_t { kWalls, kCosts, kHeights };
inline constexpr std::array<std::string_view, 3> kValuesNames{"walls", "costs", "heights"};

/// `LoadOptions` as the readers take them.
struct ReadOptions {
  /// Empty to tell it from the name and the content.
  std::string format;
  Legend legend;
  std::optional<Values> values;
  /// Whether a matrix's first row is a header.
  std::optional<bool> header;
  std::vector<std::string> layer_files;
  /// Greys below this, out of 255, are walls.
  double threshold = 128;
  bool unknown_is_free = false;
  std::vector<std::string> wall_layers;
  std::vector<std::string> wall_properties;
  /// The options that were given, so that one which the map's format ignores gets a warning.
  std::vector<std::string_view> given;
  /// Whether the file is to be laid over a map, and is none itself.
  bool is_layer = false;
  /// For a layer with a palette: what its classes mean.
  Legend classes;
  /// Whether another map names the file, in which case it may name no floors.
  bool is_part = false;
  /// The rows and columns of the map whose heights the file has.
  std::optional<std::pair<int, int>> heights_for;

  /// What is added to the map once it is read. `links` are as typed, in `coords`.
  Layout layout;
  std::vector<std::string> links;
  Coords coords = Coords::kRowCol;
  std::string heights_file;
  /// Its `transform` and `crs`, in place of the file's own.
  Layout placement;
};

}  // namespace gridpath
