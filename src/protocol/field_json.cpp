#include "protocol/field_json.hpp"

namespace gridpath {

void append_cost(std::string& text, double cost, std::string_view unreachable) {
  if (cost == kUnreachable) {
    text += unreachable;
  } else {
    fmt::format_to(std::back_inserter(text), "{:.10g}", cost);
  }
}

void write_field_members(const Field& field, const FieldQuery& query, const StatsContext& context, FieldCells cells,
                         const TextSink& sink) {
  const Coordinates& coordinates = context.coordinates;
  const Geometry& geometry = coordinates.geometry();
  const bool outward = !query.from.empty();
  const std::vector<Cell>& roots = outward ? query.from : query.goals;
  std::string text;
  JsonWriter json(text);
  write_setting(json, context);
  if (outward) write_point(json.key("from"), coordinates, roots.front());
  if (!outward || roots.size() > 1) write_points(json.key(outward ? "sources" : "goals"), coordinates, roots);
  if (cells != FieldCells::kNone) json.member("reached", field.reached());
  json.member("search_us", field.search_us());
  write_warnings(json, context, field.warnings());
  if (cells == FieldCells::kNone) return sink(text);
  if (cells == FieldCells::kList) {
    json.key("cells").begin_array();
    for (const auto [cell, cost] : field.cells()) {
      write_point(json.begin_object().key("at"), coordinates, cell);
      append_cost(json.key("cost").begin_value(), cost, "null");
      json.end_object();
      sink(text);
      text.clear();
    }
    json.end_array();
    return sink(text);
  }
  const auto write_matrix = [&](std::string_view key, auto write) {
    const size_t depth = coordinates.has_floors() ? 3 : 2;
    text += fmt::format(R"(,"{}":{})", key, std::string(depth, '['));
    for (int row = 0; row < geometry.floors * geometry.rows; ++row) {
      if (row > 0) text += row % geometry.rows == 0 ? "]],[[" : "],[";
      for (int col = 0; col < geometry.cols; ++col) {
        if (col > 0) text += ',';
        write(Cell(row, col));
      }
      sink(text);
      text.clear();
    }
    text.append(depth, ']');
  };
  write_matrix("cost", [&](Cell cell) { append_cost(text, field.cost(cell), "null"); });
  write_matrix("next", [&](Cell cell) {
    JsonWriter entry(text);
    const std::optional next = field.next(cell);
    if (next) {
      write_point(entry, coordinates, *next);
    } else {
      entry.value(std::nullopt);
    }
  });
  write_matrix("goal", [&](Cell cell) { JsonWriter(text).value(field.goal(cell)); });
  sink(text);
}

void append_costs(std::string& text, const CostMatrix& matrix, size_t source, std::string_view unreachable) {
  for (size_t target = 0; target < matrix.cols; ++target) {
    if (target > 0) text += ',';
    append_cost(text, matrix.cost[source * matrix.cols + target], unreachable);
  }
}

void write_matrix_members(const CostMatrix& matrix, const MatrixQuery& query, const StatsContext& context,
                          const TextSink& sink, std::span<const double> zones) {
  std::string text;
  JsonWriter json(text);
  write_setting(json, context);
  write_points(json.key("sources"), context.coordinates, query.sources);
  write_points(json.key("targets"), context.coordinates, query.targets);
  if (!zones.empty()) json.list("zones", zones);
  json.member("algo", matrix.algo).member("guarantee", "optimal").member("search_us", matrix.search_us);
  write_warnings(json, context, matrix.warnings);
  sink(text + R"(,"cost":[)");
  for (size_t source = 0; source < matrix.rows; ++source) {
    text = source > 0 ? ",[" : "[";
    append_costs(text, matrix, source, "null");
    sink(text += ']');
  }
  sink("]");
}

}  // namespace gridpath
