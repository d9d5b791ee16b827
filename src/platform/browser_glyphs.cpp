#include "platform/browser_glyphs.h"

#include <emscripten/em_js.h>
#include <imgui_internal.h>

#include <cmath>
#include <vector>

#include "draw/font.h"

// web/figure/graphics.ts supplies Module.drawGlyph.
EM_JS(void, draw_glyph, (int character, double em, int width, int height, int baseline, unsigned char* coverage),
      { Module["drawGlyph"](character, em, width, height, baseline, coverage); })

namespace reglab {
namespace {

bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar character,
                ImFontGlyph* glyph, float* only_advance) {
  // ImGui asks for a tab at every size, and the browser would load a font to draw it.
  if (character == '\t') return false;
  const float density = baked->RasterizerDensity;
  const double em = baked->Size * density / font_extent();
  const auto width = static_cast<int>(std::ceil(advance(character, {em})));
  if (only_advance) {
    *only_advance = width / density;
    return true;
  }
  const auto height = static_cast<int>(std::ceil(1.4 * em));
  const auto baseline = static_cast<int>(std::ceil(1.05 * em));
  glyph->PackId = ImFontAtlasPackAddRect(atlas, width, height);
  if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
  glyph->Codepoint = character;
  glyph->Visible = true;
  glyph->AdvanceX = glyph->X1 = width / density;
  glyph->Y0 = std::round(baked->Ascent) - baseline / density;
  glyph->Y1 = glyph->Y0 + height / density;
  std::vector<unsigned char> coverage(width * height);
  draw_glyph(static_cast<int>(character), em, width, height, baseline, coverage.data());
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                     coverage.data(), ImTextureFormat_Alpha8, width);
  return true;
}

}  // namespace

const ImFontLoader* browser_glyphs() {
  static ImFontLoader loader;
  loader.Name = "browser";
  loader.FontBakedLoadGlyph = load_glyph;
  return &loader;
}

}  // namespace reglab
