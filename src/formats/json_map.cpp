// gridpath's own JSON map. docs/schemas/map.schema.json describes it.

#include "formats/cell_text.hpp"
#include "formats/floors.hpp"
#include "formats/foreign.hpp"
#include "formats/heights.hpp"
#include "formats/map_formats.hpp"
#include "formats/matrix.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"
#include "grid/grid_builder.hpp"
#include "planning/layout.hpp"
#include "protocol/layout_json.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 16> kKeys{"one_way", "grid",    "start",     "goal",   "goals", "costs",
                                                 "legend",  "name",    "$schema",   "floors", "links", "hex",
                                                 "wrap",    "heights", "transform", "crs"};

/// The keys of an object have no order, so single values go before ranges.
Legend read_legend(const Json& document, Legend legend) {
  if (!document.contains("legend")) return legend;
  const Json& entries = document["legend"];
  if (!entries.is_object())
    throw Error(Code::kBadMap, R"("legend" is not an object; write it as {"~": 5, "T": "wall"})");
  Legend own;
  for (const bool ranges : {false, true}) {
    for (const auto& [key, meaning] : entries.items()) {
      if ((key.find("..") != std::string::npos) == ranges)
        own.add(key, meaning.is_string() ? meaning.get<std::string>() : meaning.dump());
    }
  }
  legend.add_beneath(own);
  return legend;
}

/// A row as one string, or as a list of one-character strings.
std::optional<std::string> text_of(const Json& row) {
  if (row.is_string()) return row.get<std::string>();
  if (!row.is_array() || row.empty()) return std::nullopt;
  std::string text;
  for (const Json& cell : row) {
    if (!cell.is_string() || !single_character(cell.get_ref<const std::string&>())) return std::nullopt;
    text += cell.get_ref<const std::string&>();
  }
  return text;
}

MapData read_strings(const Source& source, const Json& rows, const Legend& legend) {
  const size_t cols = width_of(text_of(rows[0]).value_or(""));
  check_map_size(std::ssize(rows), static_cast<int64_t>(cols));
  std::vector<std::string> joined(rows.size());
  std::vector<Line> lines;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].is_string()) joined[row] = text_of(rows[row]).value_or("");
    const std::string& text = rows[row].is_string() ? rows[row].get_ref<const std::string&>() : joined[row];
    if (text.empty() && !rows[row].is_string()) {
      throw Error(Code::kBadMap,
                  fmt::format(R"(row {} of "grid" is not a string like row 0; write all rows one way)", row));
    }
    if (width_of(text) != cols) {
      throw Error(
          Code::kBadMap,
          fmt::format(R"(the rows are ragged: row {} of "grid" has {}, but row 0 has {}; make them equally long)", row,
                      counted(width_of(text), "cell"), cols));
    }
    lines.push_back({text, 0});
  }
  return give_meanings(TextCells(source, std::move(lines), cols), {typed_meaning}, legend, {});
}

Value value_of(const Json& cell, const Legend& legend) {
  if (cell.is_null()) return Value(Value::kNull);
  if (cell.is_number() || cell.is_boolean())
    return Value::of_number(cell.is_number() ? cell.get<double>() : cell.get<int>());
  const std::string text = cell.is_string() ? cell.get<std::string>() : cell.is_object() ? "{" : "[...]";
  const Value value = text == " " ? Value::of_character(' ') : CellText(legend)(text);
  if (value.kind() == Value::kLabel) throw not_a_number(text, {});
  return value;
}

/// Empties `rows` as it goes, so that the numbers are in memory only once.
Matrix take_matrix(Json& rows, std::string_view key, const Legend& legend) {
  if (!rows.is_array())
    throw Error(Code::kBadMap, fmt::format(R"("{}" is not a list of rows; give one list for each row)", key));
  Matrix matrix;
  for (Json& row : rows) {
    std::vector<Value> values;
    if (row.is_array()) {
      for (const Json& cell : row) values.push_back(value_of(cell, legend));
    } else if (const auto numbers = numbers_in(row)) {
      values.resize(numbers->size());
      std::ranges::transform(*numbers, values.begin(), Value::of_number);
    } else {
      throw row.is_object()
          ? not_a_number("{", {})
          : Error(Code::kBadMap, fmt::format(R"(row {} of "{}" is not a list of numbers; give one for each row)",
                                             matrix.rows.size(), key));
    }
    matrix.add({std::move(values)});
    dismantle(row);
  }
  return matrix;
}

