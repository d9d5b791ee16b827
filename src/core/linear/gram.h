#pragma once

// Gram matrices and their Cholesky factors. They are worked on in square tiles, so the storage behind each one, and
// behind each block that is added to one, must reach to the `padded` size. Only upper triangles mean anything.

#include "core/linear/kernels.h"

namespace reglab::linear {

constexpr Index kTile = 4;
/// A block of this many rows is long enough to pay for loading each tile, and short enough to stay in the cache.
constexpr Index kBlockRows = 128;
/// Below this many operations, QR costs too little to give up any accuracy for a Gram matrix's speed.
constexpr double kSmallProblem = 3e5;

constexpr Index padded(Index count) { return (count + kTile - 1) / kTile * kTile; }

/// gram += sign * block'block. `scratch` has room for the padded block.
Job<Done> add_gram(double sign, ConstBlock block, Block gram, double* scratch);

/// Replaces a symmetric G by the R with R'R = G, and carries along any further columns as right-hand sides of R'.
/// False if G is not positive definite.
Job<bool> cholesky(Block matrix);

/// The trace of factor * (R'R)^-1, which does not overflow if `factor` is of the size of R'R.
Job<double> inverse_trace(ConstBlock triangle, double factor = 1);

/// to[i][j] = the dot product of left[i] and right[j]. The vectors need no packing, and may lie anywhere.
void find_products(const double* const (&left)[kTile], const double* const (&right)[2], Index count, Block to);

/// As `cholesky`, for a G whose diagonal is about 1, with zeros below R. False also if R could be wrong beyond the
/// twelfth digit or so, because G is ill-conditioned.
Job<bool> accurate_cholesky(Block matrix);

}  // namespace reglab::linear
