#include "core/study/descent.h"

#include <cmath>

namespace reglab {
namespace {

constexpr double kLargestWeight = 1e6;

}  // namespace

std::vector<DescentStep> descend(const BendProblem& problem, const DescentOptions& options) {
  const double strength = options.learning_rate * options.penalty.lambda;
  std::vector<DescentStep> run;
  for (WeightPair next = options.start; std::ssize(run) <= options.steps;) {
    DescentStep& step = run.emplace_back(DescentStep{.weights = next});
    if (std::abs(next[0]) > kLargestWeight || std::abs(next[1]) > kLargestWeight) break;
    const WeightPair gradient = problem.gradient(step.weights);
    for (const int which : {0, 1}) {
      step.downhill[which] = -options.learning_rate * gradient[which];
      const double moved = step.weights[which] + step.downhill[which];
      next[which] = options.penalty.kind == PenaltyKind::kL1 ? soft_threshold(moved, strength)
                                                             : moved - 2 * strength * step.weights[which];
      step.shrink[which] = next[which] - moved;
    }
  }
  return run;
}

}  // namespace reglab
