#include "render/picture/sheet.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "render/picture/font.hpp"
#include "render/picture/legend.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr int kMargin = 28;
constexpr int kCaptionHeight = 60;
constexpr float kCaptionSize = 16;
constexpr Colour kLineColour = rgb(0xD5D3CD);

/// As many panels to a row as keep the sheet near the shape of a slide, with few places left empty.
int panels_across(const Geometry& geometry, size_t panels) {
  const double cols = geometry.cols * floors_across(geometry);
  const double rows = geometry.rows * Blocks::scale_to_fit(geometry.floors, floors_across(geometry));
  const auto count = static_cast<int>(panels);
  const auto misfit = [&](int across) {
    const int down = Blocks::scale_to_fit(count, across);
    const double shape = across * cols / (down * (rows + 0.1 * cols));
    return std::abs(std::log(shape / 1.6)) + static_cast<double>(across * down - count) / count;
  };
  int best = 1;
  for (int across = 2; across <= std::min(count, 6); ++across) best = misfit(across) < misfit(best) ? across : best;
  return best;
}

/// The most pixels that a panel's longer side may have.
int room_for(int across) { return across == 1 ? 1100 : across == 2 ? 800 : 600; }

std::string cut_to_fit(std::string_view text, float size, bool bold, int room) {
  std::string shown = printable(text);
  const auto fits = [&](const std::string& words) { return text_width(words, size, bold) <= static_cast<float>(room); };
  if (fits(shown)) return shown;
  std::vector<size_t> ends;
  for (size_t end = 0; end < shown.size(); ++end) {
    if ((shown[end] & 0xC0) != 0x80) ends.push_back(end);
  }
  const auto cut_at = [&](size_t end) { return shown.substr(0, end) + "..."; };
  return cut_at(
      *(std::partition_point(ends.begin() + 1, ends.end(), [&](size_t end) { return fits(cut_at(end)); }) - 1));
}

}  // namespace

Sheet::Sheet(const Scene& scene)
    : scene_(scene),
      map_(scene.map()),
      across_(panels_across(map_.geometry(), scene.panels.size())),
      plan_(scene, room_for(across_), scene.panels.size() == 1 ? (scene.wants_scores ? 84 : 64) : 40),
      panel_width_(std::max(plan_.width(), across_ == 1 ? 440 : 250)) {
  drawing_.description = map_.name;
  for (const Panel& panel : scene.panels) {
    drawing_.description += fmt::format("; {}: {}", panel.label, panel.outcome);
    panel_width_ = std::max(panel_width_, static_cast<int>(std::ceil(text_width(panel.outcome, kCaptionSize))));
  }
  drawing_.width = kMargin + across_ * (panel_width_ + kMargin);
}

void Sheet::add_ground(const Panel& panel, std::string_view caption, std::span<const float> order) {
  const int height = plan_.height();
  left_ = kMargin + panels_ % across_ * (panel_width_ + kMargin);
  top_ = kMargin + kCaptionHeight + panels_ / across_ * (kCaptionHeight + height + kMargin);
  ++panels_;
  const auto add_text = [&](std::string_view text, int rise, float size, bool bold) {
    drawing_.shapes.emplace_back(Drawing::Text{{static_cast<float>(left_), static_cast<float>(top_ - rise)},
                                               size,
                                               bold ? kInk : kFaintInk,
                                               bold,
                                               cut_to_fit(text, size, bold, panel_width_)});
  };
  add_text(scene_.panels.size() > 1 ? panel.label : fmt::format("{} on {}", panel.label, scene_.map_title()), 40, 22,
           true);
  add_text(caption, 15, kCaptionSize, false);

  for (int floor = 0; floor < map_.geometry().floors; ++floor) {
    draw_floor(floor, order);
    if (plan_.label_room() > 0) draw_labels(floor);
  }
}

