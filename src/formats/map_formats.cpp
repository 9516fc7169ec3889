#include "formats/map_formats.hpp"

#include <fmt/format.h>

#include "formats/foreign.hpp"
#include "formats/guesses.hpp"
#include "formats/heights.hpp"
#include "formats/layers.hpp"
#include "formats/libraries.hpp"
#include "formats/writers.hpp"
#include "planning/layout.hpp"
#include "planning/placement.hpp"
#include "protocol/layout_json.hpp"
#include "support/option_table.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

bool is_anything_else(const Source& /*source*/) { return true; }

constexpr std::string_view kImageOptions = "legend values threshold";

constexpr std::array kFormats = std::to_array<MapFormat>({
    {"png", ".png", "PNG image: dark is wall", kImageOptions, is_png, read_image_map, write_png, nullptr},
    {"pgm", ".pgm .pbm .ppm .pnm", "PGM, PBM or PPM image: dark is wall", kImageOptions, is_netpbm, read_image_map,
     nullptr, nullptr},
    {"bmp", ".bmp", "BMP image: dark is wall", kImageOptions, is_bmp, read_image_map, nullptr, nullptr},
    {"jpeg", ".jpg .jpeg", "JPEG image: dark is wall", kImageOptions, is_jpeg, read_image_map, nullptr, nullptr},
    {"npy", ".npy", "NumPy array of numbers or booleans", "legend values", is_npy, read_npy, write_npy, nullptr},
    {"tif", ".tif .tiff", "GeoTIFF, with no-data, map coordinates and a reference system", "legend values", is_tiff,
     read_geotiff, write_geotiff, raster_companions},
    {"asc", ".asc", "ESRI ASCII raster, with no-data and map coordinates", "legend values", is_esri, read_esri,
     write_esri, raster_companions},
    {"movingai", ".map", "MovingAI benchmark map", "legend", is_movingai, read_movingai, write_movingai, nullptr},
    {"mapf", ".yaml .yml", "libMultiRobotPlanning's YAML, which holds agents too", "", is_mapf, read_mapf, nullptr,
     nullptr},
    {"ros", ".yaml .yml", "ROS occupancy map: YAML and its image", "legend unknown", is_ros, read_ros, nullptr,
     ros_companions},
    {"tiled", ".tmj .tmx .json", "Tiled map, JSON or XML", "legend wall_layer wall_property", is_tiled, read_tiled,
     nullptr, tiled_companions},
    {"json", ".json", "JSON: a grid or floors, with points, costs, links and more", "legend values", is_json_map,
     read_json_map, write_json, json_companions},
    {"csv", ".csv .tsv", "number matrix: CSV, TSV, spaces, NumPy or Python", "legend values header", is_matrix,
     read_matrix, write_csv, nullptr},
    {"ascii", ".txt .lay .maze", "typed text: # wall, . floor, 1-9 cost, S start, G goal", "legend", is_anything_else,
     read_ascii, write_ascii, nullptr},
});

bool has_word(std::string_view list, std::string_view word) {
  const auto words = split_words(list);
  return std::ranges::find(words, word) != words.end();
}

void warn_of_ignored_flags(MapData& map, const MapFormat& format, std::span<const std::string_view> given) {
  for (const std::string_view flag : given) {
    std::vector<std::string_view> heeded_by;
    for (const MapFormat& other : kFormats) {
      if (has_word(other.options, flag)) heeded_by.push_back(other.name);
    }
    if (heeded_by.empty() || has_word(format.options, flag)) continue;
    map.warnings.push_back(
        {Code::kIgnored, phrase("`{}` changes nothing, as this map was read as {}; it is for {} maps", flag,
                                format.name, list_in_words(heeded_by, "and"))});
  }
}

}  // namespace

bool MapFormat::has_extension(std::string_view extension) const { return has_word(extensions, extension); }

std::span<const MapFormat> map_formats() { return kFormats; }

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names(kFormats.size());
  std::ranges::transform(kFormats, names.begin(), &MapFormat::name);
  return names;
}

const MapFormat& find_format(std::string_view name) {
  constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, std::string_view>>({{"matrix", "csv"},
                                                                                             {"tsv", "csv"},
                                                                                             {"text", "ascii"},
                                                                                             {"txt", "ascii"},
                                                                                             {"esri", "asc"},
                                                                                             {"tiff", "tif"},
                                                                                             {"geotiff", "tif"},
                                                                                             {"jpg", "jpeg"},
                                                                                             {"pbm", "pgm"},
                                                                                             {"ppm", "pgm"}});
  const auto other = std::ranges::find_if(kOtherNames, [&](const auto& names) { return names.first == name; });
  const std::string_view meant = other == kOtherNames.end() ? name : other->second;
  return kFormats[choose("format", meant, format_names())];
}

