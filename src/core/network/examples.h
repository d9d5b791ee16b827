#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/network/options.h"

namespace reglab {

/// Data for a network: rows of inputs, each with a target.
struct Examples {
  int columns = 0;
  std::vector<float> inputs;   ///< Row-major.
  std::vector<float> targets;  ///< A value for kMse; a class number from 0 for kCrossEntropy.

  [[nodiscard]] int rows() const { return static_cast<int>(targets.size()); }
  [[nodiscard]] std::span<const float> row(int index) const {
    return std::span{inputs}.subspan(static_cast<std::size_t>(index) * columns, columns);
  }
};

/// Throws an Error unless the network can take inputs of this shape.
void check_shape(std::size_t rows, int columns, const NetworkOptions& options);

/// Throws an Error that names the row and column of the first value that is not finite or is past
/// kMaxMagnitude. Returns the largest magnitude.
float check_inputs(std::span<const float> inputs, int columns);

/// Throws an Error unless the shape and the targets suit the network. Inputs are not read.
void check_targets(const Examples& examples, const NetworkOptions& options);

}  // namespace reglab
