#pragma once

#include "formats/map_formats.hpp"
#include "support/output_file.hpp"

namespace gridpath {

/// A map file to write. It is opened at once, so that a bad name fails before the map is read.
class MapFile {
 public:
  /// `format` is empty to tell it from the path.
  MapFile(const std::string& path, std::string_view format);

  /// Returns what the format cannot hold.
  std::vector<Notice> save(const MapData& map);

 private:
  const MapFormat& format_;
  std::string path_;
  OutputFile file_;
};

}  // namespace gridpath