std::vector<std::string_view> writable_format_names() {
  std::vector<std::string_view> writable = format_names();
  std::erase_if(writable, [](std::string_view name) { return find_format(name).write == nullptr; });
  return writable;
}

const MapFormat* format_to_write(std::string_view name, const std::string& path) {
  const std::vector<std::string_view> writable = writable_format_names();
  if (!name.empty()) return &find_format(writable[read_choice("format", name, writable)]);
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  for (const std::string_view candidate : writable) {
    if (split_words(find_format(candidate).extensions).front() == (extension == ".tiff" ? ".tif" : extension))
      return &find_format(candidate);
  }
  return path == "-" ? &find_format("ascii") : nullptr;
}

const MapFormat& detect_format(const Source& source) {
  for (const std::string_view image : {"png", "pgm", "bmp", "jpeg", "npy", "tif"}) {
    if (find_format(image).has_extension(source.extension())) return find_format(image);
  }
  return *std::ranges::find_if(kFormats, [&](const MapFormat& format) { return format.recognises(source); });
}

MapData read_map(Source& source, const ReadOptions& options) {
  try {
    if (trim(source.text()).empty())
      throw Error(Code::kBadMap, "the file is empty; put a map in it, such as the one line S.#.G");
    if (trim(source.text()).starts_with("```") && !options.legend.names(U'`')) {
      throw Error(Code::kBadMap, "the map is inside a Markdown code fence; remove the ``` lines around it");
    }
    if (options.format.empty()) {
      refuse_foreign(source);
      refuse_foreign_extension(source);
    }
    const MapFormat* format = options.format.empty() ? &detect_format(source) : &find_format(options.format);
    // Whoever gives a separator a meaning has typed a map with it.
    const auto has_meaning = [&](char separator) { return options.legend.names(separator); };
    if (options.format.empty() && format->name == "csv" && std::ranges::any_of(std::string_view(",;|"), has_meaning)) {
      format = &find_format("ascii");
    }
    // Unseparated digits look like a typed map.
    if (options.format.empty() && format->name == "ascii" && options.values == Values::kHeights)
      format = &find_format("csv");

    std::optional<Source> heights;
    if (!options.heights_file.empty()) heights = Source::read(options.heights_file);
    ReadOptions own = options;
    // The numbers of a file that is its own heights are not costs as well.
    if (heights && !options.values && heights->bytes() == source.bytes()) {
      Legend ground;
      ground.add("else", "floor");
      own.legend.add_beneath(ground);
    }
    if (options.values == Values::kHeights && !options.layer_files.empty()) own.legend = own.legend.of_missing_values();
    MapData map = format->read(source, own);
    map.name = source.name();
    if (options.values == Values::kHeights && !map.topography.heights) {
      throw Error(Code::kBadMap,
                  "this is a map, and no grid of numbers; give them as CSV, JSON, NumPy's .npy, a GeoTIFF, an ESRI "
                  "raster or an image's greys");
    }
    place(map, options.placement);
    // Floors may be files of any format.
    if (map.geometry().floors == 1) warn_of_ignored_flags(map, *format, options.given);
    const auto is_about_marks = [](const Notice& warning) {
      return warning.code == Code::kGuess && warning.facts.at("guess") == "marks";
    };
    if (map.marks.second_start && std::ranges::none_of(map.warnings, is_about_marks))
      report(map.warnings, guess::kSeveralStarts);
    lay_costs(map, options);
    if (heights) lay_heights(map, std::move(*heights));
    Layout layout = options.layout;
    for (const std::string& text : options.links)
      layout.links.push_back(parse_link(text, map.coordinates(options.coords)));
    add_layout(map, layout, options.coords);
    return map;
  } catch (const Error& error) {
    throw placed(error, {source.name()});
  }
}

std::vector<std::filesystem::path> files_of_map(const std::string& path) {
  std::vector<std::filesystem::path> files;
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  const auto may_name_files = [&](const MapFormat& format) {
    return format.companions != nullptr && format.has_extension(extension);
  };
  try {
    if (std::ranges::any_of(kFormats, may_name_files) && is_file(path)) {
      const Source source = Source::read(path);
      if (const auto companions = detect_format(source).companions) files = companions(source);
    }
  } catch (const Error&) {  // Loading it will say what is wrong.
  }
  files.emplace_back(path);
  return files;
}

MapData load_map(const std::string& path, const ReadOptions& options) {
  Source source = Source::read(path);
  return read_map(source, options);
}

}  // namespace gridpath
