#pragma once

#include <string_view>

namespace reglab {

/// Throws an Error that says what to do if a file of `size` bytes, which starts with `head` (a
/// kilobyte is enough), is too large or is not text with separators.
void check_table_file(std::string_view head, double size);

}  // namespace reglab
