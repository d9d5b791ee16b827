#pragma once

// Finds room for the labels of lines and points, so that none covers another.

#include <string>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct Label {
  std::string text;
  TextStyle style;
  /// Pixels that it may stand beside, best first.
  Points anchors;
};

/// Puts each label within `area`, where it covers no text and the fewest of the marks added since `first_mark`.
void place_labels(Scene& scene, const Rect& area, std::size_t first_mark, std::vector<Label> labels);

/// Stacks labels in `gutter`, each as near as it can be to the height of its first anchor, with a leader line to it.
/// Those that do not fit are left out, last first.
void stack_labels(Scene& scene, const Rect& gutter, std::vector<Label> labels);

}  // namespace reglab
