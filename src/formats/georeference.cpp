#include "formats/georeference.hpp"

#include "formats/guesses.hpp"
#include "formats/libraries.hpp"
#include "formats/readers.hpp"
#include "planning/placement.hpp"

namespace gridpath {

namespace {

/// If it fits on the globe, and its cells are a whole number of seconds that no one would choose in metres. Throws if
/// it only lies away from 0,0, as no robot's map does.
bool seems_in_degrees(const Frame::World& world, const Grid& grid) {
  const auto is_whole = [](double number, double slack) {
    return std::abs(number - std::round(number)) <= number * slack;
  };
  const double right = world.x + grid.cols() * world.cell_width;
  const auto [bottom, top] = std::minmax({world.y, world.y + grid.rows() * world.cell_height});
  if (world.cell_width >= 1 || world.x < -181 || right > 361 || bottom < -91 || top > 91) return false;
  if (is_whole(world.cell_width * 3600, 1e-4) && !is_whole(world.cell_width * 1e4, 1e-6)) return true;
  if (bottom <= 10 && top >= -10) return false;
  throw Error(Code::kAmbiguousMap,
              phrase("the raster may be in degrees, and names no reference system; pass `crs=EPSG:4326` if it is, or "
                     "else its own code, or put its .prj file beside it"),
              {{"option", "crs"}});
}

}  // namespace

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
  if (!options.placement.crs.empty()) return;
  const auto file = named.empty() ? file_beside(source, ".prj") : std::nullopt;
  if (file) named = trim(Source::read(file->string()).text());
  // What is laid over a map is in that map's system.
  if (named.empty() && !options.is_layer && options.placement.transform.empty() &&
      seems_in_degrees(map.frame.world.value(), map.grid)) {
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
