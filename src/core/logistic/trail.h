#pragma once

#include "core/base/matrix.h"

namespace reglab::logistic {

/// Weights, and the correlation X'(y - p) / n of each feature at them, which is minus the mean log-loss's gradient.
struct Point {
  Vector weights;
  Vector correlations;
};

/// The last few solutions of a path, and the polynomial in log(lambda) that passes through them.
///
/// A path bends sharply wherever a weight stops or starts being zero, so the weights that this foresees may be well
/// off. But the correlations that it foresees are very nearly those of these weights. So a Newton step from there makes
/// up for the bend, and takes no pass over the data.
class Trail {
 public:
  void add(double lambda, const Point& point);
  /// It leaves `point` alone if there is no solution yet.
  void foresee(double lambda, Point& point) const;

 private:
  static constexpr int kLength = 5;

  /// The newest first.
  Point points_[kLength];
  double logs_[kLength] = {};
  int count_ = 0;
};

}  // namespace reglab::logistic
