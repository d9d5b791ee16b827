#include "core/study/weight_plane.h"

#include <algorithm>
#include <cmath>

namespace reglab {

double distance_between(WeightPair a, WeightPair b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

// L1's trail is straight between its knots, and L2's bends smoothly.
std::vector<WeightPair> trail_of(const Solver& solver, PenaltyKind kind) {
  std::vector<double> lambdas;
  if (kind == PenaltyKind::kL2) {
    lambdas = geometric_grid(30, 0.003, 40);
  } else {
    for (const Knot& knot : solver.knots()) lambdas.push_back(knot.lambda);
  }
  lambdas.push_back(0);
  std::vector<WeightPair> trail(1);
  for (const double lambda : lambdas) trail.push_back(pair_of(solver.at({kind, lambda})));
  return trail;
}

double distance_from(const std::vector<WeightPair>& trail, WeightPair weights) {
  double least = distance_between(trail[0], weights);
  for (std::size_t index = 1; index < trail.size(); ++index) {
    const WeightPair from = trail[index - 1];
    const double across = trail[index][0] - from[0];
    const double up = trail[index][1] - from[1];
    const double square = across * across + up * up;
    if (square == 0) continue;
    const double along = std::clamp(((weights[0] - from[0]) * across + (weights[1] - from[1]) * up) / square, 0.0, 1.0);
    least = std::min(least, distance_between({from[0] + along * across, from[1] + along * up}, weights));
  }
  return least;
}

double soft_threshold(double value, double amount) {
  return std::abs(value) <= amount ? 0 : value - std::copysign(amount, value);
}

}  // namespace reglab
