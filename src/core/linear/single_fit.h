#pragma once

#include "core/linear/problem.h"

namespace reglab {

struct SingleFit {
  LinearModel model;
  /// R(w), not multiplied by lambda.
  double penalty_value = 0;
  double degrees_of_freedom = 0;
};

/// What a Solver gives for one penalty, to rounding, without the work that only further penalties would repay. On many
/// columns that is most of it: sparse models never reduce the columns that they leave out, and a ridge takes one
/// Cholesky factor. It cannot be paused.
SingleFit single_fit(Samples samples, ProblemOptions options, Penalty penalty);

}  // namespace reglab
