#pragma once

#include "core/linear/kernels.h"

namespace reglab::linear {

/// Solves M x = b for a symmetric, positive definite M, which only the caller knows.
/// For each step, set `image` to M times `direction`.
struct ConjugateGradients {
  explicit ConjugateGradients(const Vector& b);
  void step();

  Vector solution, residual, direction, image;
  /// The length of the residual, as a share of b's. It is NaN once the numbers have overflowed or underflowed.
  double left = 1;

 private:
  double squares_;
};

}  // namespace reglab::linear
