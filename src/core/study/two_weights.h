#pragma once

#include <array>

#include "core/base/matrix.h"

namespace reglab {

/// Least squares on two standardised features, described by its optimum and their correlation. With d = w − optimum,
///
///     MSE(w) = MSE(optimum) + d1^2 + 2 * correlation * d1 * d2 + d2^2.
struct TwoWeights {
  using Pair = std::array<double, 2>;

  static constexpr double kLeastError = 0.25;

  Pair optimum{};
  /// Strictly between −1 and 1.
  double correlation = 0;

  /// Four rows that have exactly this optimum and correlation, and this least MSE.
  [[nodiscard]] RowMatrix x() const;
  [[nodiscard]] Vector y() const;

  /// MSE(weights) − MSE(optimum).
  [[nodiscard]] double excess(Pair weights) const;
  /// L1 gives w = 0 for any optimum in a parallelogram, and this is its corner for two signs, each 1 or −1. Strips run
  /// outward from its four sides, parallel to the axes, and an optimum in one of them gives one zero.
  [[nodiscard]] Pair zero_corner(double lambda, Pair signs) const;
};

}  // namespace reglab
