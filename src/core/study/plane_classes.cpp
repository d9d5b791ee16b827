#include "core/study/plane_classes.h"

#include "core/base/random.h"
#include "core/linear/kernels.h"

namespace reglab {
namespace {

constexpr int kMostFeatures = kMostPlaneDegree * (kMostPlaneDegree + 3) / 2;

/// Writes `count` features. Each power's are the last one's times x1, and then its last times x2.
void write_features(double x1, double x2, Index count, double* to) {
  to[0] = x1;
  to[1] = x2;
  for (Index start = 2, power = 2; start < count; start += ++power) {
    for (Index k = 0; k < power; ++k) to[start + k] = to[start - power + k] * x1;
    to[start + power] = to[start - 1] * x2;
  }
}

}  // namespace

std::vector<double> plane_sample(const PlaneOptions& options) {
  std::vector<double> points(3 * options.count);
  const Examples curves = toy_data({.shape = options.shape == PlaneShape::kCircles ? Shape::kCircles : Shape::kMoons,
                                    .count = options.count,
                                    .noise = options.noise,
                                    .seed = options.seed,
                                    .sample = options.sample});
  Random random(options.seed, Stream::kData, static_cast<std::uint64_t>(options.sample));
  for (int i = 0; i < options.count; ++i) {
    double* const point = &points[3 * i];
    point[2] = true_class(i);
    if (options.shape != PlaneShape::kSides) {
      std::copy_n(&curves.inputs[2 * i], 2, point);
      continue;
    }
    const double along = random.uniform(-1.2, 1.2);
    const double across = (2 * point[2] - 1) * random.uniform(0.08, 1.1);
    point[0] = 0.8 * across - 0.6 * along + options.noise * random.normal();
    point[1] = 0.6 * across + 0.8 * along + options.noise * random.normal();
  }
  return points;
}

PlaneFeatures plane_features(std::span<const double> points, int degree) {
  const Index rows = std::ssize(points) / 3;
  PlaneFeatures features{linear::zeros(rows, degree * (degree + 3) / 2), linear::zeros(rows)};
  for (Index row = 0; row < rows; ++row) {
    write_features(points[3 * row], points[3 * row + 1], features.x.cols(), &features.x(row, 0));
    features.y[row] = points[3 * row + 2];
  }
  return features;
}

double predict_in_plane(const LinearModel& model, double x1, double x2) {
  double features[kMostFeatures];
  write_features(x1, x2, model.weights.size(), features);
  return model.predict(std::span(features, model.weights.size()));
}

}  // namespace reglab
