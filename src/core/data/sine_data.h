#pragma once

// y = sin 2πx plus normal noise, for x from 0 to 1, and the polynomials that are fitted to it. Those are polynomials in
// 2x − 1, whose powers are far less alike than the powers of x. Links depend on every value drawn.

#include <cstdint>

#include "core/base/random.h"
#include "core/linear/model.h"

namespace reglab {

struct SineSample {
  Vector x;
  Vector y;
};

struct SineOptions {
  /// At least 2.
  int count = 15;
  /// The noise's standard deviation.
  double noise = 0.3;
  std::uint32_t seed = 0;
  /// Which of the seed's independent samples to draw.
  int repeat = 0;
  /// Whether x is uniformly random, rather than evenly spaced from 0 to 1.
  bool scattered = false;
};

/// sin 2πx.
double sine_truth(double x);
SineSample sine_sample(const SineOptions& options);
/// One point in the middle of each equal stretch of x. It ignores `scattered`.
SineSample sine_midpoint_sample(const SineOptions& options, Stream stream);
/// 200 such points, with noise of their own.
SineSample sine_test_sample(std::uint32_t seed, double noise);

/// Powers 1 to `degree` of 2x − 1.
RowMatrix sine_features(const Vector& x, int degree);
/// These two take a model of `sine_features`.
double sine_prediction(const LinearModel& model, double x);
double sine_error(const LinearModel& model, const SineSample& sample);

}  // namespace reglab
