#pragma once

// How a class answered: how many students gave each value, and how many of those passed.

#include <optional>
#include <string>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct Tally {
  struct Answer {
    double value;
    bool passed;
  };

  std::string title;
  /// For a choice: what each value from 0 stands for.
  std::vector<std::string> names;
  /// Marked by a line.
  std::optional<double> goal;
  std::vector<Answer> answers;
};

/// One chart for each, up to three abreast.
Scene draw_tallies(double width, const std::vector<Tally>& tallies);

}  // namespace reglab
