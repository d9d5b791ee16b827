#pragma once

// Two classes of points in the plane, and polynomials in their two coordinates that tell them apart.

#include <cstdint>
#include <span>

#include "core/data/toy_data.h"
#include "core/linear/model.h"

namespace reglab {

inline constexpr int kMostPlaneDegree = 6;

enum class PlaneShape : std::uint8_t {
  /// One class on each side of a slanting line, with a narrow gap between them.
  kSides,
  /// As in `Shape`.
  kMoons,
  kCircles,
};

struct PlaneOptions {
  PlaneShape shape = PlaneShape::kSides;
  int count = 20;
  /// The standard deviation added to each coordinate.
  double noise = 0;
  std::uint32_t seed = 0;
  Sample sample = Sample::kTraining;
};

/// The x1, x2 and class of each point in turn. Point i belongs to class i % 2. Links depend on every value.
std::vector<double> plane_sample(const PlaneOptions& options);

struct PlaneFeatures {
  /// For each total power from 1 to the degree, the products x1^a x2^b with b rising: x1, x2, x1^2, x1 x2, x2^2, ...
  RowMatrix x;
  /// The classes.
  Vector y;
};

/// `points` are as `plane_sample` gives them, and `degree` is from 1 to kMostPlaneDegree.
PlaneFeatures plane_features(std::span<const double> points, int degree);
/// What a model of those features predicts at one place.
double predict_in_plane(const LinearModel& model, double x1, double x2);

}  // namespace reglab