Grid with_costs(const Grid& grid, const Matrix& costs, std::string_view file) {
  costs.require_even(file);
  if (std::ssize(costs.rows) != grid.rows() || std::ssize(costs.rows[0].values) != grid.cols()) {
    throw Error(Code::kBadMap, fmt::format(R"("costs" is {}x{}, but "grid" is {}x{}; give a cost for every cell)",
                                           costs.rows.size(), costs.rows[0].values.size(), grid.rows(), grid.cols()));
  }
  return Grid::from_costs(grid.rows(), grid.cols(), [&](int row, int col) {
    if (!grid.open(row, col)) return kWall;
    const double cost = as_cost(costs.rows[row].values[col].number()).cost;
    if (cost != kWall) return cost;
    throw Error(Code::kBadMap,
                fmt::format(R"(the cost of the open cell {},{} is not positive; raise it, or make it a wall in "grid")",
                            row, col));
  });
}

bool looks_like_rows(const Json& value) {
  if (!value.is_array() || value.empty()) return false;
  // A list of points is no map.
  return value[0].is_binary() || (value[0].is_array() && value[0].size() > 2) ||
         (value[0].is_string() && value[0].get_ref<const std::string&>().find_first_of("#.") != std::string::npos);
}

/// "grid", or else the one key that holds rows.
std::string key_of_rows(const Json& document, Warnings& warnings) {
  if (document.contains("grid")) return "grid";
  std::vector<std::string> found;
  for (const auto& [key, value] : document.items()) {
    if (looks_like_rows(value) && key != "costs" && key != "heights" && key != "transform") found.push_back(key);
  }
  if (found.size() == 1) {
    report(warnings, guess::kOtherKey, quote(found[0]));
    return found[0];
  }
  refuse_foreign_json(document);
  std::vector<std::string> keys;
  for (const auto& [key, value] : document.items()) {
    if (keys.size() < 8) keys.push_back(quote(key));
  }
  throw Error(Code::kBadMap,
              fmt::format(R"(there is no "grid" key{}{}; write the map as {{"grid": ["S..", ".#G"]}})",
                          keys.empty() ? "" : ", but ",
                          list_in_words(std::vector<std::string_view>(keys.begin(), keys.end()), "and")));
}

Cell read_point(const Json& point, std::string_view key, const MapData& map) {
  const Coordinates coordinates(map.geometry(), {}, Coords::kRowCol);
  if (const auto typed = point_in(point, coordinates)) return coordinates.find(*typed, key);
  throw Error(Code::kBadMap, fmt::format(R"("{}" is not a point; write it as [{}row, col])", key,
                                         coordinates.has_floors() ? "floor, " : ""));
}

void read_marks(const Json& document, MapData& map) {
  if (document.contains("start") && !document["start"].is_null()) {
    map.marks.start = read_point(document["start"], "start", map);
    map.marks.second_start.reset();
  }
  std::vector<Cell> goals;
  if (document.contains("goal") && !document["goal"].is_null())
    goals.push_back(read_point(document["goal"], "goal", map));
  for (const Json& goal : document.value("goals", Json::array())) goals.push_back(read_point(goal, "goals", map));
  if (!goals.empty()) map.marks.goals = goals;
}

