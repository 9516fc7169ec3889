#include "render/picture/sheet.hpp"

#include <fmt/format.h>

#include <cmath>

#include "render/picture/font.hpp"
#include "render/scene.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr int kMargin = 28;
constexpr int kCaptionHeight = 60;
constexpr float kLegendSize = 15;
constexpr float kLegendLine = 30;

/// As many panels to a row as keep the sheet near the shape of a slide, with few places left empty.
int panels_across(const Grid& grid, size_t panels) {
  const auto count = static_cast<int>(panels);
  const auto misfit = [&](int across) {
    const int down = Blocks::scale_to_fit(count, across);
    const double shape = static_cast<double>(across) * grid.cols() / (down * (grid.rows() + 0.1 * grid.cols()));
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

Sheet::Sheet(const Grid& grid, size_t panels, std::string description)
    : grid_(grid),
      across_(panels_across(grid, panels)),
      view_(grid, Blocks::scale_to_fit(std::max(grid.rows(), grid.cols()), room_for(across_))),
      side_(std::min(room_for(across_) / std::max(view_.rows, view_.cols), panels == 1 ? 64 : 40)),
      panel_width_(std::max(view_.cols * side_, across_ == 1 ? 440 : 250)) {
  drawing_.width = kMargin + across_ * (panel_width_ + kMargin);
  drawing_.description = std::move(description);
}

void Sheet::add_panel(std::string_view heading, std::string_view caption, std::span<const float> order) {
  const int height = view_.rows * side_;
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
  add_text(heading, 40, 22, true);
  add_text(caption, 15, 16, false);

  const int gap = side_ >= 14 ? 1 : 0;
  drawing_.shapes.emplace_back(
      Drawing::Box{left_ - 1, top_ - 1, view_.cols * side_ + 2 - gap, height + 2 - gap, rgb(0xD5D3CD)});
  Drawing::Mosaic mosaic{left_, top_, view_.rows, view_.cols, side_, gap, std::vector<Colour>(order.size())};
  std::ranges::transform(view_.blocks, order, mosaic.colours.begin(), block_colour);
  drawing_.shapes.emplace_back(std::move(mosaic));
  // Walls cover the grid lines, so that they read as solid.
  for (int at = 0; gap > 0 && at < view_.rows * view_.cols; ++at) {
    if (view_.blocks[at].walls < 1) continue;
    drawing_.shapes.emplace_back(Drawing::Box{left_ + at % view_.cols * side_ - 1, top_ + at / view_.cols * side_ - 1,
                                              side_ + 1, side_ + 1, kWallColour});
  }
  legend_at_ = {kMargin, static_cast<float>(top_ + height + kMargin)};
}

Drawing::Spot Sheet::centre(Cell cell) const {
  const float line = side_ >= 14 ? 0.5F : 0;
  return {static_cast<float>(left_) + (static_cast<float>(cell.col()) + 0.5F) * cell_size() - line,
          static_cast<float>(top_) + (static_cast<float>(cell.row()) + 0.5F) * cell_size() - line};
}

/// The ends and the turns, less those that are too close together to see.
std::vector<Drawing::Spot> Sheet::polyline(std::span<const Cell> cells) const {
  std::vector<Drawing::Spot> spots;
  for (size_t at = 0; at < cells.size(); ++at) {
    const Drawing::Spot spot = centre(cells[at]);
    if (at > 0 && at + 1 < cells.size()) {
      const bool straight = bits_of(cells[at]) - bits_of(cells[at - 1]) == bits_of(cells[at + 1]) - bits_of(cells[at]);
      if (straight || std::abs(spot.x - spots.back().x) + std::abs(spot.y - spots.back().y) < 2) continue;
    }
    spots.push_back(spot);
  }
  return spots;
}

/// With a dark edge, so that it stands out on any ground.
void Sheet::draw_line(const std::vector<Drawing::Spot>& spots, float width, Colour colour) {
  if (spots.size() < 2) return;
  drawing_.shapes.emplace_back(Drawing::Stroke{spots, width + std::min(2.6F, width * 0.6F), kInk});
  drawing_.shapes.emplace_back(Drawing::Stroke{spots, width, colour});
}

void Sheet::add_dots(std::span<const Cell> expanded) {
  constexpr size_t kMostDots = 3000;
  if (cell_size() >= 5 || expanded.size() > kMostDots) return;
  for (size_t at = 0; at < expanded.size(); ++at) {
    const Colour colour = order_colour(static_cast<float>(at) / static_cast<float>(expanded.size()));
    drawing_.shapes.emplace_back(
        Drawing::Marker{Drawing::Marker::kDisc, centre(expanded[at]), 3, mix(colour, kInk, 0.12F)});
  }
}

void Sheet::add_route(std::span<const Cell> cells) {
  // A route that winds all over a large map would hide it under a wide line.
  const float length = static_cast<float>(cells.size()) * cell_size();
  const float crowding =
      static_cast<float>(view_.blocks.size()) * static_cast<float>(side_ * side_) / (12 * length + 1);
  draw_line(polyline(cells), std::clamp(cell_size() * 0.2F, std::clamp(crowding, 1.0F, 3.4F), 8.0F), kRouteColour);
}

void Sheet::add_waypoints(std::span<const Cell> cells) {
  const float width = std::clamp(cell_size() * 0.08F, 1.8F, 3.5F);
  const std::vector<Drawing::Spot> spots = polyline(cells);
  draw_line(spots, width, kPaper);
  for (const Drawing::Spot spot : spots)
    drawing_.shapes.emplace_back(Drawing::Marker{Drawing::Marker::kDisc, spot, width * 1.5F, kInk});
}

void Sheet::add_arrow(Cell cell, Direction direction, Colour colour) {
  const Drawing::Spot middle = centre(cell);
  const float reach = cell_size() * (is_diagonal(direction) ? 0.17F : 0.24F);
  const auto at = [&](float ahead, float aside) {
    const auto x = static_cast<float>(kColStep[direction]);
    const auto y = static_cast<float>(kRowStep[direction]);
    return Drawing::Spot{middle.x + (x * ahead - y * aside) * reach, middle.y + (y * ahead + x * aside) * reach};
  };
  drawing_.shapes.emplace_back(Drawing::Stroke{
      {at(-1, 0), at(1, 0), at(0.35F, 0.55F), at(1, 0), at(0.35F, -0.55F)}, std::max(1.1F, cell_size() / 28), colour});
}

void Sheet::draw_mark(Badge mark, Drawing::Spot at, float radius) {
  const auto add = [&](Drawing::Marker::Shape shape, float size, Colour colour) {
    drawing_.shapes.emplace_back(Drawing::Marker{shape, at, size, colour});
  };
  if (mark == Badge::kBreach) {
    const float arm = radius * 0.7F;
    for (const float tilt : {arm, -arm}) {
      drawing_.shapes.emplace_back(
          Drawing::Stroke{{{at.x - arm, at.y - tilt}, {at.x + arm, at.y + tilt}}, radius * 0.36F, rgb(0xFF6B5E)});
    }
  } else if (mark == Badge::kGoal) {
    add(Drawing::Marker::kDiamond, radius * 1.2F + 3, kPaper);
    add(Drawing::Marker::kDiamond, radius * 1.2F, kGoalColour);
  } else {
    const float size = mark == Badge::kVia ? radius * 0.6F : radius;
    add(Drawing::Marker::kDisc, size + 2, mark == Badge::kVia ? kInk : kPaper);
    add(Drawing::Marker::kDisc, size, mark == Badge::kVia ? kPaper : kStartColour);
  }
}

/// Writes an entry's words, on a new line if need be, and returns the middle of the left side of its sample.
Drawing::Spot Sheet::start_legend_entry(std::string_view before, float sample_width, std::string_view after) {
  const float lead = before.empty() ? 0 : text_width(before, kLegendSize) + 7;
  const float width = lead + sample_width + 7 + text_width(after, kLegendSize);
  if (legend_at_.x > kMargin && legend_at_.x + width > static_cast<float>(drawing_.width - kMargin)) {
    legend_at_ = {kMargin, legend_at_.y + kLegendLine};
  }
  const Drawing::Spot sample{legend_at_.x + lead, legend_at_.y};
  for (const auto& [words, x] : {std::pair(before, legend_at_.x), std::pair(after, sample.x + sample_width + 7)}) {
    if (!words.empty())
      drawing_.shapes.emplace_back(Drawing::Text{{x, sample.y + 5}, kLegendSize, kFaintInk, false, std::string(words)});
  }
  legend_at_.x += width + 22;
  return sample;
}

void Sheet::explain_mark(Badge mark, std::string_view words) {
  const Drawing::Spot at = start_legend_entry("", 16, words);
  draw_mark(mark, {at.x + 8, at.y}, 7);
}

void Sheet::explain_route(std::string_view words) {
  const Drawing::Spot at = start_legend_entry("", 28, words);
  draw_line({{at.x + 3, at.y}, {at.x + 25, at.y}}, 4, kRouteColour);
}

void Sheet::explain_waypoints(std::string_view words) {
  const Drawing::Spot at = start_legend_entry("", 28, words);
  draw_line({{at.x + 3, at.y}, {at.x + 25, at.y}}, 2.5F, kPaper);
}

template <class ColourAt>
void Sheet::explain_gradient(std::string_view before, std::string_view after, ColourAt colour_at) {
  constexpr int kBands = 24;
  const Drawing::Spot at = start_legend_entry(before, kBands * 3, after);
  for (int band = 0; band < kBands; ++band) {
    drawing_.shapes.emplace_back(Drawing::Box{static_cast<int>(at.x) + band * 3, static_cast<int>(at.y) - 7, 3, 14,
                                              colour_at(static_cast<float>(band) / (kBands - 1))});
  }
}

void Sheet::explain_scale(std::string_view before, std::string_view after) {
  explain_gradient(before, after, order_colour);
}

Drawing Sheet::finish() {
  if (grid_.open_cells() < grid_.cells()) {
    const Drawing::Spot at = start_legend_entry("", 14, "wall");
    drawing_.shapes.emplace_back(Drawing::Box{static_cast<int>(at.x), static_cast<int>(at.y) - 7, 14, 14, kWallColour});
  }
  if (!grid_.uniform()) {
    explain_gradient(fmt::format("terrain cost {}", short_number(grid_.cheapest())), short_number(grid_.dearest()),
                     [](float dearness) {
                       return block_colour({0, dearness}, -1);
                     });
  }
  drawing_.height = static_cast<int>(legend_at_.y) + kMargin;
  return std::move(drawing_);
}

}  // namespace gridpath
