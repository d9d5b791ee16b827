#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct Panel {
  /// Its layer, or none if it is always there.
  std::string_view layer;
  /// Its part of the width when the scene is wide, and of the height when it is narrow.
  double across = 1;
  double stacked = 1;
  /// If not 0, a wide scene puts it beneath the panel before it, with this fraction of the height.
  double beneath = 0;
};

/// Divides `area` among the panels that are not hidden, and covers those that are veiled. Only a panel that is to be
/// drawn gets a rectangle.
std::vector<std::optional<Rect>> lay_out(Scene& scene, Rect area, const std::vector<Panel>& panels);

}  // namespace reglab
