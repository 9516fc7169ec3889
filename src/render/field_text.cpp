#include "render/field_text.hpp"

#include <fmt/format.h>

#include "planning/cost_field.hpp"
#include "planning/inside.hpp"
#include "render/text_layout.hpp"

namespace gridpath {
namespace {

void write_field_arrows(const FieldReport& report, const TextSink& sink) {
  constexpr std::array<std::string_view, 8> kArrows{"↑", "→", "↓", "←", "↗", "↘", "↙", "↖"};
  const CostField& field = Inside::of(report.field);
  const auto put = [&](std::string& text, Cell cell) {
    if (field.cost(cell) == kUnreachable) {
      text += report.grid.open(cell) ? '.' : '#';
    } else if (report.by_goal) {
      constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
      text += kDigits[field.goal(cell) % kDigits.size()];
    } else {
      const Direction way = field.way(cell);
      text += way == kByLink ? "@" : way != kNoDirection ? kArrows[way] : report.outward() ? "S" : "G";
    }
  };
  const TextLayout layout(report.map.geometry(), std::nullopt);
  for (int line = 0; line < layout.lines(); ++line)
    sink(fmt::format("{}\n", without_trailing_spaces(layout.line(line, put, [](std::string& /*text*/) {}))));
}

void write_field_csv(const FieldReport& report, const TextSink& sink) {
  std::string text;
  for (int row = 0; row < report.grid.rows(); ++row) {
    text.clear();
    for (int col = 0; col < report.grid.cols(); ++col)
      append_cost(text += col > 0 ? "," : "", report.number({row, col}), "");
    sink(text += '\n');
  }
}

template <FieldCells kCells>
void write_field_json(const FieldReport& report, const TextSink& sink) {
  sink("{");
  write_field_members(report.field, report.query, report.context, kCells, sink);
  sink("}\n");
}

Raster raster_of(const FieldReport& report) {
  return {report.grid.rows(), report.grid.cols(), [&report](Cell cell) { return report.number(cell); },
          report.map.geometry().floors};
}

void write_field_npy(const FieldReport& report, const TextSink& sink) {
  write_npy_raster(raster_of(report), false, sink);
}

void write_field_esri(const FieldReport& report, const TextSink& sink) {
  write_esri_raster(raster_of(report), report.context.coordinates.frame(), 10, sink);
}

void write_field_geotiff(const FieldReport& report, const TextSink& sink) {
  write_geotiff_raster(raster_of(report), report.context.coordinates.frame(), sink);
}

}  // namespace

std::span<const FieldFormat> field_formats() {
  static constexpr auto kFieldFormats =
      std::to_array<FieldFormat>({{"arrows", ".txt", write_field_arrows},
                                  {"csv", ".csv", write_field_csv},
                                  {"json", ".json", write_field_json<FieldCells::kMatrices>},
                                  {"npy", ".npy", write_field_npy},
                                  {"asc", ".asc", write_field_esri},
                                  {"tif", ".tif", write_field_geotiff},
                                  {"cells", ".json", write_field_json<FieldCells::kList>}});
  return kFieldFormats;
}

}  // namespace gridpath
