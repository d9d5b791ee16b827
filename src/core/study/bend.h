#pragma once

// The model y = b + w1 x + w2 x^2, a line with a bend. Its columns are not standardised, and b is always the best
// intercept for the two weights, so every such model is one point of a plane.

#include <cstdint>
#include <optional>

#include "core/data/sine_data.h"
#include "core/study/weight_plane.h"

namespace reglab {

/// Where a figure's points come from.
struct BendSource {
  double least_x = -1;
  double most_x = 1;
  WeightPair truth{};

  /// A larger count keeps the points of a smaller one, and each new x falls in one of the widest gaps. Links depend on
  /// every value drawn.
  [[nodiscard]] SineSample sample(const SineOptions& options) const;
};

/// The loss of every such model on some points, under L1 or L2. With no points, the error is 0 everywhere.
class BendProblem {
 public:
  BendProblem() = default;
  BendProblem(const Vector& x, const Vector& y);

  [[nodiscard]] Index rows() const { return y_.size(); }
  /// The columns are x and x^2. There is a solver only if there is a point.
  [[nodiscard]] const RowMatrix& columns() const { return columns_; }
  [[nodiscard]] const Vector& y() const { return y_; }
  [[nodiscard]] const Solver& solver() const { return *solver_; }

  [[nodiscard]] LinearModel model(WeightPair weights) const;
  /// The MSE, and its gradient.
  [[nodiscard]] double error(WeightPair weights) const;
  [[nodiscard]] WeightPair gradient(WeightPair weights) const;
  /// lambda * R(w), and the MSE plus that.
  [[nodiscard]] static double cost(WeightPair weights, const Penalty& penalty);
  [[nodiscard]] double loss(WeightPair weights, const Penalty& penalty) const {
    return error(weights) + cost(weights, penalty);
  }

  [[nodiscard]] WeightPair best(const Penalty& penalty) const;
  /// The least loss that moving only weight `which`, 0 or 1, can reach.
  [[nodiscard]] WeightPair best_along(int which, WeightPair weights, const Penalty& penalty) const;

 private:
  RowMatrix columns_;
  Vector y_;
  std::optional<Solver> solver_;
  /// Among x, x^2 and y.
  std::array<std::array<double, 3>, 3> covariances_{};
};

}  // namespace reglab