/// Null, false, "none" and an empty list say that the map has no such thing.
void check_world_keys(Json& document) {
  const auto keep_if = [&](const char* key, auto is_ours, std::string_view wanted) {
    if (!document.contains(key) || is_ours(document[key])) return;
    if (!document[key].is_null() && document[key] != false && document[key] != "none" && document[key] != Json::array())
      throw Error(Code::kBadMap,
                  fmt::format(R"("{}" has a value that cannot be used; make it {}, or remove it)", key, wanted));
    document.erase(key);
  };
  const auto is_among = [](const auto& names) {
    return [&names](const Json& value) {
      return value.is_string() && std::ranges::count(names, value.get<std::string>()) > 0;
    };
  };
  const auto is_file = [](const Json& value) {
    return value.is_string() && value.get<std::string>().find('.') != std::string::npos;
  };
  const auto first_is = [](const Json& list, auto test) { return list.is_array() && !list.empty() && test(list[0]); };
  const auto is_list = [](const Json& value) { return value.is_array() || value.is_binary(); };
  const auto are_floors = [&](const Json& value) {
    const auto is_floor = [&](const Json& floor) { return is_list(floor) || floor.is_string(); };
    const bool is_empty_map = value == Json::array() && std::none_of(document.begin(), document.end(), looks_like_rows);
    return !document.contains("grid") && (first_is(value, is_floor) || is_empty_map);
  };
  const auto are_heights = [&](const Json& value) {
    return is_file(value) || first_is(value, is_list) || (value.is_array() && document.contains("floors"));
  };
  const auto are_links = [&](const Json& value) {
    const auto has_end = [](const Json& link) {
      return link.is_object() && (link.value("from", Json()).is_array() || link.value("to", Json()).is_array());
    };
    return value == Json::array() || first_is(value, has_end) || document.contains("floors");
  };
  keep_if("hex", is_among(kHexNames), list_in_words(kHexNames, "or"));
  keep_if("wrap", is_among(kWrapNames), list_in_words(kWrapNames, "or"));
  keep_if("floors", are_floors, R"(a list of grids or file names in place of "grid")");
  const auto can_place = [](const Json& transform) {
    try {
      Layout layout{.crs = "EPSG:32631"};
      read_placement({{"transform", transform}}, layout);
      MapData trial{Grid::from_costs(1, 1, [](int /*row*/, int /*col*/) { return 1; })};
      add_layout(trial, layout);
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  keep_if("transform", can_place, "six numbers, as rasterio has them");
  keep_if(
      "crs", [&](const Json& crs) { return crs.is_string() && document.contains("transform"); },
      "the name of a reference system for a \"transform\"");
  keep_if("heights", are_heights, "a list of rows or a file name");
  keep_if("links", are_links, R"(a list such as [{"from": [0, 1], "to": [5, 6]}])");
}

/// What the whole map, or one floor, has: a grid or a file's name; and costs and heights, which may be null.
struct Storey {
  Json& rows;
  std::string_view key;
  Json* costs;
  Json* heights;
};

MapData read_rows(const Source& source, const Storey& storey, const ReadOptions& options) {
  if (!storey.rows.is_array() || storey.rows.empty())
    throw Error(Code::kBadMap, fmt::format(R"({} is not a list of rows; write it as ["S..", ".#G"])",
                                           storey.key == "floors" ? "it" : R"("grid")"));
  if (text_of(storey.rows[0])) return read_strings(source, storey.rows, options.legend);
  return give_numbers_meanings(MatrixCells(source.name(), take_matrix(storey.rows, storey.key, options.legend)),
                               options, options.legend, {});
}

MapData read_storey(const Source& source, const Storey& storey, const ReadOptions& options) {
  std::optional<Source> file;
  if (storey.key == "floors" && storey.rows.is_string()) file = source.read_beside(storey.rows);
  MapData map = file ? read_map(*file, options) : read_rows(source, storey, options);
  if (storey.costs != nullptr) map.grid = with_costs(map.grid, take_matrix(*storey.costs, "costs", {}), source.name());
  if (storey.heights == nullptr || options.heights_for) return map;
  if (storey.heights->is_string()) {
    lay_heights(map, source.read_beside(*storey.heights));
  } else {
    lay_heights(map, take_as_heights(MatrixCells(source.name(), take_matrix(*storey.heights, "heights", {})), {}, {}),
                source.name());
  }
  return map;
}

MapData read_floors(const Source& source, Json& document, const ReadOptions& options) {
  Json& list = document["floors"];
  if (list.empty()) throw Error(Code::kBadMap, R"("floors" is empty; give a grid or a file's name for each floor)");
  if (options.is_part)
    throw Error(Code::kBadMap, "this file has floors, and so cannot be a part of another map; name one floor");
  check_floors(list.size(), 1, 1);
  const auto part = [&](const char* key, size_t floor) -> Json* {
    if (!document.contains(key)) return nullptr;
    Json& parts = document[key];
    if (parts.is_array() && parts.size() == list.size()) return parts[floor].is_null() ? nullptr : &parts[floor];
    throw Error(
        Code::kBadMap,
        fmt::format(
            R"("{}" does not have an entry for each of the {}; give a list of them, with null for a floor that has none)",
            key, counted(list.size(), "floor")));
  };
  // What is laid over the map waits until it is whole.
  const ReadOptions own{.legend = options.legend,
                        .values = options.values,
                        .header = options.header,
                        .threshold = options.threshold,
                        .unknown_is_free = options.unknown_is_free,
                        .wall_layers = options.wall_layers,
                        .wall_properties = options.wall_properties,
                        .is_part = true};
  std::vector<MapData> floors;
  for (size_t floor = 0; floor < list.size(); ++floor) {
    const Storey storey{list[floor], "floors", part("costs", floor), part("heights", floor)};
    try {
      floors.push_back(read_storey(source, storey, own));
    } catch (const Error& error) {
      Notice notice = error.notice();
      notice.pattern.insert(0, fmt::format("on floor {}, ", floor));
      throw Error(notice);
    }
    check_floors(list.size(), floors.back().grid.rows(), floors.back().grid.cols());
  }
  for (MapData& floor : floors)
    add_layout(floor, {.wrap = options.layout.wrap.empty() ? document.value("wrap", "") : options.layout.wrap});
  return floors.size() == 1 ? std::move(floors.front()) : stack_floors(floors);
}

}  // namespace

std::vector<std::filesystem::path> json_companions(const Source& source) {
  std::vector<std::filesystem::path> files;
  const auto mentions = [&](std::string_view key) { return source.text().find(key) != std::string_view::npos; };
  if (!mentions(R"("floors")") && !mentions(R"("heights")")) return files;
  const JsonDocument document = parse_json_file(source.text(), source.name());
  for (const char* key : {"floors", "heights"}) {
    if (!document->contains(key)) continue;
    // A string counts as a list of itself.
    for (const Json& entry : (*document)[key]) {
      if (entry.is_string()) files.push_back(source.beside(entry));
    }
  }
  return files;
}

bool is_json_map(const Source& source) {
  const std::string_view text = trim(source.text());
  if (text.starts_with("//") || text.starts_with("/*"))
    return source.extension() == ".json" || text.find(R"("grid")") != std::string_view::npos;
  if (text.starts_with('{')) return !find_brackets(text);
  const std::string_view inside = text.starts_with('[') ? trim(text.substr(1, 256)) : "";
  return inside.starts_with('"') || inside.starts_with('{') || (source.extension() == ".json" && !is_matrix(source));
}

MapData read_json_map(Source& source, const ReadOptions& options) {
  source.require_utf8();
  // Counted first, as so many would take a gigabyte to parse.
  size_t links = 0;
  for (size_t at = 0; (at = source.text().find(R"("from")", at)) != std::string_view::npos; ++at)
    check_link_count(++links);
  JsonDocument parsed = parse_json_file(source.text(), source.name());
  source.discard_before(end_of(source.text()));
  if (!parsed->is_object()) {
    Json bare = std::exchange(*parsed, Json::object());
    (*parsed)["grid"] = std::move(bare);
  }
  Json& document = *parsed;
  Warnings warnings;
  check_world_keys(document);
  const std::string rows_key = document.contains("floors") ? "floors" : key_of_rows(document, warnings);
  ReadOptions own = options;
  own.legend = read_legend(document, options.legend);
  const auto part = [&](const char* key) { return document.contains(key) ? &document[key] : nullptr; };
  MapData map = rows_key == "floors"
                    ? read_floors(source, document, own)
                    : read_storey(source, {document[rows_key], rows_key, part("costs"), part("heights")}, own);
  map.warnings.insert(map.warnings.begin(), warnings.begin(), warnings.end());
  Layout layout{.hex = document.value("hex", ""),
                .wrap = document.value("wrap", ""),
                .links = read_links(document.value("links", Json::array()), map.coordinates())};
  read_placement(document, layout);
  add_layout(map, layout);
  if (document.contains("one_way")) add_json_layout(map, Json{{"one_way", document["one_way"]}}, Coords::kRowCol);
  read_marks(document, map);
  for (const auto& [key, value] : document.items()) {
    if (key == rows_key || std::ranges::find(kKeys, key) != kKeys.end()) continue;
    const auto meant = key == "end" || key == "target" ? "goal" : nearest_name(key, kKeys);
    map.warnings.push_back({Code::kIgnored, fmt::format("the key {} was ignored{}", quote(key),
                                                        meant ? fmt::format("; did you mean '{}'?", *meant) : "")});
  }
  return map;
}

}  // namespace gridpath
