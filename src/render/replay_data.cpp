// Packs a scene for pages/replay_data.js.

#include "render/replay_data.hpp"

#include <fmt/ranges.h>

#include <bit>

#include "render/palette.hpp"
#include "render/trace_text.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// Differences, seven bits to a byte, with the sign in the lowest bit.
class Column {
 public:
  void add(uint32_t difference) {
    uint32_t bits = difference << 1 ^ (0 - (difference >> 31));
    for (; bits >= 0x80; bits >>= 7) bytes_ += static_cast<char>(bits | 0x80);
    bytes_ += static_cast<char>(bits);
  }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

uint32_t cell_number(Cell cell, const Grid& grid) { return cell.row() * grid.cols() + cell.col(); }

/// Scores are stored as floats, in a unit that keeps any map's within their range.
uint32_t float_bits(double amount, double unit) {
  return std::bit_cast<uint32_t>(
      static_cast<float>(std::min<double>(amount / unit, std::numeric_limits<float>::max())));
}

/// Packs a trace for `decodeTrace` in replay_data.js. A node that is opened is stored as its difference from the node
/// being expanded, which is nearly always one of a few values; an expansion, as how many openings ago its node was.
class TracePacker {
 public:
  TracePacker(const Trace& trace, const Grid& grid, double unit)
      : trace_(trace), grid_(grid), unit_(unit), latest_(grid.cells()) {
    size_t next = 0;
    for (size_t step = 0; step <= trace.expanded.size(); ++step) {
      const size_t before = opened_.size();
      for (; next < trace.openings.size() && trace.openings[next].step == step; ++next) {
        if (round_starts_.size() < trace.rounds.size() && trace.rounds[round_starts_.size()].first_opening == next)
          round_starts_.push_back(opened_.size());
        add_opening(entry(trace.openings[next].cell, trace.openings[next].scores));
      }
      if (step < trace.expanded.size()) add_expansion(entry(trace.expanded[step], trace.scores[step]));
      counts_.add(static_cast<uint32_t>(opened_.size() - before));
    }
  }

  void write(JsonWriter& json, const Packer& pack) const {
    json.member("expanded", trace_.expanded.size()).member("openings", opened_.size()).member("unit", unit_);
    json.member("gWeight", trace_.g_weight)
        .member("hWeight", trace_.h_weight)
        .member("countsSteps", trace_.counts_steps)
        .member("isStack", trace_.is_stack);
    json.key("counts").raw(pack(counts_.bytes())).key("ages").raw(pack(ages_.bytes())).key("columns").begin_array();
    for (const Column& column : columns_) json.raw(pack(column.bytes()));
    json.end_array().key("rounds").begin_array();
    for (size_t at = 0; at < round_starts_.size(); ++at) {
      json.begin_object().member("step", trace_.rounds[at].first_step).member("opening", round_starts_[at]);
      json.member("words", round_in_words(trace_.rounds[at])).end_object();
    }
    json.end_array().key("visits").begin_array();
    for (const auto& [step, window] : trace_.visits) {
      json.begin_array().value(step).value(cell_number(window.corner, grid_));
      json.value(cell_number(window.cell(window.rows - 1, window.cols - 1), grid_)).end_array();
    }
    json.end_array();
  }

 private:
  /// The cell, g, h and the facet.
  using Entry = std::array<uint32_t, 4>;

  [[nodiscard]] Entry entry(Cell cell, Trace::Scores scores) const {
    return {cell_number(cell, grid_), float_bits(scores.g, unit_), float_bits(scores.h, unit_), scores.facet};
  }

  void add_opening(const Entry& node) {
    for (size_t field = 0; field < node.size(); ++field) columns_[field].add(node[field] - parent_[field]);
    opened_.push_back(node);
    earlier_.push_back(std::exchange(latest_[node[0]], static_cast<uint32_t>(opened_.size())));
  }

  void add_expansion(const Entry& node) {
    // A cell can be on the list more than once: from both ends, or with several headings.
    const size_t first = round_starts_.empty() ? 0 : round_starts_.back();
    uint32_t own = latest_[node[0]];
    while (own > first && opened_[own - 1] != node) own = earlier_[own - 1];
    if (own <= first) add_opening(node);
    ages_.add(own <= first ? 0 : static_cast<uint32_t>(opened_.size()) - own);
    parent_ = node;
  }

