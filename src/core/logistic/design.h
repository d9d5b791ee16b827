#pragma once

#include <span>

#include "core/linear/kernels.h"
#include "core/linear/problem.h"

namespace reglab::logistic {

/// The data of a logistic regression. Unlike least squares, it needs every row at every step, so nothing is reduced.
/// The intercept counts as one more feature, after the others.
class Design {
 public:
  /// The problem of the rows that are listed, or of all if none are.
  static Job<Problem> start(Samples samples, ProblemOptions options, std::span<const Index> rows = {});

  [[nodiscard]] Index intercept() const { return columns.rows() - 1; }

  Index rows = 0;
  /// A row for each feature, centred and scaled, and then a row of ones. Zeros fill each up to the `padded` size.
  RowMatrix columns;
  /// 1 where y is 1, and -1 where it is 0.
  Vector signs;
  /// The root mean square of each of `columns`.
  Vector lengths;
  /// The largest size of any feature's mean, in the units of `columns`.
  double largest_mean = 0;
  /// The log-odds of the share of y that is 1.
  double base_log_odds = 0;
  /// The smallest lambda at which the lasso has no weights.
  double emptying_lambda = 0;
};

}  // namespace reglab::logistic
