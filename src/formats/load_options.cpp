#include "formats/load_options.hpp"

#include "formats/map_formats.hpp"

namespace gridpath {
namespace {

void check_format(std::string_view /*name*/, std::string_view text) { find_format(text); }
void check_path(std::string_view name, std::string_view text) {
  if (text.empty()) throw Error(Code::kBadValue, phrase("`{}` has an empty value; give one, or leave it out", name));
}

void check_coordinate(std::string_view name, std::string_view text) { read_number(name, text, -1e15, 1e15); }
void check_crs(std::string_view /*name*/, std::string_view text) { Crs::parse(text); }

void check_grey(std::string_view name, std::string_view text) { read_number(name, text, 0, 255); }

}  // namespace

const OptionTable<LoadOptions>& load_option_table() {
  constexpr std::array<std::string_view, 2> kUnknowns{"wall", "free"};
  static const OptionTable<LoadOptions> kTable{
      {"input_format", &LoadOptions::input_format, "NAME", list_in_words(format_names(), "or"), format_names(),
       check_format},
      {"legend", &LoadOptions::legend, "LIST",
       "what characters or numbers mean, such as '%=wall,P=start' or '0..0.65=floor,else=wall'"},
      {"values", &LoadOptions::values, "KIND",
       "walls (0 floor, 1 wall, 2 start, 3 goal), costs or heights, for numbers and greys", kValuesNames},
      {"header", &LoadOptions::header, "yes|no", "whether the first row of a matrix is a header"},
      {"costs",
       &LoadOptions::costs,
       "FILE",
       "lay costs or a mask over the map; repeat it, and the dearest counts",
       {},
       check_path},
      {"threshold",
       &LoadOptions::threshold,
       "GREY",
       "darker pixels are walls: 0 to 255, or a fraction below 1; default 128",
       {},
       check_grey},
      {"unknown", &LoadOptions::unknown, "wall|free", "what unknown space in a ROS map is; default wall", kUnknowns},
      {"wall_layer", &LoadOptions::wall_layer, "NAME",
       "a Tiled layer whose tiles or objects are walls; may be repeated"},
      {"wall_property", &LoadOptions::wall_property, "NAME",
       "the Tiled property that makes a wall, or NAME=VALUE; may be repeated"},
      {"link", &LoadOptions::link, "FROM:TO",
       "one more step, as 3,4:8,2; add :COST (default 1), and :both for the way back too. With floors, every point is "
       "FLOOR,ROW,COL"},
      {"wrap", &LoadOptions::wrap, "EDGES", "rows, cols or both: the last of them neighbours the first", kWrapNames},
      {"hex", &LoadOptions::hex, "LAYOUT",
       "hexagons: odd-r or even-r shifts those rows right, odd-q or even-q those columns down", kHexNames},
      {"heights",
       &LoadOptions::heights,
       "FILE",
       "a height for each cell: a matrix, a raster or an image",
       {},
       check_path},
      {"transform",
       &LoadOptions::transform,
       "LIST",
       "place the map as rasterio does: width,0,left,0,-height,top",
       {},
       check_coordinate},
      {"crs", &LoadOptions::crs, "CRS", "its reference system, such as EPSG:4326", {}, check_crs},
  };
  return kTable;
}

ReadOptions reading_of(const LoadOptions& options) {
  ReadOptions reading;
  for (const OptionRow<LoadOptions>& row : load_option_table()) {
    row.validate(options);
    if (!row.texts(options).empty()) reading.given.push_back(row.name);
  }
  if (!options.input_format.empty()) reading.format = find_format(options.input_format).name;
  for (const std::string& list : options.legend) reading.legend.add_list(list);
  if (!options.values.empty())
    reading.values = static_cast<Values>(read_choice("values", options.values, kValuesNames));
  reading.header = options.header;
  reading.layer_files = options.costs;
  if (const auto grey = options.threshold) reading.threshold = *grey < 1 ? *grey * 255 : *grey;
  reading.unknown_is_free = options.unknown == "free";
  reading.wall_layers = options.wall_layer;
  reading.wall_properties = options.wall_property;
  reading.layout = {.hex = options.hex, .wrap = options.wrap};
  reading.links = options.link;
  reading.heights_file = options.heights;
  reading.placement = {.transform = options.transform, .crs = options.crs};
  if (reading.values == Values::kHeights && !options.heights.empty())
    throw Error(Code::kBadValue, phrase("`values=heights` and `heights` both give heights; keep one"),
                {{"option", "heights"}});
  return reading;
}

}  // namespace gridpath
