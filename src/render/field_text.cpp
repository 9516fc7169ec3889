#include "render/field_text.hpp"

#include <fmt/format.h>

namespace gridpath {
namespace {

// Costs get ten digits: they are the search's own, whose diagonals are true to no more.

/// Calls `write(text, cell)` for each cell, and sends the text row by row.
template <class Write>
void write_rows(const Grid& grid, const TextSink& sink, std::string_view separator, std::string_view between_rows,
                Write write) {
  std::string text;
  for (int row = 0; row < grid.rows(); ++row) {
    text.clear();
    if (row > 0) text += between_rows;
    for (int col = 0; col < grid.cols(); ++col) write(text += col > 0 ? separator : "", Cell(row, col));
    sink(text);
  }
}

void write_field_arrows(const FieldReport& report, const TextSink& sink) {
  constexpr std::array<std::string_view, 8> kArrows{"↑", "→", "↓", "←", "↗", "↘", "↙", "↖"};
  const Field& field = report.field;
  write_rows(report.grid, sink, "", "\n", [&](std::string& text, Cell cell) {
    if (field.cost(cell) == kUnreachable) {
      text += report.grid.open(cell) ? '.' : '#';
    } else {
      const auto next = field.next(cell);
      text += next ? kArrows[direction_between(cell, *next)] : report.outward() ? "S" : "G";
    }
  });
  sink("\n");
}

void write_field_csv(const FieldReport& report, const TextSink& sink) {
  write_rows(report.grid, sink, ",", "\n", [&](std::string& text, Cell cell) {
    const double cost = report.field.cost(cell);
    if (cost != kUnreachable) fmt::format_to(std::back_inserter(text), "{:.10g}", cost);
  });
  sink("\n");
}

void write_field_json(const FieldReport& report, const TextSink& sink) {
  const Field& field = report.field;
  const Coordinates& coordinates = report.context.coordinates;
  std::string head;
  JsonWriter json(head);
  write_setting(json.begin_object(), report.context);
  if (report.outward()) {
    write_point(json.key("from"), coordinates, report.roots().front());
  }
  if (!report.outward() || report.roots().size() > 1) {
    json.key(report.outward() ? "sources" : "goals").begin_array();
    for (const Cell goal : report.roots()) write_point(json, coordinates, goal);
    json.end_array();
  }
  json.member("reached", field.reached()).member("search_us", field.search_us());
  write_warnings(json, report.context, field.warnings());
  sink(head + R"(,"cost":[[)");
  write_rows(report.grid, sink, ",", "],[", [&](std::string& text, Cell cell) {
    const double cost = field.cost(cell);
    cost != kUnreachable ? fmt::format_to(std::back_inserter(text), "{:.10g}", cost)
                         : fmt::format_to(std::back_inserter(text), "null");
  });
  sink(R"(]],"next":[[)");
  write_rows(report.grid, sink, ",", "],[", [&](std::string& text, Cell cell) {
    JsonWriter entry(text);
    if (const auto next = field.next(cell)) return write_point(entry, coordinates, *next);
    entry.value(std::nullopt);
  });
  sink("]]}\n");
}

Raster raster_of(const FieldReport& report) {
  return {report.grid.rows(), report.grid.cols(), [&report](Cell cell) { return report.field.cost(cell); }};
}

void write_field_npy(const FieldReport& report, const TextSink& sink) {
  write_npy_raster(raster_of(report), false, sink);
}

void write_field_esri(const FieldReport& report, const TextSink& sink) {
  write_esri_raster(raster_of(report), report.context.coordinates.frame(), 10, sink);
}

}  // namespace

std::span<const FieldFormat> field_formats() {
  static constexpr auto kFieldFormats = std::to_array<FieldFormat>({{"arrows", ".txt", write_field_arrows},
                                                                    {"csv", ".csv", write_field_csv},
                                                                    {"json", ".json", write_field_json},
                                                                    {"npy", ".npy", write_field_npy},
                                                                    {"asc", ".asc", write_field_esri}});
  return kFieldFormats;
}

}  // namespace gridpath
