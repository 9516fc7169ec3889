#include "formats/foreign.hpp"

namespace gridpath {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  /// How the file begins; for JSON, a key that it has.
  std::string_view sign;
  std::string_view what;
  std::string_view way_in;
};

constexpr std::string_view kByGdal = "make a GeoTIFF of it with 'gdal_translate IN OUT.tif'";
constexpr std::string_view kAsPng = "save it as PNG";
constexpr std::string_view kByNumpy = "save the grid alone with numpy.save or numpy.savetxt";
constexpr std::string_view kByMapSaver = "make an occupancy map of it, and save that with Nav2's map_saver_cli";
constexpr std::string_view kFromEngine = "write its tile numbers out as CSV, and name the walls with `legend`";

constexpr auto kForeignFiles = std::to_array<Foreign>({
    {"CDF\x01", "a NetCDF file", kByGdal},
    {"CDF\x02", "a NetCDF file", kByGdal},
    {"\x89HDF", "an HDF5 or NetCDF file", kByGdal},
    {"EHFA_HEADER", "an ERDAS Imagine raster", kByGdal},
    {"SQLite format 3", "a GeoPackage or another SQLite file", kByGdal},
    {"north:", "a GRASS ASCII raster", kByGdal},
    {"DSAA", "a Surfer grid", kByGdal},
    {"\0\0\x27\x0A"sv, "a shapefile", "make a GeoTIFF of it with gdal_rasterize"},
    {"GIF87a", "a GIF image", kAsPng},
    {"GIF89a", "a GIF image", kAsPng},
    {"RIFF", "a WebP image or another RIFF file", kAsPng},
    {"P7\n", "a PAM image", kAsPng},
    {"8BPS", "a Photoshop image", kAsPng},
    {"gimp xcf", "a GIMP image", kAsPng},
    {"%PDF", "a PDF", "render its page as PNG, as with 'pdftoppm -png'"},
    {"PK\x03\x04", "a zip archive, such as an Excel or OpenDocument sheet or NumPy's .npz",
     "save a sheet as CSV, or unzip the archive"},
    {"\xD0\xCF\x11\xE0", "an Excel .xls or another Office file", "save the sheet as CSV"},
    {"\x1F\x8B", "a gzip file", "unpack it, or pipe it through zcat"},
    {"\x80\x02", "a Python pickle", kByNumpy},
    {"\x80\x03", "a Python pickle", kByNumpy},
    {"\x80\x04", "a Python pickle", kByNumpy},
    {"\x80\x05", "a Python pickle", kByNumpy},
    {"PAR1", "a Parquet table", kByNumpy},
    {"MATLAB 5", "a MATLAB file", "save the grid as CSV with writematrix"},
    {"MATLAB 7", "a MATLAB file", "save the grid as CSV with writematrix"},
    {"#ROSBAG", "a ROS bag", kByMapSaver},
    {"\x89MCAP", "a ROS bag", kByMapSaver},
    {"# Octomap", "an OctoMap", kByMapSaver},
    {"# .PCD", "a point cloud", kByMapSaver},
    {"ply\n", "a PLY mesh or point cloud", kByMapSaver},
    {"voxel ", "a 3D voxel map", "write each layer of it as a grid, and list those as the floors of a JSON map"},
    {"[gd_scene", "a Godot scene", kFromEngine},
    {"[gd_resource", "a Godot resource", kFromEngine},
    {"%YAML 1.1\n%TAG !u!", "a Unity asset", kFromEngine},
});

/// These have no signature.
constexpr auto kForeignExtensions = std::to_array<Foreign>({
    {".xyz", "a list of x, y and z", kByGdal},
    {".bil", "a raw raster", kByGdal},
    {".bip", "a raw raster", kByGdal},
    {".bsq", "a raw raster", kByGdal},
    {".flt", "a raw raster", kByGdal},
    {".hgt", "an SRTM tile", kByGdal},
    {".adf", "an ArcInfo binary grid", kByGdal},
    {".vrt", "a GDAL virtual raster", kByGdal},
});

