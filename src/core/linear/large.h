#pragma once

#include <algorithm>

#include "core/base/matrix.h"

namespace reglab::linear {

/// Whether a problem is both so tall and so wide that its whole path takes seconds: from about 600 x 600, or 200 x
/// 5,000.
constexpr bool is_large(Index rows, Index columns) {
  const double side = std::min(rows, columns);
  return side * side * columns >= 2e8;
}

}  // namespace reglab::linear
