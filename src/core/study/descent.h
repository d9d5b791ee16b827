#pragma once

#include <vector>

#include "core/study/bend.h"

namespace reglab {

/// Where gradient descent stands, and the two moves that add up to its next step.
struct DescentStep {
  WeightPair weights{};
  /// -learning rate * the gradient of the MSE.
  WeightPair downhill{};
  /// Under L2, -learning rate * 2 lambda w. Under L1, learning rate * lambda towards 0 from where `downhill` ends, but
  /// never past 0: the proximal step, without which a weight would hop across 0 for ever.
  WeightPair shrink{};
};

struct DescentOptions {
  Penalty penalty;
  double learning_rate = 0.1;
  WeightPair start{};
  int steps = 100;
};

/// The start, and each step after it. A run that flies off ends early, at its first weight beyond a million.
std::vector<DescentStep> descend(const BendProblem& problem, const DescentOptions& options);

}  // namespace reglab
