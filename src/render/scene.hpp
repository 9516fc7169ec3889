#pragma once

// The one description of what a picture shows. The overlay, the PNG, the SVG, the GIF and the page only lay it out.

#include <string>
#include <vector>

#include "planning/asks/fleet_record.hpp"
#include "planning/engine/engines.hpp"
#include "protocol/stats_json.hpp"
#include "render/blocks.hpp"
#include "render/chart.hpp"
#include "render/field_text.hpp"
#include "search/trace.hpp"

namespace gridpath {

/// Everything that can be drawn, and so be in a legend.
enum class Symbol : uint8_t {
  kStart,
  kGoal,
  kAvoid,
  kVia,
  kBreach,
  kRoute,
  kWaypoints,
  kOpen,
  kScale,
  kWalls,
  kTooTight,
  kGround,
  kLink,
  kLinkExit,
  kShutLink,
  kOneWay,
  kWrap,
  kThinWall,
  kLedge,
  kTile,
  kOverestimate,
  kParent,
};
inline constexpr auto kSymbolNames = std::to_array<std::string_view>(
    {"start",  "goal",     "avoid", "via",  "breach", "route", "waypoints", "open",  "scale", "wall", "tight",
     "ground", "entrance", "exit",  "shut", "arrow",  "wrap",  "thin",      "ledge", "tile",  "over", "parent"});

struct Badge {
  Symbol symbol{};
  Cell cell{0, 0};
  /// Whose it is, among many agents.
  std::optional<size_t> agent{};
  /// Its place among the route's stops, from 1.
  std::optional<size_t> stop{};
};

struct Track {
  Symbol symbol;
  /// An agent's has a cell for each time.
  std::vector<Cell> cells;
  std::vector<Leap> leaps{};
  std::optional<size_t> agent{};
  /// Pictures draw these in place of the cells.
  std::vector<Point> line{};
};

/// A view of the map under a caption. Later tracks and badges are drawn over earlier ones.
struct Panel {
  /// For each block, when its cells were first expanded, from 0 to 1; negative if none was.
  [[nodiscard]] std::vector<float> expansion_order(const Blocks& view) const;
  /// The first visit to each tile, of those that had begun after so many expansions.
  [[nodiscard]] std::vector<Trace::Visit> tiles(size_t time = SIZE_MAX) const;

  std::string label;
  /// "cost 12.49, 31 expanded", or what happened instead.
  std::string outcome{};
  std::vector<std::string> notes{};
  std::vector<Track> tracks{};
  std::vector<Badge> badges{};
  Trace trace{};
  /// Where the user's own h is too high.
  std::vector<Cell> overestimated{};
  /// Whether a node's parent is the one whose expansion opened it.
  bool has_parents = false;
  /// By cell, a count that colours it in place of a search.
  std::span<const float> heat{};
};

/// Whether a picture of a search on it shows the open list, for which the trace must be detailed.
inline bool is_small(const Grid& grid) { return grid.rows() <= 64 && grid.cols() <= 64; }

struct LegendEntry {
  Symbol symbol;
  std::string words;
  /// For the low end of a gradient.
  std::string before{};
  /// Whose colour it has, among many agents.
  std::optional<size_t> agent{};
};

/// A query's answer, the record of its search, and the map that it was on.
struct TracedRoute {
  Answer answer;
  Trace trace;
  Snapshot snapshot;
};

/// `in_detail` keeps the scores and the open list too.
TracedRoute trace_route(const Pathfinder& finder, const Query& query, bool in_detail);

/// A field, and the map that it is of.
std::pair<Field, Snapshot> field_on_snapshot(const Pathfinder& finder, const FieldQuery& query);

struct Scene {
  /// With no panel yet. It has the settings of the pathfinder and of the query.
  Scene(const Snapshot& snapshot, const Query& query, StatsContext naming);

  void add_search(const Query& query, const Answer& answer, Trace trace);
  /// `range` is that of the numbers that colour the cells.
  void add_field(const FieldReport& report, std::pair<double, double> range);
  void add_plan(const AgentsQuery& query, const AgentsPlan& plan);

  [[nodiscard]] const MapData& map() const;
  [[nodiscard]] Blocks blocks(int cells_a_side) const { return Blocks::for_picture(map(), *grid, cells_a_side); }
  /// `moving` is for a picture that shows the search under way.
  [[nodiscard]] std::vector<LegendEntry> legend(const Blocks& view, bool moving) const;
  /// The settings, and then what each panel has to say.
  [[nodiscard]] std::vector<std::string> footnotes() const;
  /// The file's name, without its folder.
  [[nodiscard]] std::string map_title() const;

  Map whole_map;
  /// With the footprint applied.
  std::shared_ptr<const Grid> grid;
  StatsContext context;
  std::vector<std::string> settings;
  std::vector<Panel> panels;
  /// What the colours of cells mean, if they have any.
  std::optional<LegendEntry> scale;
  /// Whether the tracks are agents', and time counts their steps.
  bool is_plan = false;
  /// Whether cells are to show g, h, f and their parents.
  bool wants_scores = false;
  /// The run that the tracks are of.
  const FleetRecord* fleet = nullptr;
};

Scene search_scene(TracedRoute traced, const Query& query, const StatsContext& context);
Scene plan_scene(const Pathfinder& finder, const AgentsQuery& query, const StatsContext& context,
                 const AgentsPlan& plan);
/// One that `moves` plays the run, and any other shows its traffic and its waiting.
Scene fleet_scene(const Fleet& fleet, const StatsContext& context, bool moves);

}  // namespace gridpath
