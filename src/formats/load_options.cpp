#include "formats/load_options.hpp"

#include "formats/map_formats.hpp"
#include "formats/symbols.hpp"

namespace gridpath {
namespace {

void check_format(std::string_view /*name*/, std::string_view text) { find_format(text); }
void check_grey(std::string_view name, std::string_view text) { read_number(name, text, 0, 255); }

}  // namespace

const std::vector<OptionRow<LoadOptions>>& load_option_table() {
  static const std::vector<OptionRow<LoadOptions>> kTable{
      {"input_format", &LoadOptions::input_format, "NAME", list_in_words(format_names(), "or"), format_names(),
       check_format},
      {"legend", &LoadOptions::legend, "LIST", "what characters mean, such as '%=wall,P=start,~=5'"},
      {"values",
       &LoadOptions::values,
       "KIND",
       "walls (0 floor, 1 wall, 2 start, 3 goal) or costs, for numbers and greys",
       {kValuesNames.begin(), kValuesNames.end()}},
      {"header",
       &LoadOptions::header,
       "yes|no",
       "whether the first row of a matrix is a header",
       {kNoYes.begin(), kNoYes.end()}},
      {"costs", &LoadOptions::costs, "FILE", "lay a matrix of costs over the map"},
      {"threshold",
       &LoadOptions::threshold,
       "GREY",
       "darker pixels are walls: 0 to 255, or a fraction below 1; default 128",
       {},
       check_grey},
      {"unknown",
       &LoadOptions::unknown,
       "wall|free",
       "what unknown space in a ROS map is; default wall",
       {"wall", "free"}},
      {"wall_layer", &LoadOptions::wall_layer, "NAME", "a Tiled layer whose tiles are walls; may be repeated"},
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
  for (const std::string& legend : options.legend) {
    for (const auto& [character, symbol] : parse_legend(legend)) reading.legend.insert_or_assign(character, symbol);
  }
  if (!options.values.empty())
    reading.values = static_cast<Values>(read_choice("values", options.values, kValuesNames));
  reading.header = options.header;
  if (!options.costs.empty()) reading.costs_file = options.costs.back();
  if (const auto grey = options.threshold) reading.threshold = *grey < 1 ? *grey * 255 : *grey;
  reading.unknown_is_free = options.unknown == "free";
  reading.wall_layers = options.wall_layer;
  return reading;
}

}  // namespace gridpath
