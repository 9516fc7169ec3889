#include "render/markup.hpp"

#include <cstdint>

#include "support/text.hpp"

namespace gridpath {

std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char character : printable(text)) {
    switch (character) {
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '&': safe += "&amp;"; break;
      case '"': safe += "&quot;"; break;
      case '\'': safe += "&#39;"; break;
      default: safe += character;
    }
  }
  return safe;
}

std::string base64(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    uint32_t bits = 0;
    for (size_t at = 0; at < group.size(); ++at) bits |= static_cast<uint8_t>(group[at]) << (16 - 8 * at);
    for (size_t at = 0; at < 4; ++at) text += at <= group.size() ? kBase64Digits[bits >> (18 - 6 * at) & 63] : '=';
  }
  return text;
}

}  // namespace gridpath
