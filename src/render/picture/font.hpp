#pragma once

#include <functional>
#include <string_view>

#include "render/picture/drawing.hpp"

namespace gridpath {

/// Calls `cover(x, y, amount)` for each pixel that the text covers, by an amount up to 255. Each character comes from
/// the best installed font that has it. Where there is no font at all, nothing is covered.
void letter(const Drawing::Text& text, const std::function<void(int, int, uint8_t)>& cover);

/// How wide `letter` draws it; without a font, about how wide a sans-serif one would.
float text_width(std::string_view text, float size, bool bold = false);

/// Whether the system has a font to letter with.
bool has_font();

}  // namespace gridpath
