#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "draw/geometry.h"

namespace reglab {

enum class Scale {
  kLinear,
  kLog,
  /// Logarithmic over the range, with a true 0 a short way before it.
  kLogWithZero,
};

struct Tick {
  double value;
  std::string text;
};

struct Axis {
  std::string title;
  Range range;
  Scale scale = Scale::kLinear;
  /// The least distance between ticks, in the axis's units: 1 for a count.
  double least_step = 0;
  /// Ticks read as percentages.
  bool percent = false;
  /// No ticks and no grid.
  bool bare = false;
  /// The parameters and readouts that this axis measures, so that a guess of one can be placed on the plot. Their keys
  /// have spaces between them.
  std::string_view measures;

  /// 0 at the axis's start and 1 at its end; beyond them for a value out of range.
  [[nodiscard]] double fraction(double value) const;
  [[nodiscard]] double value(double fraction) const;
  /// Round values, no more than `most` of them.
  [[nodiscard]] std::vector<Tick> ticks(int most) const;
  /// `count` values, evenly spaced as the axis draws them.
  [[nodiscard]] std::vector<double> samples(int count) const;
};

/// The least range with round ends that holds these values. It changes seldom, so an axis made from it holds still.
Range round_range(double low, double high);

/// Maps a plot's units to pixels and back.
struct Frame {
  Rect area;
  Axis x;
  Axis y;

  [[nodiscard]] Point pixel(Point value) const {
    return {area.x + x.fraction(value.x) * area.width, area.bottom() - y.fraction(value.y) * area.height};
  }
  /// The nearest value within the axes.
  [[nodiscard]] Point value(Point pixel) const;
};

}  // namespace reglab
