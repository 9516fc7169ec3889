#include "render/chart.hpp"

#include "planning/layout.hpp"
#include "support/sort.hpp"

namespace gridpath {

std::vector<Leap> leaps_of(std::span<const Cell> path, std::span<const size_t> link_steps, const Geometry& geometry) {
  std::vector<Leap> leaps;
  Geometry bounded = geometry;
  bounded.wrap = kNoWrap;
  for (size_t step = 0; step + 1 < path.size(); ++step) {
    const Cell from = path[step];
    const Cell to = path[step + 1];
    if (std::ranges::binary_search(link_steps, step)) {
      leaps.push_back({step, kByLink});
    } else if (step_by(to.row() - from.row(), to.col() - from.col()) >= kFirstKnight && geometry.wrap == kNoWrap) {
      continue;
    } else if (from != to && bounded.direction_to(from, to) == kNoDirection) {
      const Direction over = geometry.direction_to(from, to);
      leaps.push_back({step, over == kNoDirection ? kByLink : over});
    }
  }
  return leaps;
}

namespace {

/// The sides of a cell that are shut to a step out of it. Squares have none at their corners.
unsigned shut_sides(const MapData& map, Cell cell) {
  if (map.links.sides() == nullptr) return 0;
  return map.links.sides()[map.grid.index(cell)].shut_out & (map.geometry().is_hex() ? ~0U : bit(kNorthEast) - 1);
}

}  // namespace

std::vector<ThinWall> thin_walls_of(const MapData& map) {
  std::vector<ThinWall> walls;
  for (int row = 0; row < map.grid.rows() && map.links.has_thin_walls(); ++row) {
    for (int col = 0; col < map.grid.cols(); ++col) {
      const Cell cell(row, col);
      for (const Direction side : DirectionsIn(shut_sides(map, cell))) {
        const Cell beyond = map.geometry().neighbour(cell, side).value();
        const bool is_one_sided = (shut_sides(map, beyond) & bit(opposite(side))) == 0;
        if (is_one_sided || cell < beyond) walls.push_back({cell, side, is_one_sided});
      }
    }
  }
  return walls;
}

std::vector<Link> lettered_links(const MapData& map) {
  std::vector<Link> links = usable_links(map);
  std::erase_if(links, [&](const Link& link) {
    return (shut_sides(map, link.from) & bit(map.geometry().direction_to(link.from, link.to))) != 0;
  });
  return links;
}

std::string link_label(size_t link) {
  constexpr std::string_view kLetters = "abcdefhjkmnpqrtuwyz";
  const size_t round = link / kLetters.size();
  return kLetters[link % kLetters.size()] + (round > 0 ? std::to_string(round + 1) : "");
}

std::vector<LinkEnd> link_ends_of(const MapData& map) {
  std::vector<LinkEnd> all;
  for (size_t number = 0; const Link& link : lettered_links(map)) {
    const std::string label = link_label(number++);
    const bool shut = link.cost == kUnreachable;
    all.push_back({link.from, label, shut ? LinkEnd::kClosed : LinkEnd::kEntrance});
    all.push_back({link.to, label, shut ? LinkEnd::kClosed : link.both ? LinkEnd::kEntrance : LinkEnd::kExitOnly});
  }
  sort_all(all, std::less(),
           [](const LinkEnd& end) { return std::tuple(end.cell, end.label.size(), std::string_view(end.label)); });
  std::vector<LinkEnd> ends;
  for (LinkEnd& end : all) {
    if (ends.empty() || ends.back().cell != end.cell) {
      ends.push_back(std::move(end));
      continue;
    }
    // One marker cannot show that one of its links is an exit, or shut.
    LinkEnd& shared = ends.back();
    const bool fits =
        shared.kind == end.kind && shared.label != LinkEnd::kSeveral && shared.label.size() + end.label.size() == 2;
    shared.label = fits ? shared.label + "," + end.label : std::string(LinkEnd::kSeveral);
    shared.kind = std::min(shared.kind, end.kind);
  }
  return ends;
}

std::vector<std::string> links_in_words(const MapData& map, const Coordinates& coordinates,
                                        std::span<const Cell> cells) {
  constexpr size_t kMostListed = 12;
  std::vector<std::string> lines;
  size_t count = 0;
  for (size_t number = 0; const Link& link : cells.empty() ? std::vector<Link>() : lettered_links(map)) {
    const std::string label = link_label(number++);
    if (!std::ranges::binary_search(cells, link.from) && !std::ranges::binary_search(cells, link.to)) continue;
    if (++count > kMostListed) continue;
    lines.push_back(fmt::format("link {}: {} to {}{}{}", label, coordinates.describe(link.from),
                                coordinates.describe(link.to), link.both ? " and back" : "",
                                link.cost == kUnreachable ? ", shut" : ""));
  }
  if (count > kMostListed) lines.push_back(fmt::format("and {} more links", count - kMostListed));
  return lines;
}

std::string thin_walls_in_words(const MapData& map, const Coordinates& coordinates) {
  constexpr size_t kMostListed = 8;
  const std::vector<ThinWall> walls = thin_walls_of(map);
  std::string text;
  for (const auto& [cell, side, is_one_sided] : std::span(walls).first(std::min(walls.size(), kMostListed))) {
    text += fmt::format(fmt::runtime(is_one_sided ? "no way from {} to {}\n" : "thin wall between {} and {}\n"),
                        coordinates.describe(cell), coordinates.describe(map.geometry().neighbour(cell, side).value()));
  }
  return walls.size() > kMostListed ? fmt::format("{}and {} more thin walls\n", text, walls.size() - kMostListed)
                                    : text;
}

Point page_step(Direction direction, Hex hex) {
  constexpr double kBetweenLines = std::numbers::sqrt3 / 2;
  const Point step{1.0 * kColStep[direction], 1.0 * kRowStep[direction]};
  if (hex == Hex::kNone || !is_diagonal(direction)) return step;
  return shifts_rows(hex) ? Point{step[0] / 2, step[1] * kBetweenLines} : Point{step[0] * kBetweenLines, step[1] / 2};
}

int floors_across(const Geometry& geometry) {
  constexpr int kAlwaysInOneRow = 3;
  if (geometry.floors <= kAlwaysInOneRow) return geometry.floors;
  const double for_a_slide = std::sqrt(1.6 * geometry.floors * geometry.rows / geometry.cols);
  return std::clamp(static_cast<int>(std::ceil(for_a_slide)), 2, geometry.floors);
}

}  // namespace gridpath
