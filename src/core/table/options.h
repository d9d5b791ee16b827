#pragma once

#include <optional>

namespace reglab {

/// What is known of a file before its cells are read.
struct TableOptions {
  char separator = ',';          ///< The one it was split at, which hints at its decimal mark.
  char decimal = 0;              ///< '.' or ',', or 0 to work it out for each column.
  std::optional<bool> header{};  ///< Whether it has a row of names, or nothing to work it out.
};

}  // namespace reglab
