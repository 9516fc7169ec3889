#pragma once

#include <string>
#include <string_view>

namespace gridpath {

/// Text that stays text in HTML and SVG, in an element or an attribute.
std::string markup_text(std::string_view text);

std::string base64(std::string_view bytes);

}  // namespace gridpath
