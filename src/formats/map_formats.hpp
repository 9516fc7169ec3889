#pragma once

#include <span>
#include <string>

#include "formats/readers.hpp"

namespace gridpath {

struct MapFormat {
  std::string_view name;
  /// Separated by spaces. The first is the one to write.
  std::string_view extensions;
  std::string_view description;
  /// The options that it heeds, beyond those that serve every format. Separated by spaces.
  std::string_view options;
  Recogniser* recognises;
  Reader* read;
  /// Null where the format is only read.
  std::string (*write)(const MapData&);
  CompanionFinder* companions;

  [[nodiscard]] bool has_extension(std::string_view extension) const;
};

/// In the order in which they are tried.
std::span<const MapFormat> map_formats();
std::vector<std::string_view> format_names();
const MapFormat& find_format(std::string_view name);

std::vector<std::string_view> writable_format_names();

/// The format that is named; without a name, the one with the extension of `path`, or else null.
const MapFormat* format_to_write(std::string_view name, const std::string& path);

const MapFormat& detect_format(const Source& source);

MapData read_map(Source& source, const ReadOptions& options);

/// A map's file and those that it names, as far as they can be told.
std::vector<std::filesystem::path> files_of_map(const std::string& path);

/// "-" is standard input.
MapData load_map(const std::string& path, const ReadOptions& options);

}  // namespace gridpath
