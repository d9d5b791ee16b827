#pragma once

#include <span>

#include "core/linear/ridge.h"
#include "core/linear/solver.h"

namespace reglab::linear {

/// Whether the columns could fit any y at all, so that what least squares leaves says nothing of the noise.
bool fits_anything(const Problem& problem, const Ridge& ridge);

/// `mix` is the penalty's L1 share. `knots` are all of the lasso's: give them for a mix of 1, and for any mix above 0
/// if the problem `fits_anything`.
LambdaRange lambda_range(const Problem& problem, double mix, const Ridge& ridge, std::span<const Knot> knots);

/// For Family::kBinomial, whose path would have to be solved to find its last bend. It spans at least four powers of
/// ten.
LambdaRange logistic_lambda_range(const Problem& problem, double mix);

}  // namespace reglab::linear
