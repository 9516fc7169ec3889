#pragma once

#include <string_view>
#include <vector>

#include "render/picture/drawing.hpp"

namespace gridpath {

/// Text as pen strokes, so that a PNG needs no font on the machine. Characters past ASCII are drawn as boxes.
std::vector<Drawing::Stroke> letter(const Drawing::Text& text);

/// How wide `letter` draws it, which is also about as wide as a sans-serif font does.
float text_width(std::string_view text, float size);

}  // namespace gridpath
