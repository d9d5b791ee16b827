#include "core/logistic/trail.h"

#include <algorithm>
#include <cmath>

#include "core/linear/kernels.h"

namespace reglab::logistic {
namespace {

/// Unevenly spaced lambdas would magnify errors, so fewer solutions are used until their factors' sizes sum to this.
constexpr double kMostMagnified = 70;

}  // namespace

void Trail::add(double lambda, const Point& point) {
  for (int k = kLength - 1; k > 0; --k) {
    std::swap(points_[k], points_[k - 1]);
    logs_[k] = logs_[k - 1];
  }
  points_[0] = point;
  logs_[0] = std::log(lambda);
  count_ = std::min(count_ + 1, int{kLength});
}

void Trail::foresee(double lambda, Point& point) const {
  const double at = std::log(lambda);
  for (int used = count_; used > 0; --used) {
    // Lagrange's formula.
    double factors[kLength];
    double magnified = 0;
    for (int k = 0; k < used; ++k) {
      factors[k] = 1;
      for (int other = 0; other < used; ++other) {
        if (other != k) factors[k] *= (at - logs_[other]) / (logs_[k] - logs_[other]);
      }
      magnified += std::abs(factors[k]);
    }
    if (!(magnified <= kMostMagnified)) continue;
    for (const auto part : {&Point::weights, &Point::correlations}) {
      Vector& values = point.*part;
      std::fill_n(values.data(), values.size(), 0);
      for (int k = 0; k < used; ++k)
        linear::add_scaled(factors[k], (points_[k].*part).data(), values.data(), values.size());
    }
    return;
  }
}

}  // namespace reglab::logistic
