// gridpath's own JSON map. docs/schemas/map.schema.json describes it.

#include <fmt/format.h>

#include "formats/number_matrix.hpp"
#include "formats/readers.hpp"
#include "formats/symbols.hpp"
#include "protocol/json_document.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 8> kKeys{"grid", "start", "goal", "goals", "costs", "legend", "name", "$schema"};

Legend read_legend(const Json& entries, const Legend& own) {
  if (!entries.is_object())
    throw Error(Code::kBadMap, R"("legend" is not an object; write it as {"~": 5, "T": "wall"})");
  Legend legend = own;
  for (const auto& [key, meaning] : entries.items()) {
    const auto character = single_character(key);
    if (!character)
      throw Error(Code::kBadMap, fmt::format(R"(the "legend" key {} is not one character; shorten it)", quote(key)));
    legend.emplace(*character, parse_symbol(meaning.is_string() ? meaning.get<std::string>() : meaning.dump()));
  }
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

MapData read_strings(const Json& rows, const Legend& legend) {
  const size_t cols = width_of(text_of(rows[0]).value_or(""));
  RowPainter painter(std::ssize(rows), static_cast<int64_t>(cols), typed_legend(legend));
  for (size_t row = 0; row < rows.size(); ++row) {
    const auto text = text_of(rows[row]);
    if (!text)
      throw Error(Code::kBadMap,
                  fmt::format(R"(row {} of "grid" is not a string like row 0; write all rows one way)", row));
    if (width_of(*text) != cols) {
      throw Error(
          Code::kBadMap,
          fmt::format(R"(the rows are ragged: row {} of "grid" has {}, but row 0 has {}; make them equally long)", row,
                      counted(width_of(*text), "cell"), cols));
    }
    const std::string where = fmt::format(R"("grid" row {})", row);
    try {
      painter.paint(static_cast<int>(row), *text, {where});
    } catch (const Error& error) {
      throw Error(error.code(), where + ": " + error.notice().pattern);
    }
  }
  return painter.finish();
}

/// Empties `rows` as it goes, so that the numbers are in memory only once.
NumberMatrix take_numbers(Json& rows, std::string_view key) {
  if (!rows.is_array())
    throw Error(Code::kBadMap, fmt::format(R"("{}" is not a list of rows; give one list for each row)", key));
  NumberMatrix matrix;
  for (Json& row : rows) {
    if (row.is_array()) {
      for (Json& cell : row) cell = cell.is_null() ? Json(0) : cell.is_boolean() ? Json(cell.get<int>()) : cell;
    }
    auto numbers = numbers_in(row);
    if (!numbers) {
      throw Error(Code::kBadMap, fmt::format(R"(row {} of "{}" is not a list of numbers; give one for each row)",
                                             matrix.rows.size(), key));
    }
    std::ranges::transform(*numbers, numbers->begin(), NumberMatrix::stored);
    matrix.add({std::move(*numbers)});
    row = nullptr;
  }
  return matrix;
}

Grid with_costs(const Grid& grid, const NumberMatrix& costs, std::string_view file) {
  costs.require_even(file);
  if (std::ssize(costs.rows) != grid.rows() || std::ssize(costs.rows[0].values) != grid.cols()) {
    throw Error(Code::kBadMap, fmt::format(R"("costs" is {}x{}, but "grid" is {}x{}; give a cost for every cell)",
                                           costs.rows.size(), costs.rows[0].values.size(), grid.rows(), grid.cols()));
  }
  return Grid::from_costs(grid.rows(), grid.cols(), [&](int row, int col) {
    const double cost = costs.rows[row].values[col];
    if (!grid.open(row, col)) return kWall;
    if (is_valid_cost(cost)) return cost;
    throw Error(Code::kBadMap,
                fmt::format(R"(the cost of the open cell {},{} is not positive; raise it, or make it a wall in "grid")",
                            row, col));
  });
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
  if (text.starts_with('{')) return true;
  return (text.starts_with('[') && trim(text.substr(1, 256)).starts_with('"')) ||
         (source.extension() == ".json" && !is_matrix(source));
}

MapData read_json_map(Source& source, const ReadOptions& options) {
  source.require_utf8();
  Json document = parse_json_file(source.text(), source.name());
  source.discard_before(source.text().end());
  if (!document.is_object()) document = Json{{"grid", std::move(document)}};
  if (!document.contains("grid"))
    throw Error(Code::kBadMap, R"(there is no "grid" key; write the map as {"grid": ["S..", ".#G"]})");
  Json& rows = document["grid"];
  if (!rows.is_array() || rows.empty())
    throw Error(Code::kBadMap, R"("grid" is not a list of rows; write it as ["S..", ".#G"])");
  const Legend legend = document.contains("legend") ? read_legend(document["legend"], options.legend) : options.legend;
  MapData map = text_of(rows[0]) ? read_strings(rows, legend)
                                 : interpret(take_numbers(rows, "grid"), source.name(), options.values);
  if (document.contains("costs"))
    map.grid = with_costs(map.grid, take_numbers(document["costs"], "costs"), source.name());
  read_marks(document, map);
  for (const auto& [key, value] : document.items()) {
    if (std::ranges::find(kKeys, key) != kKeys.end()) continue;
    const auto meant = nearest_name(key, kKeys);
    map.warnings.push_back({Code::kIgnored, fmt::format("the key {} was ignored{}", quote(key),
                                                        meant ? fmt::format("; did you mean '{}'?", *meant) : "")});
  }
  return map;
}

}  // namespace gridpath
