// The libFuzzer targets, in one program. GRIDPATH_FUZZ_TARGET picks one: a map format, "detect", "legend", "crs",
// "scenario", "query", "agents", "tasks", "record" or "index". Input may be refused with an `Error`; anything else that
// goes wrong is a finding.

#include <cstdlib>
#include <cstring>

#include "experiment/generators.hpp"
#include "experiment/summary.hpp"
#include "formats/agents_file.hpp"
#include "formats/fleet_files.hpp"
#include "formats/map_formats.hpp"
#include "planning/audit.hpp"
#include "planning/engine/engines.hpp"
#include "planning/inside.hpp"
#include "protocol/fleet_lines.hpp"
#include "protocol/optimum.hpp"
#include "protocol/query_line.hpp"
#include "protocol/scenario.hpp"
#include "render/summary_text.hpp"
#include "solvers/index_file.hpp"
#include "solvers/solver_spec.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

Map small_map() { return Inside::map(generate_map({MapKind::kRandom, 12, 50, 1, 0.1, false})); }

void answer_and_audit(const Pathfinder& finder, const Query& query) {
  const Answer answer = finder.route(query);
  if (const auto fault = find_route_fault(Inside::of(finder).world(), query, answer)) throw std::logic_error(*fault);
}

void fuzz_map(std::string_view format, std::string_view bytes) {
  constexpr size_t kMostCellsSearched = 4096;
  Source source("map", std::string(bytes));
  const bool has_wall_layer = bytes.find("Walls") != std::string_view::npos;
  MapData map = read_map(source, {.format = std::string(format),
                                  .wall_layers = std::vector<std::string>(has_wall_layer ? 1 : 0, "Walls")});
  if (map.grid.cells() > kMostCellsSearched) return;
  if (map.marks.goals.empty()) map.marks.goals.emplace_back(map.grid.rows() - 1, map.grid.cols() - 1);
  const Query query{map.marks.start.value_or(Cell(0, 0)), map.marks.goals};
  answer_and_audit(Pathfinder(Inside::map(std::move(map)), {.max_climb = 1, .climb_cost = 1}), query);
}

void fuzz_legend(std::string_view list) {
  Source source("map.csv", "0,-1,0.5\nnan,,x\n1e9,grass,7\n");
  ReadOptions options;
  options.legend.add_list(list);
  read_map(source, options);
}

void fuzz_scenario(std::string_view text) {
  static const Map kMap = small_map();
  if (starts_scenario(text)) parse_scenario_row(text, Inside::of(kMap).grid);
}

void fuzz_queries(std::string_view text) {
  Pathfinder finder(small_map());
  const Coordinates coordinates = Inside::of(finder.map()).coordinates();
  QueryLine line;
  NamedFleets fleets;
  for (const std::string_view one : split(text, '\n')) {
    parse_query_line(one, {"queries", 1}, coordinates, {}, line);
    if (const auto* edits = std::get_if<MapEdits>(&line.asked)) {
      if (!may_change_answers(one)) throw std::logic_error("an edit could run beside a search");
      Inside::of(finder).edit(edits->cells, edits->links);
    } else if (const auto* judged = std::get_if<RouteToJudge>(&line.asked)) {
      std::ignore = finder.judge(judged->query, judged->claim.path);
    } else if (const auto* field = std::get_if<FieldQuery>(&line.asked)) {
      std::ignore = finder.field(*field);
    } else if (const auto* matrix = std::get_if<MatrixQuery>(&line.asked)) {
      std::ignore = finder.matrix(*matrix);
    } else if (auto* team = std::get_if<Team>(&line.asked)) {
      team->query.time_limit = 0.02;
      try {
        std::ignore = finder.agents(team->query);
      } catch (const Error& error) {
        if (error.code() == Code::kWrongAnswer) throw std::logic_error(error.what());
      }
    } else if (auto* orders = std::get_if<FleetOrders>(&line.asked)) {
      if (orders->query) orders->query->step_time = 0;
      std::string answer;
      JsonWriter json(answer);
      try {
        fleets.obey(finder, *orders, coordinates, json.begin_object());
      } catch (const Error& error) {
        if (error.code() == Code::kWrongAnswer) throw std::logic_error(error.what());
      }
    } else if (const auto* viewpoint = std::get_if<Viewpoint>(&line.asked)) {
      std::ignore = finder.sight(viewpoint->from, viewpoint->range);
    } else if (const Query& query = std::get<Query>(line.asked); Unit::of(query, {}) != Unit() ||
                                                                 !query.avoid.empty() || query.any_order ||
                                                                 query.all_goals || query.path_limit) {
      // The audit knows only whole routes on the map as it is.
      std::ignore = finder.route(query);
    } else {
      answer_and_audit(finder, query);
    }
  }
}

