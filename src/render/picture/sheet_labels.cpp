// What a sheet writes beside and in the cells of a small map.

#include <cmath>

#include "render/picture/font.hpp"
#include "render/picture/sheet.hpp"
#include "support/numbers.hpp"

namespace gridpath {

void Sheet::draw_labels(int floor) {
  constexpr float kSize = 11;
  const Geometry& geometry = map_.geometry();
  const Drawing::Box box = plan_.floor_box(floor);
  const int stride = plan_.side() >= 18 ? 1 : 5;
  const auto write = [&](int number, Drawing::Spot at, float lead) {
    const std::string text = std::to_string(number);
    at.x -= text_width(text, kSize) * lead;
    drawing_.shapes.emplace_back(Drawing::Text{at, kSize, kFaintInk, false, text});
  };
  for (int col = 0; col < geometry.cols; col += stride)
    write(col, {centre(geometry.cell(floor, 0, col)).x, static_cast<float>(top_ + box.y - 7)}, 0.5F);
  for (int row = 0; row < geometry.rows; row += stride)
    write(row, {static_cast<float>(left_ + box.x - 7), centre(geometry.cell(floor, row, 0)).y + 4}, 1);
}

void Sheet::add_overestimates(std::span<const Cell> cells) {
  // In the corner, where there is room to spare the middle.
  const float aside = cell_size() >= 14 ? cell_size() * 0.28F : 0;
  for (const Cell cell : cells) {
    const bool is_sampled =
        cell_size() >= 5 || (cell.row() % (4 * view().scale) == 0 && cell.col() % (4 * view().scale) == 0);
    if (!is_sampled && cells.size() > 3000) continue;
    pen_.badge(Symbol::kOverestimate, {centre(cell).x - aside, centre(cell).y + aside},
               std::clamp(cell_size() * 0.2F, 2.5F, 9.0F));
  }
}

void Sheet::add_scores(std::span<const ScoredCell> cells, std::span<const float> order) {
  const float side = cell_size() * (plan_.hex() == Hex::kNone ? 1 : 0.72F);
  const float size = std::round(std::min(14.0F, side * 0.22F));
  for (const ScoredCell& scored : cells) {
    const OpenNode& node = scored.node;
    const Drawing::Spot middle = centre(node.cell);
    const size_t block = view().index(node.cell);
    const Colour ink = block_colour(view().blocks[block], order[block]).green < 140 ? kPaper : kInk;
    const auto write = [&](double score, float right, float down, bool bold) {
      const std::string text = side >= 64 || score < 1 ? short_number(score) : fmt::format("{:.3g}", score);
      const float fitted = std::min(size, size * side * (bold ? 0.9F : 0.45F) / text_width(text, size, bold));
      const float left = middle.x + right * side * 0.46F - text_width(text, fitted, bold) * (right + 1) / 2;
      drawing_.shapes.emplace_back(Drawing::Text{{left, middle.y + down}, fitted, ink, bold, text});
    };
    write(node.g, -1, size - side * 0.48F, false);
    write(node.h, 1, size - side * 0.48F, false);
    write(node.f, 0, side * 0.43F, true);
    if (scored.parent == node.cell) continue;
    const Drawing::Spot far = centre(scored.parent);
    pen_.arrow(middle, {far.x - middle.x, far.y - middle.y}, side * 0.13F, 1.6F, ink);
  }
}

}  // namespace gridpath
