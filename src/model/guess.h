#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "draw/geometry.h"

namespace reglab {

/// A value that a reader places, or a curve that they sketch.
struct Guess {
  /// Of a parameter, a readout or a curve's layer. Empty if the question asks for none of them.
  std::string key;
  std::string label;
  bool sketch = false;
  /// The value is a fraction, shown and typed as a percentage.
  bool percent = false;
  /// Whether it is placed on a logarithmic scale, where a guess is close if its order is.
  bool logarithmic = false;
  /// Whether the reader may still change it.
  bool open = false;

  double value = NAN;
  /// In the plot's units, from left to right.
  Points points;
  /// The x at which the sliders set a sketch's height, once the reader has used them.
  double cursor = NAN;

  /// Whether there is enough of it to reveal the answer.
  [[nodiscard]] bool made() const { return sketch ? points.size() > 1 : !std::isnan(value); }
  /// A value such as this one, as a reader sees it.
  [[nodiscard]] std::string text(double number) const;
  /// As in a link: "0.3", or "1,0.5;2,0.25". `read` throws Error.
  [[nodiscard]] std::string write() const;
  void read(std::string_view written);
};

/// Any number that a guess may hold.
inline constexpr Range kGuessable{-1e15, 1e15};

}  // namespace reglab
