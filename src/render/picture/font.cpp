// Fontconfig finds the fonts, FriBidi orders and joins right-to-left text, and FreeType draws the glyphs.

#include "render/picture/font.hpp"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <ft2build.h>
#include <utf8.h>

#include <cmath>
#include <map>
#include <memory>
#include <mutex>
#include FT_FREETYPE_H

namespace gridpath {
namespace {

/// A font's size is that of its whole em, of which our layout counts a little more.
constexpr float kEmsToTheSize = 0.94F;

template <class T, auto kFree>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(kFree), kFree>>;

/// The system's sans-serif fonts of one weight, best first.
class Fonts {
 public:
  Fonts(FcConfig* config, bool bold) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    const char* name =
        bold ? "Liberation Sans,sans-serif:bold:scalable=true" : "Liberation Sans,sans-serif:scalable=true";
    const Owned<FcPattern, FcPatternDestroy> wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)));
    FcConfigSubstitute(config, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    sorted_.reset(FcFontSort(config, wanted.get(), FcTrue, nullptr, &result));
  }

  /// The drawn glyph, from the first font that has the character, or else the first font's box. Null without a font.
  FT_GlyphSlot glyph(char32_t character, float size) {
    for (const bool must_have_it : {true, false}) {
      for (int at = 0; sorted_ && at < sorted_->nfont; ++at) {
        FcCharSet* known = nullptr;
        FcPatternGetCharSet(sorted_->fonts[at], FC_CHARSET, 0, &known);
        if (must_have_it && FcCharSetHasChar(known, character) == FcFalse) continue;
        FT_Face face = opened(at);
        if (face != nullptr && FT_Set_Char_Size(face, 0, std::lround(size * kEmsToTheSize * 64), 0, 0) == 0 &&
            FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) == 0) {
          return face->glyph;
        }
      }
    }
    return nullptr;
  }

 private:
  /// The library owns its faces.
  FT_Face opened(int at) {
    const auto [face, is_new] = faces_.emplace(at, nullptr);
    FcChar8* file = nullptr;
    int index = 0;
    if (is_new && FcPatternGetString(sorted_->fonts[at], FC_FILE, 0, &file) == FcResultMatch) {
      FcPatternGetInteger(sorted_->fonts[at], FC_INDEX, 0, &index);
      FT_New_Face(library_.get(), reinterpret_cast<const char*>(file), index, &face->second);
    }
    return face->second;
  }

  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FcFontSet, FcFontSetDestroy> sorted_;
  std::map<int, FT_Face> faces_;
};

std::vector<FriBidiChar> from_left_to_right(std::string_view text) {
  std::vector<FriBidiChar> logical;
  utf8::utf8to32(text.begin(), text.end(), std::back_inserter(logical));
  std::vector<FriBidiChar> visual(logical.size());
  FriBidiParType direction = FRIBIDI_PAR_LTR;
  const auto size = static_cast<FriBidiStrIndex>(logical.size());
  if (size > 0 && fribidi_log2vis(logical.data(), size, &direction, visual.data(), nullptr, nullptr, nullptr) == 0)
    throw std::bad_alloc();
  std::erase(visual, FRIBIDI_CHAR_FILL);
  return visual;
}

/// Calls `visit(glyph, x)` for each character, and returns the width of them all.
template <class Visit>
float set_type(std::string_view text, float size, bool bold, Visit visit) {
  static std::mutex mutex;
  // Our own, so that it can be freed without touching that of a program which uses Fontconfig too.
  static const Owned<FcConfig, FcConfigDestroy> kConfig(FcInitLoadConfigAndFonts());
  static std::array<Fonts, 2> weights{Fonts(kConfig.get(), false), Fonts(kConfig.get(), true)};
  const std::lock_guard lock(mutex);
  float x = 0;
  for (const char32_t character : from_left_to_right(text)) {
    const FT_GlyphSlotRec* glyph = weights[bold ? 1 : 0].glyph(character, size);
    if (glyph != nullptr) visit(*glyph, x);
    x += glyph != nullptr ? static_cast<float>(glyph->advance.x) / 64 : size / 2;
  }
  return x;
}

}  // namespace

void letter(const Drawing::Text& text, const std::function<void(int, int, uint8_t)>& cover) {
  set_type(text.text, text.size, text.bold, [&](const FT_GlyphSlotRec& glyph, float x) {
    const FT_Bitmap& bitmap = glyph.bitmap;
    const int left = static_cast<int>(std::lround(text.at.x + x)) + glyph.bitmap_left;
    const int top = static_cast<int>(std::lround(text.at.y)) - glyph.bitmap_top;
    for (int row = 0; row < static_cast<int>(bitmap.rows); ++row) {
      for (int col = 0; col < static_cast<int>(bitmap.width); ++col)
        cover(left + col, top + row, bitmap.buffer[row * bitmap.pitch + col]);
    }
  });
}

float text_width(std::string_view text, float size, bool bold) {
  return set_type(text, size, bold, [](const FT_GlyphSlotRec& /*glyph*/, float /*x*/) {});
}

bool has_font() {
  bool drawn = false;
  set_type("a", 16, false, [&](const FT_GlyphSlotRec& /*glyph*/, float /*x*/) { drawn = true; });
  return drawn;
}

}  // namespace gridpath
