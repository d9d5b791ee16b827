#pragma once

#include <optional>
#include <vector>

#include "core/linear/hessian.h"
#include "core/logistic/design.h"

namespace reglab::logistic {

/// Turns a gradient into a Newton step, for a changing set of active features and the intercept.
///
/// The Hessian of the mean log-loss is that of least squares with each row weighted by its variance p (1 - p). Making
/// it costs as much as many passes over the data, so one is kept over many steps and lambdas. What the steps show of
/// its error is put right by L-BFGS (Nocedal, 1980).
class Curvature {
 public:
  /// `design` must outlive this.
  explicit Curvature(const Design& design);

  /// Starts again from these variances. Call it first.
  void refresh(const Vector& variances);
  /// Takes the variances to have changed in proportion, so that this is their mean.
  void rescale(double mean_variance);
  /// About how many steps take as long as a refresh.
  [[nodiscard]] double refresh_cost() const;

  /// `ridge` is added to the features' diagonal. False if the numbers are too extreme to factorise.
  Job<bool> prepare(const std::vector<Index>& active, double ridge);
  /// The active features in the order that `solve` takes them, and then the intercept.
  [[nodiscard]] const std::vector<Index>& members() const { return members_; }
  /// The step that cancels these misses of the optimality conditions. It learns from how they have changed since the
  /// last call, so call `forget` if that step was not taken whole or its misses were only estimates.
  Vector solve(const Vector& misses);
  void forget() { steps_ = 0; }

  /// The trace of the hat matrix, not counting the intercept.
  [[nodiscard]] double degrees_of_freedom();

 private:
  void solve_factored(double* values);

  const Design& design_;
  /// Each row's variance / n, its root, and their sum.
  Vector row_weights_, roots_;
  double total_ = 0;
  double scale_ = 1;
  /// The design's columns less their weighted means, times `roots_`. A mean is NaN until its column has been needed.
  RowMatrix weighted_;
  Vector means_;
  std::optional<linear::Hessian> hessian_;
  double damping_;

  std::vector<Index> active_, members_;
  double ridge_ = 0;
  /// Two rows for each of `steps_` steps: the step, and by how much it lowered the misses. For the last, the misses.
  RowMatrix history_;
  Index steps_ = 0;
};

}  // namespace reglab::logistic
