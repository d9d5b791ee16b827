#pragma once

#include <vector>

#include "draw/plot.h"

namespace reglab {

/// Decision regions are computed at the centres of a square grid about the origin, row by row from the top.
struct Regions {
  static constexpr int kSide = 60;
  static constexpr double kCell = 0.1;

  /// The x and y of each centre in turn.
  static const std::vector<float>& centres();

  /// The boundary runs where these cross 0. Both lists may be empty.
  std::vector<float> margins;
  /// As in a Field.
  std::vector<float> shades;
  Color negative;
  Color positive;
};

/// Shows as much of the grid as `area` has room for, with equal units. Add the points, then call `finish`.
Plot plot_regions(Scene& scene, Rect area, const Regions& regions, const std::vector<KeyEntry>& key);

}  // namespace reglab
