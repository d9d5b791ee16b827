#pragma once

#include <imgui.h>

#include <vector>

#include "draw/scene.h"

struct ImFontLoader;

namespace reglab {

/// The glyphs of every figure on the page, rasterised when first used, at the size in use.
class Fonts {
 public:
  /// The size at which glyphs are laid out. Their real size is set through the density.
  static constexpr float kNominalSize = 100;

  /// `fallback` supplies characters that our font lacks.
  explicit Fonts(const ImFontLoader* fallback);

  [[nodiscard]] ImFontAtlas& atlas() { return atlas_; }
  [[nodiscard]] ImFont& font(Weight weight) { return *atlas_.Fonts[static_cast<int>(weight)]; }
  /// Call before each ImGui::NewFrame, whichever context that is for.
  void new_frame();

 private:
  ImFontAtlas atlas_;
  int frames_ = 0;
};

/// A draw command whose texture is kFirstField + i shows the i-th field that `paint` returned.
inline constexpr ImTextureID kFirstField = ImTextureID{1} << 32;

ImVec4 rgba(Color color, const Theme& theme);

/// Adds a scene to a draw list, in device pixels, `ratio` to each CSS pixel.
std::vector<const Field*> paint(ImDrawList& list, const Scene& scene, const Theme& theme, double ratio, Fonts& fonts);

}  // namespace reglab
