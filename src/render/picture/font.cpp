#include "render/picture/font.hpp"

#include <array>
#include <cmath>
#include <optional>

namespace gridpath {
namespace {

// The glyphs from space to tilde. A point is two base-36 digits, x then y: capitals run from y = 0 down to the
// baseline at e, small letters from 4, and descenders to i. A space lifts the pen, and ~ marks a curve's control point.
constexpr std::array<std::string_view, 95> kGlyphs{"",
                                                   "0009 0d0e",
                                                   "0003 3033",
                                                   "301e 806e 0595 0a8a",
                                                   "83~7141~0104~0647~888a~8d4d~1d0b 404f",
                                                   "901e 20~0003~0525~4543~4020 89~696c~6e8e~aeac~a989",
                                                   "ae35~1240~7264~5627~080b~0e4e~8e98",
                                                   "0003",
                                                   "30~0308~0d3g",
                                                   "00~3338~3d0g",
                                                   "3036 0165 6105",
                                                   "0888 444c",
                                                   "1d~1f0g",
                                                   "0959",
                                                   "0d0e",
                                                   "600f",
                                                   "40~0007~0e4e~8e87~8040",
                                                   "0340 404e",
                                                   "03~1040~8084~8659~2c0e8e",
                                                   "02~1040~7073~7737~878a~8e4e~1e0c",
                                                   "6e600a9a",
                                                   "701006~2545~8589~8e4e~1e0c",
                                                   "71~6040~0008~0e4e~8e8a~8545~1509",
                                                   "00803e",
                                                   "40~1013~1646~7673~7040 46~060a~0e4e~8e8a~8646",
                                                   "1d~2e4e~8e86~8040~0004~0949~7985",
                                                   "0506 0d0e",
                                                   "1516 1d~1f0g",
                                                   "83088d",
                                                   "0686 0a8a",
                                                   "03880d",
                                                   "02~1040~7073~7556~3739 3d3e",
                                                   "85~7464~3438~3b5b~8b85~8bab~cbc7~c161~0108~0f6f~8f9e",
                                                   "0e50ae 2a8a",
                                                   "0e0040~8083~8747 0747~979a~9e5e0e",
                                                   "a2~8060~0007~0e6e~9eac",
                                                   "000e4e~aea7~a04000",
                                                   "80000e8e 0777",
                                                   "80000e 0777",
                                                   "a2~8060~0007~0e6e~aea868",
                                                   "000e 909e 0797",
                                                   "000e",
                                                   "606a~6e3e~0e0b",
                                                   "000e 8008 369e",
                                                   "000e8e",
                                                   "0e006dc0ce",
                                                   "0e009e90",
                                                   "50~0007~0e5e~aea7~a050",
                                                   "0e0050~9094~985808",
                                                   "50~0007~0e5e~aea7~a050 6bag",
                                                   "0e0050~9094~985808 589e",
                                                   "82~7040~0003~0647~888b~8e4e~1e0c",
                                                   "00a0 505e",
                                                   "0009~0e5e~aea9a0",
                                                   "005ea0",
                                                   "003e70bee0",
                                                   "009e 900e",
                                                   "0058a0 585e",
                                                   "00900e9e",
                                                   "30000g3g",
                                                   "006f",
                                                   "00303g0g",
                                                   "053065",
                                                   "0g8g",
                                                   "0022",
                                                   "15~2444~74777e 7848~080b~0e3e~6e7b",
                                                   "000e 07~1444~8489~8e4e~1e0b",
                                                   "76~6444~0409~0e4e~6e7c",
                                                   "808e 87~7444~0409~0e4e~7e8b",
                                                   "0989~8444~0409~0e4e~7e8c",
                                                   "50~20232e 0555",
                                                   "848e~8i4i~2i1h 87~7444~0409~0d4d~7d8a",
                                                   "000e 08~1444~74777e",
                                                   "040e 0001",
                                                   "242f~2i0i 2021",
                                                   "000e 640a 387e",
                                                   "000e",
                                                   "040e 07~1434~64676e 67~7494~c4c7ce",
                                                   "040e 08~1444~74777e",
                                                   "44~0409~0e4e~8e89~8444",
                                                   "040i 07~1444~8489~8e4e~1e0b",
                                                   "848i 87~7444~0409~0e4e~7e8b",
                                                   "040e 09~1454",
                                                   "66~5434~0406~0839~7a7c~7e3e~1e0c",
                                                   "212b~2e5e 0454",
                                                   "040b~0e3e~6e7a 747e",
                                                   "044e84",
                                                   "043e659ec4",
                                                   "047e 740e",
                                                   "044e 843g~2i0i",
                                                   "04740e7e",
                                                   "40~202326~2808~282a2d~2g4g",
                                                   "000h",
                                                   "00~202326~2848~282a2d~2g0g",
                                                   "09~2648~6a87"};
constexpr std::string_view kUnknownGlyph = "04747e0e04";
constexpr float kUnitsToTheSize = 20;
constexpr float kBaseline = 14;

float coordinate(char digit) { return static_cast<float>(digit <= '9' ? digit - '0' : digit - 'a' + 10); }

/// Nothing for a byte that only continues a character.
std::optional<std::string_view> glyph_of(char byte) {
  if ((byte & 0xC0) == 0x80) return std::nullopt;
  return byte >= ' ' && byte <= '~' ? kGlyphs[byte - ' '] : kUnknownGlyph;
}

std::vector<std::vector<Drawing::Spot>> outline(std::string_view glyph) {
  constexpr int kPiecesOfACurve = 6;
  std::vector<std::vector<Drawing::Spot>> strokes(1);
  const auto take = [&] {
    const Drawing::Spot spot{coordinate(glyph[0]), coordinate(glyph[1])};
    glyph.remove_prefix(2);
    return spot;
  };
  while (!glyph.empty()) {
    const char kind = glyph[0];
    if (kind != ' ' && kind != '~') {
      strokes.back().push_back(take());
      continue;
    }
    glyph.remove_prefix(1);
    if (kind == ' ') {
      strokes.emplace_back();
      continue;
    }
    const Drawing::Spot from = strokes.back().back();
    const Drawing::Spot control = take();
    const Drawing::Spot to = take();
    for (int piece = 1; piece <= kPiecesOfACurve; ++piece) {
      const float done = static_cast<float>(piece) / kPiecesOfACurve;
      const auto along = [&](float one, float middle, float other) {
        return std::lerp(std::lerp(one, middle, done), std::lerp(middle, other, done), done);
      };
      strokes.back().push_back({along(from.x, control.x, to.x), along(from.y, control.y, to.y)});
    }
  }
  return strokes;
}

float advance(const std::vector<std::vector<Drawing::Spot>>& strokes) {
  float right = strokes.front().empty() ? 2 : 0;
  for (const auto& stroke : strokes) {
    for (const Drawing::Spot& spot : stroke) right = std::max(right, spot.x);
  }
  return right + 4;
}

}  // namespace

std::vector<Drawing::Stroke> letter(const Drawing::Text& text) {
  const float unit = text.size / kUnitsToTheSize;
  std::vector<Drawing::Stroke> strokes;
  float left = text.at.x + unit;
  for (const char byte : text.text) {
    const auto glyph = glyph_of(byte);
    if (!glyph) continue;
    const auto lines = outline(*glyph);
    for (std::vector<Drawing::Spot> spots : lines) {
      for (Drawing::Spot& spot : spots) spot = {left + spot.x * unit, text.at.y + (spot.y - kBaseline - 0.5F) * unit};
      strokes.push_back({std::move(spots), unit * (text.bold ? 2.4F : 1.6F), text.colour});
    }
    left += advance(lines) * unit;
  }
  return strokes;
}

float text_width(std::string_view text, float size) {
  float units = 0;
  for (const char byte : text) {
    if (const auto glyph = glyph_of(byte)) units += advance(outline(*glyph));
  }
  return units * size / kUnitsToTheSize;
}

}  // namespace gridpath