void Sheet::draw_floor(int floor, std::span<const float> order) {
  const Geometry& geometry = map_.geometry();
  const int side = plan_.side();
  const int gap = plan_.gap();
  const bool squares = plan_.hex() == Hex::kNone;
  Drawing::Box box = plan_.floor_box(floor);
  box.x += left_;
  box.y += top_;
  const auto add_box = [&](Drawing::Box shape) { drawing_.shapes.emplace_back(shape); };
  if (geometry.floors > 1) {
    drawing_.shapes.emplace_back(
        Drawing::Text{{static_cast<float>(box.x), static_cast<float>(box.y - 8 - plan_.label_room())},
                      14,
                      kInk,
                      false,
                      box.width < 40 ? std::to_string(floor) : fmt::format("floor {}", floor)});
  }
  for (const bool far : {false, true}) {
    if (geometry.wraps_cols()) add_box({far ? box.x + box.width + 2 : box.x - 5, box.y, 3, box.height, kLinkColour});
    if (geometry.wraps_rows()) add_box({box.x, far ? box.y + box.height + 2 : box.y - 5, box.width, 3, kLinkColour});
  }
  const size_t count = static_cast<size_t>(view().rows) * view().cols;
  const std::span blocks = std::span(view().blocks).subspan(floor * count, count);
  Drawing::Mosaic mosaic{
      box.x, box.y, view().rows, view().cols, side, gap, std::vector<Colour>(count, kLineColour), plan_.hex()};
  if (squares) add_box({box.x - 1, box.y - 1, box.width + 2 - gap, box.height + 2 - gap, kLineColour});
  if (!squares && gap > 0) std::get<Drawing::Mosaic>(drawing_.shapes.emplace_back(mosaic)).gap = 0;
  std::ranges::transform(blocks, order.subspan(floor * count), mosaic.colours.begin(), block_colour);
  drawing_.shapes.emplace_back(std::move(mosaic));
  // Walls cover the grid lines, so that they read as solid.
  for (int at = 0; squares && gap > 0 && at < std::ssize(blocks); ++at) {
    if (blocks[at].walls < 1) continue;
    add_box(
        {box.x + at % view().cols * side - 1, box.y + at / view().cols * side - 1, side + 1, side + 1, kWallColour});
  }
}

Drawing::Spot Sheet::centre(Cell cell) const {
  const auto [x, y] = plan_.centre(cell);
  return {static_cast<float>(left_) + x, static_cast<float>(top_) + y};
}

Drawing::Spot Sheet::edge_of(Cell cell, Point step) const {
  return {centre(cell).x + static_cast<float>(step[0]) * cell_size() / 2,
          centre(cell).y + static_cast<float>(step[1]) * cell_size() / 2};
}

/// The ends and the turns, less those that are too close together to see.
std::vector<Drawing::Spot> Sheet::polyline(std::span<const Cell> cells) const {
  std::vector<Drawing::Spot> spots;
  for (size_t at = 0; at < cells.size(); ++at) {
    const Drawing::Spot spot = centre(cells[at]);
    if (at > 0 && at + 1 < cells.size()) {
      const auto [before, here, after] = std::array{
          map_.geometry().spot(cells[at - 1]), map_.geometry().spot(cells[at]), map_.geometry().spot(cells[at + 1])};
      const bool straight = before.x + after.x == 2 * here.x && before.y + after.y == 2 * here.y;
      if (straight || std::abs(spot.x - spots.back().x) + std::abs(spot.y - spots.back().y) < 2) continue;
    }
    spots.push_back(spot);
  }
  return spots;
}

void Sheet::add_dots(std::span<const Cell> expanded, size_t shown) {
  constexpr size_t kMostDots = 3000;
  if (cell_size() >= 5 || expanded.size() > kMostDots) return;
  for (size_t at = 0; at < shown; ++at) {
    const Colour colour = order_colour(static_cast<float>(at) / static_cast<float>(expanded.size()));
    drawing_.shapes.emplace_back(
        Drawing::Marker{Drawing::Marker::kDisc, centre(expanded[at]), 3, mix(colour, kInk, 0.12F)});
  }
}

/// Where cells are too small for an arrow each, one stands for those around it.
void Sheet::draw_one_way_cells() {
  constexpr float kSmallest = 12;
  const float size = std::max(cell_size(), kSmallest);
  std::set<std::pair<int, int>> taken;
  for (size_t at = 0; map_.topography.barred && at < map_.grid.index_count(); ++at) {
    const Direction arrow = map_.topography.arrow_at(at);
    if (arrow == kNoDirection || map_.grid.kinds()[at] == Grid::kWallKind) continue;
    const Drawing::Spot middle = centre(map_.grid.cell_at(at));
    if (cell_size() < kSmallest && !taken.emplace(middle.x / size, middle.y / size).second) continue;
    const float width = std::max(1.5F, size / 14);
    pen_.arrow(middle, page_step(arrow, Hex::kNone), size * 0.33F, width + 2, kPaper);
    pen_.arrow(middle, page_step(arrow, Hex::kNone), size * 0.33F, width, kLinkColour);
  }
}

void Sheet::draw_thin_walls() {
  const float length = cell_size() * (plan_.hex() == Hex::kNone ? 1 : std::numbers::inv_sqrt3_v<float>);
  for (const auto [cell, side, is_one_sided] : thin_walls_of(map_)) {
    const Point step = page_step(side, map_.geometry().hex);
    pen_.thin_wall(edge_of(cell, step), step, length, is_one_sided);
  }
}

void Sheet::add_tiles(std::span<const Trace::Visit> tiles) {
  constexpr float kFewestPixels = 12;
  if (cell_size() * kLastLine < kFewestPixels) return;
  for (size_t number = 0; const auto& [first_step, window] : tiles) {
    pen_.tile(centre(window.corner), centre(window.cell(window.rows - 1, window.cols - 1)), ++number);
  }
}

