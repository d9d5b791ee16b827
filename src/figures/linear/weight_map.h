#pragma once

// The plane of two weights as a map, on which every model is a point.

#include <functional>
#include <string>
#include <vector>

#include "core/study/weight_plane.h"
#include "draw/plot.h"

namespace reglab {

/// Further than any map reaches.
inline constexpr double kFar = 100;

inline Point point_of(WeightPair pair) { return {pair[0], pair[1]}; }
Points points_of(const std::vector<WeightPair>& trail);

/// A convex function of the two weights, such as an error or a penalty, and a place where it is least.
struct Bowl {
  std::function<double(WeightPair)> height;
  WeightPair bottom{};

  /// The closed line that is this far above the bottom.
  [[nodiscard]] Points contour(double level) const;
  /// Tints a plot by exp(−fade × the height above the bottom).
  void shade(Plot& plot, Color color, double fade) const;
};

/// The ground of a map: the error's tint and faint contours, and the line where w₁ is 0.
void draw_error(Plot& plot, const Bowl& error);
/// The contour through these weights, and all the weights that cost no more: a diamond under L1, a circle under L2.
/// At the solution the two touch, and anywhere else they overlap.
void draw_touch(Plot& plot, const Bowl& error, PenaltyKind kind, WeightPair weights);
/// A dot; or a ring, if either weight is exactly 0.
SymbolStyle solution_style(Color color, WeightPair weights);
/// The weights under the pointer, and their training error.
void show_error_under_pointer(Scene& scene, const Plot& plot, const Bowl& error);

/// As `weight_text`, but an exact zero says so.
std::string exact_weight_text(double weight, int decimals = 3);

}  // namespace reglab
