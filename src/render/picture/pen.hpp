#pragma once

#include "render/picture/drawing.hpp"
#include "render/scene.hpp"

namespace gridpath {

/// Draws the symbols that both a map and its legend have.
class Pen {
 public:
  explicit Pen(Drawing& drawing) : shapes_(drawing.shapes) {}

  /// An agent's has its colour.
  void badge(Symbol symbol, Drawing::Spot at, float radius, std::optional<size_t> agent = {});
  /// With a dark edge, so that it stands out on any ground.
  void line(const std::vector<Drawing::Spot>& spots, float width, Colour colour);
  void arrow(Drawing::Spot middle, Point step, float size, float width, Colour colour);
  /// Below and to the right of a marker.
  void number(Drawing::Spot at, size_t number, float radius);
  /// From its middle, the `step` leads across it. `length` is that of the cell's side.
  void thin_wall(Drawing::Spot middle, Point step, float length, bool is_one_sided);
  /// Its outline, and its number if there is room.
  void tile(Drawing::Spot first, Drawing::Spot last, size_t number);
  void link_end(Drawing::Spot at, const std::string& label, LinkEnd::Kind kind, float radius);

 private:
  std::vector<Drawing::Shape>& shapes_;
};

}  // namespace gridpath
