#pragma once

#include <string>
#include <variant>
#include <vector>

#include "render/palette.hpp"

namespace gridpath {

/// A picture as a list of shapes, back to front, in pixels. It is laid out once, and written as SVG or as PNG.
struct Drawing {
  struct Spot {
    float x, y;
  };

  struct Box {
    int x, y, width, height;
    Colour colour;
  };

  /// Squares of colour, row by row.
  struct Mosaic {
    int x, y, rows, cols;
    int side;
    /// Pixels left blank between the squares.
    int gap;
    std::vector<Colour> colours;
  };

  /// With round ends and joints.
  struct Stroke {
    std::vector<Spot> spots;
    float width;
    Colour colour;
  };

  struct Marker {
    enum Shape : uint8_t { kDisc, kDiamond };
    Shape shape;
    Spot centre;
    float radius;
    Colour colour;
  };

  struct Text {
    /// The left end of the baseline.
    Spot at;
    float size;
    Colour colour;
    bool bold;
    std::string text;
  };

  using Shape = std::variant<Box, Mosaic, Stroke, Marker, Text>;

  int width = 0;
  int height = 0;
  std::string description;
  std::vector<Shape> shapes;
};

std::string to_svg(const Drawing& drawing);
std::string to_png(const Drawing& drawing);

}  // namespace gridpath
