#include "planning/layout.hpp"

#include <set>

#include "planning/checks.hpp"
#include "planning/placement.hpp"
#include "support/option_table.hpp"

namespace gridpath {
namespace {

void shape(Geometry& geometry, const Layout& layout) {
  const int all_rows = geometry.rows * geometry.floors;
  if (layout.floors != 1) {
    read_integer("floors", std::to_string(layout.floors), 1, kMostFloors);
    if (all_rows % layout.floors != 0) {
      throw Error(Code::kBadValue,
                  phrase("`floors` cannot be {}, as that does not divide the {}; give each floor as many rows",
                         layout.floors, counted(all_rows, "row")),
                  {{"option", "floors"}});
    }
    geometry.floors = layout.floors;
    geometry.rows = all_rows / layout.floors;
  }
  if (!layout.hex.empty()) geometry.hex = static_cast<Hex>(1 + read_choice("hex", layout.hex, kHexNames));
  if (!layout.wrap.empty()) geometry.wrap = static_cast<Wrap>(1 + read_choice("wrap", layout.wrap, kWrapNames));
  const bool rows_clash = shifts_rows(geometry.hex) && geometry.wraps_rows() && geometry.rows % 2 != 0;
  const bool cols_clash = shifts_cols(geometry.hex) && geometry.wraps_cols() && geometry.cols % 2 != 0;
  if (!rows_clash && !cols_clash) return;
  const std::string_view line = rows_clash ? "row" : "column";
  throw Error(
      Code::kUnsupported,
      phrase("`wrap={}` cannot join the edges of `hex={}` with {}, as every other one is shifted; add or remove a {}",
             geometry.wrap_name(), geometry.hex_name(), counted(rows_clash ? geometry.rows : geometry.cols, line),
             line),
      {{"option", "wrap"}});
}

void add_heights(MapData& map, std::span<const double> heights) {
  Grid& grid = map.grid;
  if (heights.size() != grid.cells()) {
    throw Error(Code::kBadValue,
                phrase("`heights` has {}, but the map has {}; give one for each cell, row by row",
                       counted(heights.size(), "number"), counted(grid.cells(), "cell")),
                {{"option", "heights"}});
  }
  std::vector<double> by_index(grid.index_count());
  for (size_t at = 0; at < heights.size(); ++at) {
    const Cell cell(at / grid.cols(), at % grid.cols());
    if (std::abs(heights[at]) > kMaxHeight) throw unusable_height(map.coordinates().describe(cell), heights[at]);
    by_index[grid.index(cell)] = heights[at];
    if (std::isnan(heights[at]) && grid.open(cell)) grid.set(cell, kWall);
  }
  map.topography.heights = std::make_shared<const std::vector<double>>(std::move(by_index));
}

void add_arrows(MapData& map, std::span<const OneWay> arrows) {
  const Grid& grid = map.grid;
  std::vector barred = map.topography.barred ? *map.topography.barred : std::vector<uint8_t>(grid.index_count());
  for (const auto& [cell, direction] : arrows) {
    require_on_map(cell, grid.rows(), grid.cols(), "one-way cell");
    barred[grid.index(cell)] = against(kStraights[read_choice("one_way", direction, kArrowNames)]);
  }
  map.topography.barred = std::make_shared<const std::vector<uint8_t>>(std::move(barred));
}

}  // namespace

Error unusable_height(std::string_view cell, double height) {
  return {Code::kBadValue,
          fmt::format("the cell {} cannot have the height {}; give one from -{} to {}, or NaN for a wall", cell, height,
                      kMaxHeight, kMaxHeight),
          {{"option", "heights"}}};
}

void check_link_count(size_t count) {
  if (count > kMostLinks) throw Error(Code::kOverLimit, "the map is over the limit of 1,000,000 links; remove some");
}

void check_link(const Link& link, const MapData& map, bool needs_ground, Coords coords) {
  for (const Cell end : {link.from, link.to}) require_on_map(end, map.grid.rows(), map.grid.cols(), "link's end");
  const auto refuse = [&](Code code, Cell cell, const std::string& cause) {
    const Coordinates points = map.coordinates(coords);
    throw Error(code,
                fmt::format("the link from {} to {} {}", points.describe(link.from), points.describe(link.to), cause),
                {{"cell", fmt::format("{},{}", cell.row(), cell.col())}});
  };
  if (link.from == link.to) refuse(Code::kBadValue, link.from, "leads nowhere; give it two different cells");
  if (link.cost == kUnreachable) return;
  if (link.cost != 0 && !is_valid_cost(link.cost))
    refuse(Code::kBadValue, link.from,
           fmt::format("cannot cost {}; give 0, or a number from {} to {}", link.cost, kMinCost, kMaxCost));
  for (const Cell end : {link.from, link.to}) {
    if (!needs_ground || map.grid.open(end)) continue;
    const auto nearest = nearest_open_cell(map.grid, map.geometry(), end);
    refuse(Code::kBlocked, end,
           fmt::format("{} a wall; move that end to open ground{}", end == link.from ? "starts on" : "leads into",
                       nearest ? ", such as " + map.coordinates(coords).describe(*nearest) : ""));
  }
}

void check_link_edits(std::span<const Link> links, const MapData& map) {
  std::set<std::pair<Cell, Cell>> opened;
  const auto exists = [&](Cell from, Cell to) {
    return opened.contains({from, to}) || map.geometry().direction_to(from, to) != kNoDirection ||
           std::ranges::count(map.links.at(from, Flow::kForward), to, &Links::Arc::there) > 0;
  };
  for (const Link& link : links) {
    check_link(link, map, false);
    if (link.cost != kUnreachable) {
      opened.emplace(link.from, link.to);
      if (link.both) opened.emplace(link.to, link.from);
    } else if (!exists(link.from, link.to) && !(link.both && exists(link.to, link.from))) {
      throw Error(Code::kBadValue,
                  fmt::format("there is no link from {} to {} to shut; {}", mention(link.from), mention(link.to),
                              exists(link.to, link.from) ? "one leads the other way, so swap the two"
                                                         : "name the ends of one that the map has, or two neighbours"));
    }
  }
  check_link_count(map.links.all().size() + links.size());
}

void require_height(Cell cell, const MapData& map) {
  if (!map.lacks_height(cell)) return;
  throw Error(Code::kBadValue,
              fmt::format("the cell {} has no height, and so must stay a wall; give it one in the map", mention(cell)));
}

void add_layout(MapData& map, const Layout& layout, Coords coords) {
  const Geometry before = map.geometry();
  shape(map.topography.geometry, layout);
  // Other cells may be neighbours now.
  if (map.geometry() != before) map.links.add(std::exchange(map.links, {}).all(), map.geometry());
  if (std::ssize(map.frame.floors) != map.geometry().floors) map.frame.floors.clear();
  place(map, layout);
  if (!layout.heights.empty()) add_heights(map, layout.heights);
  if (!layout.one_way.empty()) add_arrows(map, layout.one_way);
  check_link_count(map.links.all().size() + layout.links.size());
  for (const Link& link : layout.links) check_link(link, map, true, coords);
  map.links.empty() ? map.links.add(layout.links, map.geometry()) : map.links.set(layout.links, map.geometry());
}

std::vector<Link> usable_links(const MapData& map) {
  std::vector<Link> links(map.links.all().begin(), map.links.all().end());
  for (Link& link : links) {
    if (!map.grid.open(link.from) || !map.grid.open(link.to)) link.cost = kUnreachable;
  }
  return links;
}

Layout layout_of(const MapData& map) {
  const Geometry& geometry = map.geometry();
  const Topography& topography = map.topography;
  Layout layout{geometry.floors, std::string(geometry.hex_name()), std::string(geometry.wrap_name()),
                usable_links(map)};
  for (int row = 0; row < map.grid.rows() && (topography.barred || topography.heights); ++row) {
    for (int col = 0; col < map.grid.cols(); ++col) {
      const size_t index = map.grid.index(row, col);
      if (topography.heights) layout.heights.push_back((*topography.heights)[index]);
      if (const Direction arrow = topography.arrow_at(index); arrow != kNoDirection)
        layout.one_way.push_back({{row, col}, std::string(kArrowNames[arrow])});
    }
  }
  if (const auto transform = transform_of(map.frame, geometry.rows)) {
    layout.transform.assign(transform->begin(), transform->end());
    if (map.frame.crs) layout.crs = map.frame.crs->text;
  }
  return layout;
}

}  // namespace gridpath
