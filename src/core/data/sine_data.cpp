#include "core/data/sine_data.h"

#include <cmath>
#include <numbers>

namespace reglab {
namespace {

constexpr int kTestCount = 200;

double centered(double x) { return 2 * x - 1; }

}  // namespace

double sine_truth(double x) { return std::sin(2 * std::numbers::pi * x); }

SineSample sine_sample(const SineOptions& options) {
  Random random(options.seed, Stream::kData, options.repeat);
  SineSample sample{Vector(options.count), Vector(options.count)};
  for (int row = 0; row < options.count; ++row) {
    sample.x[row] = options.scattered ? random.uniform() : row / (options.count - 1.0);
    sample.y[row] = sine_truth(sample.x[row]) + options.noise * random.normal();
  }
  return sample;
}

SineSample sine_midpoint_sample(const SineOptions& options, Stream stream) {
  Random random(options.seed, stream, options.repeat);
  SineSample sample{Vector(options.count), Vector(options.count)};
  for (int row = 0; row < options.count; ++row) {
    sample.x[row] = (row + 0.5) / options.count;
    sample.y[row] = sine_truth(sample.x[row]) + options.noise * random.normal();
  }
  return sample;
}

SineSample sine_test_sample(std::uint32_t seed, double noise) {
  return sine_midpoint_sample({.count = kTestCount, .noise = noise, .seed = seed}, Stream::kTestData);
}

RowMatrix sine_features(const Vector& x, int degree) {
  Vector inputs = x;
  for (double& input : inputs) input = centered(input);
  return polynomial_features(inputs, degree);
}

double sine_prediction(const LinearModel& model, double x) { return model.predict_polynomial(centered(x)); }

double sine_error(const LinearModel& model, const SineSample& sample) {
  double sum = 0;
  for (Index row = 0; row < sample.x.size(); ++row) {
    const double miss = sample.y[row] - sine_prediction(model, sample.x[row]);
    sum += miss * miss;
  }
  return sum / static_cast<double>(sample.x.size());
}

}  // namespace reglab
