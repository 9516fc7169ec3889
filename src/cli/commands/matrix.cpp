#include <fmt/ranges.h>

#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "formats/layers.hpp"
#include "formats/points_file.hpp"
#include "formats/rasters.hpp"
#include "planning/inside.hpp"

namespace gridpath {
namespace {

enum class MatrixFormat : uint8_t { kCsv, kJson, kNpy };
constexpr std::array<std::string_view, 3> kMatrixFormatNames{"csv", "json", "npy"};

MatrixFormat read_matrix_format(const Arguments& arguments) {
  const auto format = arguments.choice<MatrixFormat>("--format", kMatrixFormatNames);
  if (format == MatrixFormat::kNpy && is_terminal(Stream::kOutput))
    throw Error(Code::kBadValue, "npy is not text; send it to a file with '> matrix.npy'");
  if (!arguments.has("--json")) return format.value_or(MatrixFormat::kCsv);
  if (format && format != MatrixFormat::kJson) throw Error(Code::kBadValue, "--json and --format disagree; keep one");
  return MatrixFormat::kJson;
}

ExitStatus matrix(const Arguments& arguments) {
  const MatrixFormat format = read_matrix_format(arguments);
  const std::vector<std::string>& paths = arguments.operands();
  if (std::ranges::count(paths, "-") > 1)
    throw Error(Code::kBadValue, "only one file can be standard input; name the others");
  const std::optional<std::string> zones_file = arguments.text("--zones");
  if (zones_file.has_value() == (paths.size() > 1)) {
    throw Error(Code::kBadValue, zones_file
                                     ? "POINTS and --zones both give the matrix its rows; keep one"
                                     : "POINTS is missing; name a file of points after the map, or pass --zones FILE");
  }
  const Workbench bench = Workbench::open(arguments, 1);
  const Coordinates& coordinates = bench.context.coordinates;
  std::vector<Notice> warnings;
  auto query = bench.query_from<MatrixQuery>(read_settings(arguments, rows_of<MatrixQuery>()));
  std::vector<double> zones;
  if (zones_file) {
    for (auto& [value, cells] : read_zones(Source::read(*zones_file), Inside::of(bench.finder.map()), warnings)) {
      zones.push_back(value);
      query.source_areas.push_back(std::move(cells));
    }
    query.target_areas = query.source_areas;
  } else {
    query.sources = read_points_file(paths[1], coordinates, warnings);
    query.targets = paths.size() > 2 ? read_points_file(paths[2], coordinates, warnings) : query.sources;
  }
  CostMatrix costs = with_progress("sweeping", [&] { return bench.finder.matrix(query); });
  costs.warnings.insert(costs.warnings.begin(), warnings.begin(), warnings.end());
  warn_of(costs.warnings, bench.context.wording);
  if (format != MatrixFormat::kJson && !zones.empty() &&
      (zones.front() != 1 || zones.back() != static_cast<double>(zones.size())))
    note(fmt::format("the rows and the columns are the zones {}", fmt::join(zones, ", ")));
  if (format == MatrixFormat::kJson) {
    print("{");
    write_matrix_members(
        costs, query, bench.context, [](std::string_view text) { print(text); }, zones);
    print("}\n");
  } else if (format == MatrixFormat::kNpy) {
    const Raster raster{static_cast<int>(costs.rows), static_cast<int>(costs.cols),
                        [&](Cell at) { return costs(at.row(), at.col()); }};
    write_npy_raster(raster, false, [](std::string_view bytes) { print(bytes); });
  } else {
    for (size_t source = 0; source < costs.rows; ++source) {
      std::string row;
      append_costs(row, costs, source, "");
      print(row += '\n');
    }
  }
  return kDone;
}

}  // namespace

Command matrix_command() {
  Flag jobs = jobs_flag();
  jobs.help = "threads; default every core";
  const FlagGroup output{"POINTS and TARGETS have one point a line; the matrix has a row for each of POINTS",
                         {{"--zones", "FILE", "in place of POINTS, a raster in which each value is an area"},
                          {"--format", "NAME", "csv (default), json or npy (NumPy)", names(kMatrixFormatNames)},
                          {"--json", "", "short for --format json"},
                          coords_flag(),
                          jobs}};
  FlagGroup unit{"The unit", flags_for(rows_of<MatrixQuery>(), {"sources", "targets"})};
  unit.flags.insert(unit.flags.end(), {option_flag("wall_margin"), option_flag("turn_cost")});
  return {"matrix",
          "MAP [POINTS] [TARGETS]",
          "give the cost from each point to each other, or to each target",
          {R"(printf '1,1\n9,30\n30,46\n' | gridpath matrix maps/rooms.map -)",
           R"(printf '4,1\n4,22\n' | gridpath matrix maps/swamp.txt - --step-cost mean --json)"},
          {output, unit, movement_flags(), world_flags(), reading_flags()},
          matrix};
}

}  // namespace gridpath
