#pragma once

#include "core/linear/problem.h"

namespace reglab {

struct SingleFit {
  LinearModel model;
  /// The MSE on the samples.
  double error = 0;
  /// R(w), not multiplied by lambda.
  double penalty_value = 0;
  double degrees_of_freedom = 0;
};

/// What a Solver gives for one penalty, to rounding, without the work that only further penalties would repay. On many
/// columns that is most of it: sparse models never reduce the columns that they leave out, and a ridge takes one
/// Cholesky factor. Without its degrees of freedom, which are then 0, a well-conditioned ridge needs no factor at all.
/// It cannot be paused.
SingleFit single_fit(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom = true);

}  // namespace reglab
