#pragma once

// Least-squares polynomials on a `sine_midpoint_sample`, as its count grows. Points at both ends of x would count for
// more in training than they do in a test, and put a line's training error above its test error.

#include "core/study/sine_ridge.h"

namespace reglab {

/// Means over every possible sample: exact, rather than estimated.
struct ExpectedErrors {
  double training = 0;
  Decomposition test;
};

/// `degree` must be below `count`. `noise` is a standard deviation.
ExpectedErrors expected_errors(int count, int degree, double noise);

/// A polynomial's mean squared error on endless new points, with x anywhere from 0 to 1.
double error_on_new_points(const LinearModel& model, double noise);

}  // namespace reglab