  const Trace& trace_;
  const Grid& grid_;
  double unit_;
  /// These count openings from 1: a cell's latest, and for each opening the one before it of its cell.
  ZeroedArray<uint32_t> latest_;
  std::vector<uint32_t> earlier_;
  std::vector<Entry> opened_;
  std::vector<size_t> round_starts_;
  Entry parent_{};
  Column counts_;
  Column ages_;
  std::array<Column, 4> columns_;
};

/// A number for each cell, over `unit`.
template <class AmountAt>
std::string column_by_cell(const Grid& grid, double unit, AmountAt amount_at) {
  Column column;
  uint32_t last = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      const uint32_t bits = float_bits(amount_at(grid.index(row, col)), unit);
      column.add(bits - std::exchange(last, bits));
    }
  }
  return column.bytes();
}

/// 0 for a wall, 1 where the unit cannot stand, and then up to 255 from the cheapest ground to the dearest.
std::string ground_levels(const Blocks& view) {
  std::string levels(view.blocks.size(), '\0');
  std::ranges::transform(view.blocks, levels.begin(), [](const Blocks::Block& block) {
    return static_cast<char>(block.walls > 0 ? 0 : block.tight > 0 ? 1 : 2 + std::lround(block.dearness * 253));
  });
  return levels;
}

void write_world(JsonWriter& json, const Scene& scene, const Blocks& view, const Packer& pack) {
  const MapData& map = scene.map();
  const Grid& grid = *scene.grid;
  const Geometry& geometry = map.geometry();
  json.member("rows", geometry.rows).member("cols", geometry.cols).member("floors", geometry.floors);
  json.member("across", floors_across(geometry))
      .member("hex", geometry.hex_name())
      .member("wrap", geometry.wrap_name());
  json.key("ground")
      .raw(pack(ground_levels(view)))
      .member("cheapest", grid.cheapest())
      .member("isFitted", &grid != &map.grid);
  json.key("costs").raw(grid.uniform()
                            ? "null"
                            : pack(column_by_cell(grid, grid.cheapest(), [&](size_t at) { return grid.cost_at(at); })));
  const auto& heights = map.topography.heights;
  json.key("heights").raw(heights ? pack(column_by_cell(grid, 1, [&](size_t at) { return (*heights)[at]; })) : "null");
  // 0 for none, then up, right, down and left.
  std::string arrows(map.topography.barred ? grid.cells() : 0, '\0');
  for (size_t at = 0; at < arrows.size(); ++at) {
    const Direction arrow = map.topography.arrow_at(grid.index({at / grid.cols(), at % grid.cols()}));
    if (arrow != kNoDirection) arrows[at] = static_cast<char>(1 + arrow);
  }
  json.key("arrows").raw(pack(arrows)).key("links").begin_array();
  for (size_t number = 0; const Link& link : lettered_links(map)) {
    json.begin_array()
        .value(link_label(number++))
        .value(cell_number(link.from, grid))
        .value(cell_number(link.to, grid));
    json.value(link.cost).value(link.both).end_array();
  }
  json.end_array().key("thinWalls").begin_array();
  for (const auto [cell, side, is_one_sided] : thin_walls_of(map)) {
    const auto [across, down] = page_step(side, geometry.hex);
    json.begin_array().value(cell_number(cell, grid)).value(across).value(down).value(is_one_sided).end_array();
  }
  json.end_array().key("linkEnds").begin_array();
  for (const auto& [cell, label, kind] : link_ends_of(map)) {
    json.begin_object().member("cell", cell_number(cell, grid)).member("label", label);
    json.member("symbol", kSymbolNames[static_cast<size_t>(Symbol::kLink) + kind]).end_object();
  }
  json.end_array();
}