void fuzz_team(std::string_view text, bool are_tasks) {
  static const Map kMap = small_map();
  const MapData& map = Inside::of(kMap);
  write_file("team", text);
  Team team;
  are_tasks ? void(TaskFile("team", map.grid, map.coordinates(), false))
            : void(AgentsFile("team", map.grid, map.coordinates(), std::nullopt, team));
}

void fuzz_records(std::string_view text) {
  Summary summary(true);
  for (const std::string_view line : split(trim(text), '\n')) summary.add(parse_record(line, {"records", 1}));
  summary_table(summary, true);
  summary_json(summary, true);
}

void search_with_index(std::string_view spec, bool terrain, const std::string& path) {
  const Pathfinder finder(terrain ? Inside::map(generate_map({MapKind::kTerrain, 16, 50, 1, 0.1, false})) : small_map(),
                          {.algo = std::string(spec), .index = path, .jobs = 1});
  for (int row = 0; row < 12; ++row) std::ignore = finder.route({row, row}, {row, 49 - row});
}

/// The input is a solver, then changes to its index: two bytes of place and one of value each. Unless they touch the
/// header, the checksum is made right again, so that they reach the checks and the searches behind it.
void fuzz_index(std::string_view bytes) {
  constexpr std::array<std::string_view, 6> kSpecs{"jps-plus",  "ch", "hpa", "astar:heuristic=landmarks",
                                                   "taut-plus", "ch"};
  constexpr size_t kKeyAt = 24;
  constexpr size_t kHeaderBytes = 128;
  const std::string path = "fuzz.index";
  if (bytes.empty()) return;
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
  const size_t which = byte(0) % kSpecs.size();
  const auto search = [&] { search_with_index(kSpecs[which], which == kSpecs.size() - 1, path); };
  static std::map<size_t, std::string> originals;
  if (!originals.contains(which)) {
    search();
    originals[which] = InputFile(path).read_all();
  }
  const std::string& original = originals[which];
  std::string changed = original;
  for (size_t at = 1; at + 2 < bytes.size(); at += 3)
    changed[(byte(at) << 8 | byte(at + 1)) % changed.size()] = bytes[at + 2];
  if (changed.compare(0, kHeaderBytes, original, 0, kHeaderBytes) != 0) {
    write_file(path, changed);
    return search();
  }
  write_file(path, original);
  IndexFile index(path);
  uint64_t key = 0;
  std::memcpy(&key, &original[kKeyAt], sizeof key);
  const auto stored = index.load(key).value();
  std::vector<std::span<const std::byte>> sections;
  sections.reserve(stored.size());
  for (const auto& section : stored) {
    const size_t offset = kHeaderBytes + (section.data() - stored.front().data());
    sections.push_back(std::as_bytes(std::span(changed)).subspan(offset, section.size()));
  }
  index.begin_saving();
  index.save(key, sections);
  search();
}

void fuzz(std::string_view target, std::string_view bytes) {
  if (target == "scenario") return fuzz_scenario(bytes);
  if (target == "legend") return fuzz_legend(bytes);
  if (target == "crs") return void(small_map().with({.transform = {1, 0, 0, 0, -1, 0}, .crs = std::string(bytes)}));
  if (target == "query") return fuzz_queries(bytes);
  if (target == "agents" || target == "tasks") return fuzz_team(bytes, target == "tasks");
  if (target == "record") return fuzz_records(bytes);
  if (target == "index") return fuzz_index(bytes);
  fuzz_map(target == "detect" ? "" : target, bytes);
}

}  // namespace
}  // namespace gridpath

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  static const char* const kTarget = std::getenv("GRIDPATH_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
  gridpath::fuzz(kTarget == nullptr ? "detect" : kTarget, {reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const gridpath::Error&) {
  return 0;
}
