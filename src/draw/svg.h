#pragma once

#include <string>

#include "draw/scene.h"

namespace reglab {

struct SvgOptions {
  Theme theme = Theme::light();
  std::string title;
  std::string description;
  /// Carry the font inside, so that the file looks right anywhere. Leave it out of an SVG that is part of our page.
  bool embed_font = true;
};

/// Plain shapes with presentation attributes, which slide programs and a strict content security policy accept.
std::string to_svg(const Scene& scene, const SvgOptions& options);

}  // namespace reglab