void Sheet::add_arrow(Cell cell, Direction direction, Colour colour) {
  pen_.arrow(centre(cell), page_step(direction, plan_.hex()), cell_size() * 0.24F, std::max(1.1F, cell_size() / 28),
             colour);
}

void Sheet::draw_line(const Track& track, float width) {
  std::vector<Drawing::Spot> spots;
  spots.reserve(track.line.size());
  for (const auto [row, col] : track.line) spots.push_back(edge_of({0, 0}, {2 * col, 2 * row}));
  const float thin = std::clamp(cell_size() * 0.08F, 1.8F, 3.5F);
  track.symbol == Symbol::kRoute ? pen_.line(spots, width, kRouteColour) : pen_.line(spots, thin, kPaper);
  for (const Drawing::Spot spot : spots)
    drawing_.shapes.emplace_back(Drawing::Marker{Drawing::Marker::kDisc, spot, thin * 1.5F, kInk});
}

void Sheet::draw_track(const Track& track, float width) {
  if (!track.line.empty()) return draw_line(track, width);
  const std::span cells(track.cells);
  const auto edge_beside = [&](Cell cell, Direction direction) {
    return edge_of(cell, page_step(direction, plan_.hex()));
  };
  // Agents' tracks keep to lanes, so that several show in one aisle.
  const float aside = track.agent ? (static_cast<float>(*track.agent % 7) - 3) * cell_size() * 0.1F : 0;
  std::vector<Leap> leaps = track.leaps;
  leaps.push_back({cells.size() - 1, kByLink});
  size_t first = 0;
  Direction came = kByLink;
  for (const auto [step, direction] : leaps) {
    std::vector<Drawing::Spot> spots = polyline(cells.subspan(first, step + 1 - first));
    if (came != kByLink) spots.insert(spots.begin(), edge_beside(cells[first], opposite(came)));
    if (direction != kByLink) spots.push_back(edge_beside(cells[step], direction));
    for (Drawing::Spot& spot : spots) spot = {spot.x + aside, spot.y + aside};
    if (track.agent) {
      drawing_.shapes.emplace_back(
          Drawing::Stroke{spots, std::clamp(cell_size() * 0.07F, 0.7F, 3.5F), agent_colour(*track.agent)});
    } else {
      pen_.line(spots, width, kRouteColour);
    }
    first = step + 1;
    came = direction;
  }
}

void Sheet::add_figures(std::span<const Track> tracks, std::span<const Badge> badges) {
  constexpr size_t kMostLettered = 200;
  draw_thin_walls();
  for (const Track& track : tracks) {
    // A route that winds all over a large map would hide it under a wide line.
    const float length = static_cast<float>(track.cells.size()) * cell_size();
    const float crowding = static_cast<float>(plan_.width()) * static_cast<float>(plan_.height()) / (12 * length + 1);
    draw_track(track,
               std::clamp(cell_size() * (shows_scores() ? 0.05F : 0.2F), std::clamp(crowding, 1.0F, 3.4F), 8.0F));
  }
  draw_one_way_cells();
  const auto radius_among = [&](size_t count, float most) {
    return std::clamp(cell_size() * 0.36F, count > kMostLettered ? 2.0F : 8.0F, most);
  };
  std::set<Cell> marked;
  for (const auto& [symbol, cell, agent, stop] : badges) {
    const float radius = radius_among(badges.size() * (agent ? 4 : 1), shows_scores() ? cell_size() / 8 + 3 : 19);
    pen_.badge(symbol, centre(cell), radius, agent);
    if (stop && badges.size() <= kMostLettered) pen_.number(centre(cell), *stop, radius);
    marked.insert(cell);
  }
  const std::vector<LinkEnd> ends = link_ends_of(map_);
  const float radius = radius_among(ends.size(), 17);
  for (const auto& [cell, label, kind] : ends) {
    // Beside a marker, and not under it.
    const float aside = marked.contains(cell) ? radius * 1.1F : 0;
    pen_.link_end({centre(cell).x + aside, centre(cell).y - aside}, label, kind,
                  aside > 0 ? std::max(radius * 0.7F, std::min(radius, 7.0F)) : radius);
  }
}

Drawing Sheet::finish(bool moving) {
  std::vector<LegendEntry> legend = scene_.legend(view(), moving);
  std::vector<std::string> footnotes = scene_.footnotes();
  if (shows_scores()) {
    legend.push_back({Symbol::kParent, "to the parent"});
    footnotes.insert(footnotes.begin(), "each cell has g at the top left, h at the top right, and f below");
  } else if (scene_.wants_scores) {
    footnotes.emplace_back("g, h and f are left out, as they fit only on a map of up to 27 cells a side");
  }
  add_legend(drawing_, kMargin, top_ + plan_.height() + kMargin, legend, footnotes);
  return std::move(drawing_);
}

}  // namespace gridpath
