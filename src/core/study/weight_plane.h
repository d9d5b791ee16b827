#pragma once

// The plane of a model's two weights.

#include <array>
#include <vector>

#include "core/linear/solver.h"

namespace reglab {

using WeightPair = std::array<double, 2>;

inline WeightPair pair_of(const LinearModel& model) { return {model.weights[0], model.weights[1]}; }

double distance_between(WeightPair a, WeightPair b);

/// The solution at every lambda, from the origin to least squares. `kind` is L1 or L2.
std::vector<WeightPair> trail_of(const Solver& solver, PenaltyKind kind);
/// To the nearest place on the line through a trail's points.
double distance_from(const std::vector<WeightPair>& trail, WeightPair weights);

/// `value` moved towards 0 by `amount`, and exactly 0 if that would take it past.
double soft_threshold(double value, double amount);

}  // namespace reglab
