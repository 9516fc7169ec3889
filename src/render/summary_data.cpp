// The comparison for programs to read: JSON and CSV, with the same figures under the same names.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiment/verdict.hpp"
#include "protocol/json_writer.hpp"
#include "render/summary_text.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

std::vector<std::pair<std::string_view, std::optional<double>>> figures(const Tally& tally) {
  return {{"queries", tally.queries},
          {"solved", tally.solved},
          {"skipped", tally.skipped},
          {"mean_cost", tally.cost.value()},
          {"mean_expanded", tally.expanded.value()},
          {"mean_search_us", tally.search_us.value()},
          {"search_us_spread", tally.search_us_spread.value()},
          {"mean_prepare_us", tally.prepare_us.value()},
          {"worst_ratio", tally.worst_ratio},
          {"mean_ratio", tally.ratio.value()},
          {"mean_waypoints_cost", tally.waypoints_cost.value()},
          {"failed", tally.faults}};
}

void write_entry(JsonWriter& json, const std::string& solver, const Tally& tally) {
  json.member("solver", solver);
  for (const auto& [key, value] : figures(tally)) json.member(key, value);
  json.member("optimal", tally.is_optimal()).member("no_route", tally.no_route);
  json.member("search_us_error", tally.search_us_error.value());
  if (!tally.worst_map.empty()) json.member("worst_map", tally.worst_map);
  if (tally.skipped > 0) json.member("skip_reason", tally.skip_reason);
}

void write_map(JsonWriter& json, const Summary& summary, const MapSummary& map, bool for_page) {
  json.begin_object().member("map", map.map);
  if (!map.scenario.empty()) json.member("scenario", map.scenario);
  json.member("rows", map.rows).member("cols", map.cols).key("summary").begin_array();
  for (size_t solver = 0; solver < map.tallies.size(); ++solver) {
    write_entry(json.begin_object(), summary.solvers()[solver], map.tallies[solver]);
    json.end_object();
  }
  json.end_array();
  if (for_page) json.list("thumbnail", map.thumbnail);
  json.end_object();
}

/// In quotes where it has to be, and with an apostrophe first where a spreadsheet would take it for a formula.
std::string csv_text(std::string_view text) {
  std::string cell = printable(text);
  if (trim(cell).find_first_of("=+-@") == 0) cell.insert(0, 1, '\'');
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", fmt::join(split(cell, '"'), "\"\""));
}

}  // namespace

std::string summary_json(const Summary& summary, bool for_page) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("schema", 1).key("summary").begin_array();
  const std::vector<Tally> totals = summary.totals();
  for (size_t solver = 0; solver < totals.size(); ++solver) {
    write_entry(json.begin_object(), summary.solvers()[solver], totals[solver]);
    json.member("speed", overall_speed(summary, solver));
    if (for_page) {
      json.key("by_length").begin_array();
      for (const auto& [number, bin] : summary.length_bins()[solver]) {
        json.begin_array().value(bin.length.value()).value(bin.search_us.value()).end_array();
      }
      json.end_array();
    }
    json.end_object();
  }
  json.end_array().key("tables").begin_array();
  for (const Standing& standing : standings(summary)) {
    json.begin_object().member("title", standing.title).member("maps", standing.maps).key("summary").begin_array();
    for (const Standing::Row& row : standing.rows) {
      write_entry(json.begin_object(), summary.solvers()[row.solver], row.tally);
      json.member("speed", standing.speed_of(row)).end_object();
    }
    json.end_array().end_object();
  }
  json.end_array().key("maps").begin_array();
  std::vector<std::string> errors;
  for (const auto& [index, map] : summary.maps()) {
    if (map.rows > 0) write_map(json, summary, map, for_page);
    if (!map.error.empty()) errors.push_back(map.error);
  }
  json.end_array().list("errors", errors).list("failures", summary.faults());
  if (!summary.settings().empty()) json.member("settings", summary.settings());
  if (const auto gaps = incompleteness(summary)) json.member("incomplete", *gaps);
  json.list("notes", caveats(summary)).list("verdict", verdict(summary)).end_object();
  return text += '\n';
}

std::string summary_csv(const Summary& summary, bool per_map) {
  std::string text = per_map ? "map,solver" : "solver";
  for (const auto& [key, value] : figures({})) text.append(",").append(key);
  text += ",speed,optimal,no_route,search_us_error";
  const auto add = [&](std::optional<double> value) { text += value ? fmt::format(",{}", *value) : ","; };
  const auto add_row = [&](const std::string& lead, size_t solver, const Tally& tally, std::optional<double> speed) {
    text.append("\n").append(lead).append(csv_text(summary.solvers()[solver]));
    for (const auto& [key, value] : figures(tally)) add(value);
    add(speed);
    text += fmt::format(",{},{}", tally.is_optimal(), tally.no_route);
    add(tally.search_us_error.value());
  };
  for (const auto& [index, map] : summary.maps()) {
    if (!per_map || map.rows == 0) continue;
    const Standing standing = standing_on(map);
    for (const Standing::Row& row : standing.rows)
      add_row(csv_text(map.map) + ",", row.solver, row.tally, standing.speed_of(row));
  }
  const std::vector<Tally> totals = summary.totals();
  for (size_t solver = 0; solver < totals.size(); ++solver)
    add_row(per_map ? "," : "", solver, totals[solver], overall_speed(summary, solver));
  return text += '\n';
}

}  // namespace gridpath
