#include "formats/map_file.hpp"

#include "formats/load_options.hpp"
#include "formats/rasters.hpp"
#include "formats/writers.hpp"
#include "planning/inside.hpp"

namespace gridpath {
namespace {

const MapFormat& required_format(const std::string& path, std::string_view name) {
  if (const MapFormat* format = format_to_write(name, path)) return *format;
  throw error_at(
      {path}, Code::kUnknownFormat,
      phrase("its name does not say which format to write; end it in .txt, .json, .csv, .npy, .asc, .tif, .map or "
             ".png, or pass `format`"));
}

}  // namespace

MapFile::MapFile(const std::string& path, std::string_view format)
    : format_(required_format(path, format)), path_(path), file_(path) {}

std::vector<Notice> MapFile::save(const MapData& map) {
  const std::string bytes = format_.write(map);
  file_.write(bytes);
  file_.commit();
  std::vector<Notice> losses = conversion_losses(map, format_, bytes);
  std::ranges::move(keep_crs(format_.name, path_, map.frame), std::back_inserter(losses));
  return losses;
}

std::vector<Notice> keep_crs(std::string_view format, const std::string& path, const Frame& frame) {
  if (frame.crs && format == "tif" && frame.crs->epsg == 0 && frame.crs->keys.empty() && !frame.crs->is_wkt)
    return {{Code::kLoss,
             phrase("the raster was written without its reference system; give `crs` as an EPSG code or as WKT")}};
  if (!frame.crs || format != "asc") return {};
  if (path == "-" || (!frame.crs->is_wkt && !lower_case(frame.crs->text).starts_with("projection"))) {
    return {{Code::kLoss, phrase("the raster was written without its reference system, {}; `format=tif` keeps it",
                                 frame.crs->name())}};
  }
  OutputFile file(std::filesystem::path(path).replace_extension(".prj").string());
  file.write(frame.crs->text);
  file.commit();
  return {};
}

Map load(const std::string& path, const LoadOptions& options) {
  return Inside::map(load_map(path, reading_of(options)));
}

std::vector<Notice> save(const Map& map, const std::string& path, const std::string& format) {
  return MapFile(path, format).save(Inside::of(map));
}

}  // namespace gridpath
