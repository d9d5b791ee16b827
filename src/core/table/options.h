#pragma once

#include <optional>
#include <string>

namespace reglab {

/// What is known of a file before its cells are read.
struct TableOptions {
  char separator = ',';          ///< The one it was split at, which hints at its decimal mark.
  char decimal = 0;              ///< '.' or ',', or 0 to work it out for each column.
  std::string encoding{};        ///< What a guess decoded it as, if that deserves a note.
  std::optional<bool> header{};  ///< Whether it has a row of names, or nothing to work it out.
};

}  // namespace reglab
