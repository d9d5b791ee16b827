#pragma once

// Fits to sine_data.h on the first p of many random waves, sqrt(2 / p) cos(frequency * x + phase). That factor keeps a
// row about as long for every p, so one lambda means the same for all (Rahimi and Recht, 2007).

#include "core/base/job.h"
#include "core/data/sine_data.h"

namespace reglab {

struct WaveFit {
  /// The features of the training points.
  RowMatrix columns;
  LinearModel model;
  /// At each test point.
  Vector predictions;
  double training_error = 0;
  double test_error = 0;
};

struct RandomFeatures {
  static constexpr int kMost = 400;

  /// Frequencies are normal. Their spread is in proportion to the count of points, so that the first few waves are
  /// slow beside the gaps between points, and it grows with each wave, so that many can reach any y. Links depend on
  /// every value drawn.
  static Job<RandomFeatures> start(SineOptions options);

  /// L2 on the columns as they are. Of the many exact fits at lambda = 0, it gives the one with the shortest weights.
  [[nodiscard]] WaveFit fit(int features, double lambda) const;

  SineSample training;
  SineSample test;
  /// The cosine of each wave at each training point, and then at each test point.
  RowMatrix waves;
};

}  // namespace reglab
