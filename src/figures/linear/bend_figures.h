#pragma once

// What the figures that fit core/study/bend.h have in common.

#include <memory>

#include "core/study/bend.h"
#include "figures/linear/sine_figures.h"
#include "figures/linear/weight_map.h"

namespace reglab {

/// `penalty`: l1 or l2; and that with `lambda`.
Parameter l1_or_l2_parameter(const char* initial);
Penalty l1_or_l2_of(const State& state);
/// One of a map's coordinates, folded away.
Parameter weight_parameter(const char* key, const char* label, double initial, Range range);
/// The nearest stop of such a slider. Stops are far enough apart for a finger to find 0.
double nearest_weight(double weight, Range range);

BendProblem bend_problem(const Points& points);
/// Its training error. The problem must outlive these two.
Bowl error_bowl(const BendProblem& problem);
/// Its best fit under this penalty.
std::shared_ptr<const Regression> bend_regression(const BendProblem& problem, const Penalty& penalty);

}  // namespace reglab
