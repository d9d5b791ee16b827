#pragma once

#include <span>
#include <vector>

namespace reglab {

/// A pen's places run from 0 to this, rightwards and upwards across a digit's picture.
inline constexpr double kPadSide = 100;

struct PenMove {
  double x;
  double y;
  /// Whether the pen draws on its way here. A first move that draws makes a dot.
  bool draws;
};

/// What the moves draw, as the pixels of a digit. Ink is full within 0.75 pixels of a line and fades to nothing at
/// 1.75, which is about as thick as MNIST's strokes. Links depend on this.
[[nodiscard]] std::vector<float> ink_of(std::span<const PenMove> moves);

/// A digit moved by whole pixels until its centre of mass is nearest to pixel (14, 14), as MNIST's digits were.
[[nodiscard]] std::vector<float> centered(std::span<const float> digit);

}  // namespace reglab
