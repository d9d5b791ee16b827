#pragma once

#include <optional>
#include <string>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct Bar {
  std::string label;
  double value;
  Color color;
  /// Outlined behind the bar, with a key beside the title: the weight with no penalty.
  std::optional<double> reference;
  /// Written in place of the value, for a bar that is drawn in other units.
  std::string text;
  /// What the hover card calls it, if not `label`.
  std::string name;
  /// Unless this readout is on show, the bar is an empty track.
  std::string_view readout;
};

/// In a tight row, a label may take this share of the width.
inline constexpr double kBarLabelShare = 0.35;

struct BarOptions {
  std::string title;
  /// Holds 0. A longer bar is cut at the edge.
  Range range;
  int decimals = 3;
};

/// One labelled bar for each weight, with its value. An exact zero is a ring that reads "exactly 0". A row of 40
/// pixels or more has its words above the bar; a tighter one, down to 16, has them at its sides.
void weight_bars(Scene& scene, Rect area, const std::vector<Bar>& bars, const BarOptions& options);

}  // namespace reglab