void write_palette(JsonWriter& json) {
  const auto write = [&](Colour colour) {
    json.begin_array().value(colour.red).value(colour.green).value(colour.blue).end_array();
  };
  json.key("palette").begin_object();
  for (const auto& [name, colour] : {std::pair("wall", kWallColour),
                                     {"floor", kFloorColour},
                                     {"dearest", kDearestColour},
                                     {"tight", kTightColour},
                                     {"open", kOpenColour},
                                     {"route", kRouteColour},
                                     {"start", kStartColour},
                                     {"goal", kGoalColour},
                                     {"breach", kBreachColour},
                                     {"over", kOverColour},
                                     {"link", kLinkColour}}) {
    json.key(name);
    write(colour);
  }
  json.key("order").begin_array();
  std::ranges::for_each(kOrderRamp, write);
  json.end_array().key("agents").begin_array();
  std::ranges::for_each(kAgentColours, write);
  json.end_array().end_object();
}

/// The cells of all the tracks are packed together.
void write_figures(JsonWriter& json, const Panel& panel, const MapData& map, const Packer& pack) {
  json.key("badges").begin_array();
  for (const auto& [symbol, cell, agent, stop] : panel.badges) {
    json.begin_object().member("symbol", name_in(kSymbolNames, symbol)).member("cell", cell_number(cell, map.grid));
    json.member("agent", agent);
    if (stop) json.member("stop", stop).member("legCost", panel.trace.stops[*stop - 1].second);
    json.end_object();
  }
  Column steps;
  uint32_t last = 0;
  json.end_array().key("tracks").begin_array();
  for (const Track& track : panel.tracks) {
    for (const Cell cell : track.cells)
      steps.add(cell_number(cell, map.grid) - std::exchange(last, cell_number(cell, map.grid)));
    json.begin_object().member("symbol", name_in(kSymbolNames, track.symbol)).member("count", track.cells.size());
    json.key("line").begin_array();
    for (const auto [row, col] : track.line) json.begin_array().value(row).value(col).end_array();
    json.end_array().key("leaps").begin_array();
    for (const auto [step, direction] : track.leaps) {
      json.begin_object().member("step", step);
      json.list("over", direction == kByLink ? Point{} : page_step(direction, map.geometry().hex)).end_object();
    }
    json.end_array().end_object();
  }
  std::string marks(panel.overestimated.empty() ? 0 : map.grid.cells(), '\0');
  for (const Cell cell : panel.overestimated) marks[cell_number(cell, map.grid)] = 1;
  json.end_array().key("steps").raw(pack(steps.bytes())).key("overestimated").raw(pack(marks));
}

}  // namespace

void write_replay(JsonWriter& json, const Scene& scene, const Packer& pack) {
  const Blocks view = scene.blocks(1);
  write_world(json.begin_object(), scene, view, pack);
  write_palette(json);
  if (scene.fleet != nullptr) {
    json.key("fleet").begin_object().list("done", scene.fleet->done);
    json.key("headings").raw(pack(fmt::format("{}", fmt::join(scene.fleet->headings, "")))).key("goals").begin_array();
    for (const std::vector<int64_t>& changes : scene.fleet->goals) {
      json.begin_array();
      for (const int64_t number : changes) json.value(number);
      json.end_array();
    }
    json.end_array().end_object();
  }
  json.member("isPlan", scene.is_plan)
      .member("wantsScores", scene.wants_scores)
      .list("footnotes", scene.footnotes())
      .key("legend")
      .begin_array();
  for (const auto& [symbol, words, before, agent] : scene.legend(view, true)) {
    json.begin_object()
        .member("symbol", name_in(kSymbolNames, symbol))
        .member("words", words)
        .member("before", before)
        .member("agent", agent)
        .end_object();
  }
  json.end_array().key("panels").begin_array();
  for (const Panel& panel : scene.panels) {
    json.begin_object()
        .member("label", panel.label)
        .member("outcome", panel.outcome)
        .member("hasParents", panel.has_parents);
    write_figures(json, panel, scene.map(), pack);
    TracePacker(panel.trace, *scene.grid, panel.trace.counts_steps ? 1 : scene.grid->cheapest()).write(json, pack);
    json.end_object();
  }
  json.end_array().end_object();
}

}  // namespace gridpath
