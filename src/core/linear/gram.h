#pragma once

#include "core/linear/kernels.h"

namespace reglab::linear {

/// Both sides of a Gram matrix, and the width of the block that is added to it, are multiples of this.
constexpr Index kPanelWidth = 4;

/// Copies a block into panels of kPanelWidth columns, each contiguous.
void pack_panels(ConstBlock block, double* panels);

/// For a packed block B of `rows` rows, adds rows [first, first + kPanelWidth) of B'B to `gram`, from its diagonal on.
void add_gram_rows(const double* panels, Index rows, Index first, Block gram);

}  // namespace reglab::linear
