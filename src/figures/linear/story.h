#pragma once

#include "core/study/table_points.h"
#include "model/state.h"

namespace reglab {

/// What the points of a polynomial's plot are said to be. The fit itself always sees x as a place from 0 to 1.
struct Story {
  /// A pattern that may take the degree.
  const char* title = "A polynomial of degree {}";
  Axis x;
  Axis y;
  const char* training = "training";
  const char* test = "test";
  const char* truth = "truth";
  /// What the places 0 and 1 are, in the units of the x axis.
  Range inputs{0, 1};
  /// About how far y strays from its mean.
  double unit = 1;
  /// Whether the fit is the surface of water, which is tinted.
  bool water = false;

  [[nodiscard]] double place(double value) const { return (value - inputs.low) / inputs.span(); }
  [[nodiscard]] Points in_units(Points places) const;
};

/// `story`, and what it tells of the sine wave's points.
Parameter story_parameter();
Story story_of(const State& state);
/// A table's points are what its columns say that they are.
Story story_of(const TablePoints& table);

}  // namespace reglab
