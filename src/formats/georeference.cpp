#include "formats/georeference.hpp"

#include "formats/guesses.hpp"
#include "formats/libraries.hpp"
#include "formats/readers.hpp"
#include "planning/placement.hpp"

namespace gridpath {

std::optional<std::filesystem::path> file_beside(const Source& source, const std::string& extension) {
  std::string capitals = extension;
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  for (const std::string& ending : {extension, capitals}) {
    std::filesystem::path path = std::filesystem::path(source.name()).replace_extension(ending);
    if (is_file(path)) return path;
  }
  return std::nullopt;
}

void add_crs(MapData& map, std::string named, const Source& source, const ReadOptions& options) {
  if (!options.placement.crs.empty()) {
    try {
      if (!named.empty()) set_height_unit(map, Crs::parse(named).height_unit);
    } catch (const Error&) {  // That may be why another was given.
    }
    return;
  }
  const auto file = named.empty() ? file_beside(source, ".prj") : std::nullopt;
  if (file) named = trim(Source::read(file->string()).text());
  // What is laid over a map is in that map's system.
  if (named.empty() && !options.is_layer && options.placement.transform.empty() &&
      seems_in_degrees(map.frame.world.value(), map.grid, 1)) {
    report(map.warnings, guess::kDegrees);
    named = "EPSG:4326";
  }
  try {
    place(map, {.crs = std::move(named)});
  } catch (const Error& error) {
    throw placed(error, {file ? file->string() : source.name()});
  }
}

bool is_tiff(const Source& source) {
  using namespace std::string_view_literals;
  return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, source.bytes().substr(0, 4)) > 0;
}

std::vector<std::filesystem::path> raster_companions(const Source& source) {
  std::vector<std::filesystem::path> files;
  for (const char* extension : {".prj", ".tfw"}) {
    if (auto file = file_beside(source, extension)) files.push_back(std::move(*file));
  }
  return files;
}

}  // namespace gridpath
