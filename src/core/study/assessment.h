#pragma once

#include <cmath>

#include "core/study/split.h"

namespace reglab {

/// A model and its mean squared errors, or for classes its mean log-losses.
struct Assessment {
  LinearModel model;
  double training_error = 0;
  /// NaN if no rows are held out.
  double test_error = NAN;
  /// For classes, the shares of the rows that it puts in the wrong one. Otherwise NaN.
  double training_error_rate = NAN;
  double test_error_rate = NAN;
};

/// Of any model of the split's features.
Job<Assessment> start_assessment(SharedSplit split, LinearModel model);
/// Of the fit under this penalty.
Job<Assessment> start_assessed_fit(SharedSplit split, Penalty penalty);

}  // namespace reglab