constexpr std::string_view kFromLdtk =
    "turn on LDtk's Super Simple Export, and read an IntGrid layer's .csv with `legend`";
constexpr auto kForeignJson = std::to_array<Foreign>({
    {"jsonVersion", "an LDtk project", kFromLdtk},
    {"layerInstances", "an LDtk level", kFromLdtk},
    {"ogmoVersion", "an Ogmo level", kFromEngine},
    {"features", "GeoJSON", "make a GeoTIFF of it with gdal_rasterize"},
    {"tilesetId", "an RPG Maker map", kFromEngine},
    {"0", "a table by columns, as pandas writes one", "write it with to_json(orient='values') or to_csv"},
});

/// These signs may lie anywhere near the beginning.
constexpr auto kForeignInstances = std::to_array<Foreign>({
    {"\"agentFile\"", "a problem of the League of Robot Runners", "give it alone to 'gridpath fleet'"},
    {"map_file=", "an instance of pibt2 or mapf-IR", ""},
    {"\nAgents:", "an instance with Grid: and Agents:", ""},
    {"init(object(", "an instance of asprilo", ""},
});

/// Its size, its rows, a count, and then four numbers for each agent.
bool is_course_instance(std::string_view text) {
  const auto numbers_in = [](std::string_view line) {
    const auto words = split_words(line.substr(0, 80));
    return std::ranges::all_of(words, [](auto word) { return parse_integer(word).has_value(); }) ? words.size() : 0;
  };
  if (numbers_in(text.substr(0, text.find('\n'))) != 2) return false;
  const std::vector<std::string_view> lines = split(text.substr(0, size_t{1} << 22), '\n');
  const auto rows = static_cast<size_t>(parse_integer(split_words(lines[0])[0]).value_or(-1));
  return rows < lines.size() && rows + 2 < lines.size() && numbers_in(trim(lines[rows + 1])) == 1 &&
         numbers_in(trim(lines[rows + 2])) == 4;
}

}  // namespace

Error foreign_format(std::string_view what, std::string_view way_in) {
  return {Code::kUnknownFormat, fmt::format("this is {}, which is not read; {}", what, mark_options(way_in))};
}

void refuse_foreign(const Source& source) {
  for (const auto& [sign, what, way_in] : kForeignFiles) {
    if (source.text().starts_with(sign)) throw foreign_format(what, way_in);
  }
  refuse_foreign_instance(source.text());
  const auto first_line = split_words(source.text().substr(0, std::min<size_t>(source.text().find('\n'), 40)));
  if (first_line.size() == 2 && first_line[0] == "version" && parse_number(first_line[1])) {
    throw Error(Code::kUnknownFormat,
                "this is a scenario, which has queries and no map; name its map first, and give both to 'gridpath "
                "batch' or 'gridpath agents'");
  }
}

void refuse_foreign_instance(std::string_view text) {
  constexpr std::string_view kInTwoFiles =
      R"(put the map in one file, and its agents in another, as lines such as {"start": [0, 0], "goal": [2, 5]})";
  for (const auto& [sign, what, way_in] : kForeignInstances) {
    if (text.substr(0, 1U << 16).find(sign) == std::string_view::npos) continue;
    if (way_in.empty()) throw foreign_format(what, kInTwoFiles);
    throw Error(Code::kUnknownFormat, fmt::format("this is {}; {}", what, way_in));
  }
  if (is_course_instance(trim(text)))
    throw foreign_format("a course's instance, of a size, a map and its agents' rows and columns", kInTwoFiles);
}

void refuse_foreign_extension(const Source& source) {
  for (const auto& [extension, what, way_in] : kForeignExtensions) {
    if (source.extension() == extension) throw foreign_format(what, way_in);
  }
}

void refuse_foreign_json(const Json& document) {
  for (const auto& [key, what, way_in] : kForeignJson) {
    if (document.contains(key)) throw foreign_format(what, way_in);
  }
}

}  // namespace gridpath
