#include "render/picture/legend.hpp"

#include "render/picture/font.hpp"
#include "render/picture/pen.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr int kGradientBands = 24;

float sample_width(Symbol symbol) {
  if (symbol == Symbol::kScale || symbol == Symbol::kGround) return 3 * kGradientBands;
  if (symbol == Symbol::kRoute || symbol == Symbol::kWaypoints) return 28;
  return symbol == Symbol::kWrap ? 3 : 16;
}

/// `at` is the middle of its left side.
void draw_sample(Drawing& drawing, Symbol symbol, std::optional<size_t> agent, Drawing::Spot at) {
  Pen pen(drawing);
  const Drawing::Spot middle{at.x + 8, at.y};
  const auto box = [&](int left, int width, Colour colour) {
    drawing.shapes.emplace_back(
        Drawing::Box{static_cast<int>(at.x) + left, static_cast<int>(at.y) - 7, width, 14, colour});
  };
  switch (symbol) {
    case Symbol::kRoute:
      return pen.line({{at.x + 3, at.y}, {at.x + 25, at.y}}, 4, agent ? agent_colour(*agent) : kRouteColour);
    case Symbol::kWaypoints: return pen.line({{at.x + 3, at.y}, {at.x + 25, at.y}}, 2.5F, kPaper);
    case Symbol::kOpen: return box(1, 14, kOpenColour);
    case Symbol::kWalls: return box(1, 14, kWallColour);
    case Symbol::kTooTight: return box(1, 14, kTightColour);
    case Symbol::kWrap: return box(0, 3, kLinkColour);
    case Symbol::kLink: return pen.link_end(middle, "a", LinkEnd::kEntrance, 8);
    case Symbol::kLinkExit: return pen.link_end(middle, "a", LinkEnd::kExitOnly, 8);
    case Symbol::kShutLink: return pen.link_end(middle, "a", LinkEnd::kClosed, 8);
    case Symbol::kOneWay: return pen.arrow(middle, {1, 0}, 7, 2, kLinkColour);
    case Symbol::kParent: return pen.arrow(middle, {1, 0}, 7, 1.6F, kInk);
    case Symbol::kThinWall:
    case Symbol::kLedge: return pen.thin_wall(middle, {-1, 0}, 18, symbol == Symbol::kLedge);
    case Symbol::kTile: return pen.tile({at.x, at.y - 8}, {at.x + 16, at.y + 8}, 1);
    case Symbol::kScale:
    case Symbol::kGround:
      for (int band = 0; band < kGradientBands; ++band) {
        const float share = static_cast<float>(band) / (kGradientBands - 1);
        box(3 * band, 3, symbol == Symbol::kScale ? order_colour(share) : block_colour({0, share}, -1));
      }
      return;
    default: return pen.badge(symbol, middle, 7, agent);
  }
}

}  // namespace

void add_legend(Drawing& drawing, int margin, int top, std::span<const LegendEntry> entries,
                std::span<const std::string> footnotes) {
  constexpr float kSize = 15;
  const auto left = static_cast<float>(margin);
  const auto right = static_cast<float>(drawing.width - margin);
  Drawing::Spot at{left, static_cast<float>(top)};
  const auto write = [&](const std::string& words, float x) {
    if (!words.empty()) drawing.shapes.emplace_back(Drawing::Text{{x, at.y + 5}, kSize, kFaintInk, false, words});
  };
  for (const auto& [symbol, words, before, agent] : entries) {
    const float lead = before.empty() ? 0 : text_width(before, kSize) + 7;
    const float width = lead + sample_width(symbol) + 7 + text_width(words, kSize);
    if (at.x > left && at.x + width > right) at = {left, at.y + 30};
    write(before, at.x);
    draw_sample(drawing, symbol, agent, {at.x + lead, at.y});
    write(words, at.x + lead + sample_width(symbol) + 7);
    at.x += width + 22;
  }
  at.y += 10;
  for (const std::string& footnote : footnotes) {
    const std::string text = printable(footnote);
    std::string line;
    at.y += 21;
    for (const std::string_view word : split_words(text)) {
      if (!line.empty() && left + text_width(line + std::string(word), kSize) > right) {
        write(std::exchange(line, ""), left);
        at.y += 21;
      }
      line.append(word).append(1, ' ');
    }
    write(line, left);
  }
  drawing.height = static_cast<int>(at.y) + margin;
}

}  // namespace gridpath
