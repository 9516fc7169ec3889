#include "render/picture/pen.hpp"

#include <cmath>

#include "render/picture/font.hpp"

namespace gridpath {

void Pen::badge(Symbol symbol, Drawing::Spot at, float radius, std::optional<size_t> agent) {
  const auto add = [&](Drawing::Marker::Shape shape, float size, Colour colour) {
    shapes_.emplace_back(Drawing::Marker{shape, at, size, colour});
  };
  const float rim = std::min(2.0F, radius / 4);
  if (symbol == Symbol::kBreach || symbol == Symbol::kAvoid) {
    const float arm = radius * 0.7F;
    for (const float tilt : {arm, -arm}) {
      shapes_.emplace_back(Drawing::Stroke{{{at.x - arm, at.y - tilt}, {at.x + arm, at.y + tilt}},
                                           radius * 0.36F,
                                           symbol == Symbol::kAvoid ? kWallColour : kBreachColour});
    }
  } else if (symbol == Symbol::kGoal) {
    add(Drawing::Marker::kDiamond, radius * 1.2F + 1.5F * rim, kPaper);
    add(Drawing::Marker::kDiamond, radius * 1.2F, agent ? agent_colour(*agent) : kGoalColour);
  } else if (symbol == Symbol::kOverestimate) {
    add(Drawing::Marker::kDisc, radius * 0.5F, kOverColour);
  } else if (symbol == Symbol::kVia) {
    add(Drawing::Marker::kDisc, radius * 0.6F + rim, kInk);
    add(Drawing::Marker::kDisc, radius * 0.6F, kPaper);
  } else {
    // An agent may start on another's goal, which must still show.
    const float size = agent ? radius * 0.72F : radius;
    add(Drawing::Marker::kDisc, size + rim, kPaper);
    add(Drawing::Marker::kDisc, size, agent ? agent_colour(*agent) : kStartColour);
  }
}

void Pen::line(const std::vector<Drawing::Spot>& spots, float width, Colour colour) {
  if (spots.size() < 2) return;
  shapes_.emplace_back(Drawing::Stroke{spots, width + std::min(2.6F, width * 0.6F), kInk});
  shapes_.emplace_back(Drawing::Stroke{spots, width, colour});
}

void Pen::arrow(Drawing::Spot middle, Point step, float size, float width, Colour colour) {
  const auto x = static_cast<float>(step[0] / std::hypot(step[0], step[1]));
  const auto y = static_cast<float>(step[1] / std::hypot(step[0], step[1]));
  const auto at = [&](float ahead, float aside) {
    return Drawing::Spot{middle.x + (x * ahead - y * aside) * size, middle.y + (y * ahead + x * aside) * size};
  };
  shapes_.emplace_back(
      Drawing::Stroke{{at(-1, 0), at(1, 0), at(0.35F, 0.55F), at(1, 0), at(0.35F, -0.55F)}, width, colour});
}

void Pen::number(Drawing::Spot at, size_t number, float radius) {
  const float size = std::max(11.0F, std::round(radius * 0.9F));
  const std::string text = std::to_string(number);
  const float width = text_width(text, size, true);
  const Drawing::Spot middle{at.x + radius * 0.7F + width / 2, at.y + radius * 0.9F};
  shapes_.emplace_back(Drawing::Marker{Drawing::Marker::kDisc, middle, std::max(width, size) * 0.62F, kInk});
  shapes_.emplace_back(Drawing::Text{{middle.x - width / 2, middle.y + size * 0.35F}, size, kPaper, true, text});
}

void Pen::thin_wall(Drawing::Spot middle, Point step, float length, bool is_one_sided) {
  const auto at = [&](float ahead, float aside) {
    const auto x = static_cast<float>(step[0]);
    const auto y = static_cast<float>(step[1]);
    return Drawing::Spot{middle.x + (x * ahead - y * aside) * length, middle.y + (y * ahead + x * aside) * length};
  };
  const float width = std::clamp(length / 8, 1.0F, 5.0F);
  const Colour colour = is_one_sided ? kLinkColour : kWallColour;
  shapes_.emplace_back(Drawing::Stroke{{at(0, -0.5F), at(0, 0.5F)}, width, colour});
  if (is_one_sided) shapes_.emplace_back(Drawing::Stroke{{at(0, -0.2F), at(-0.2F, 0), at(0, 0.2F)}, width, colour});
}

void Pen::tile(Drawing::Spot first, Drawing::Spot last, size_t number) {
  shapes_.emplace_back(Drawing::Stroke{{first, {last.x, first.y}, last, {first.x, last.y}, first}, 1, kInk});
  constexpr float kSize = 13;
  const std::string text = std::to_string(number);
  const auto width = static_cast<int>(text_width(text, kSize, true)) + 5;
  if (last.x - first.x < static_cast<float>(width) + 2 || last.y - first.y < kSize + 3) return;
  shapes_.emplace_back(Drawing::Box{static_cast<int>(first.x) + 1, static_cast<int>(first.y) + 1, width, 14, kPaper});
  shapes_.emplace_back(Drawing::Text{{first.x + 3, first.y + 12}, kSize, kInk, true, text});
}

void Pen::link_end(Drawing::Spot at, const std::string& label, LinkEnd::Kind kind, float radius) {
  const Colour colour = kind == LinkEnd::kClosed ? kFaintInk : kLinkColour;
  const bool hollow = kind != LinkEnd::kEntrance;
  shapes_.emplace_back(Drawing::Marker{Drawing::Marker::kDisc, at, radius + 1, colour});
  if (hollow) shapes_.emplace_back(Drawing::Marker{Drawing::Marker::kDisc, at, radius * 0.85F, kPaper});
  if (radius < 7) return;
  const float size = std::round(radius * std::min(1.5F, 3.2F / static_cast<float>(label.size())));
  shapes_.emplace_back(Drawing::Text{
      {at.x - text_width(label, size, true) / 2, at.y + size * 0.28F}, size, hollow ? colour : kPaper, true, label});
}

}  // namespace gridpath
