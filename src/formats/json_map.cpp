// gridpath's own JSON map. docs/schemas/map.schema.json describes it.

#include "formats/cell_text.hpp"
#include "formats/foreign.hpp"
#include "formats/matrix.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"
#include "grid/grid_builder.hpp"
#include "protocol/json_document.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 8> kKeys{"grid", "start", "goal", "goals", "costs", "legend", "name", "$schema"};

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

MapData read_strings(const Source& source, const Json& rows, const Legend& legend, Warnings warnings) {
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
  return give_meanings(TextCells(source, std::move(lines), cols), {typed_meaning}, legend, std::move(warnings));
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
    if (looks_like_rows(value) && key != "costs") found.push_back(key);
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

Cell read_point(const Json& point, std::string_view key, const Grid& grid) {
  const auto numbers = numbers_in(point);
  if (!numbers || numbers->size() != 2)
    throw Error(Code::kBadMap, fmt::format(R"("{}" is not a point; write it as [row, col])", key));
  return Coordinates(grid, {}, Coords::kRowCol).to_cell({(*numbers)[0], (*numbers)[1]}, key);
}

void read_marks(const Json& document, MapData& map) {
  if (document.contains("start") && !document["start"].is_null()) {
    map.marks.start = read_point(document["start"], "start", map.grid);
    map.marks.second_start.reset();
  }
  std::vector<Cell> goals;
  if (document.contains("goal") && !document["goal"].is_null())
    goals.push_back(read_point(document["goal"], "goal", map.grid));
  for (const Json& goal : document.value("goals", Json::array())) goals.push_back(read_point(goal, "goals", map.grid));
  if (!goals.empty()) map.marks.goals = goals;
}

}  // namespace

bool is_json_map(const Source& source) {
  const std::string_view text = trim(source.text());
  if (text.starts_with('{')) return !find_brackets(text);
  const std::string_view inside = text.starts_with('[') ? trim(text.substr(1, 256)) : "";
  return inside.starts_with('"') || inside.starts_with('{') || (source.extension() == ".json" && !is_matrix(source));
}

MapData read_json_map(Source& source, const ReadOptions& options) {
  source.require_utf8();
  JsonDocument parsed = parse_json_file(source.text(), source.name());
  source.discard_before(source.text().end());
  if (!parsed->is_object()) {
    Json bare = std::exchange(*parsed, Json::object());
    (*parsed)["grid"] = std::move(bare);
  }
  Json& document = *parsed;
  Warnings warnings;
  const std::string rows_key = key_of_rows(document, warnings);
  Json& rows = document[rows_key];
  if (!rows.is_array() || rows.empty())
    throw Error(Code::kBadMap, R"("grid" is not a list of rows; write it as ["S..", ".#G"])");
  const Legend legend = read_legend(document, options.legend);
  MapData map = text_of(rows[0])
                    ? read_strings(source, rows, legend, std::move(warnings))
                    : give_numbers_meanings(MatrixCells(source.name(), take_matrix(rows, rows_key, legend)),
                                            options.values, legend, std::move(warnings));
  if (document.contains("costs"))
    map.grid = with_costs(map.grid, take_matrix(document["costs"], "costs", {}), source.name());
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
