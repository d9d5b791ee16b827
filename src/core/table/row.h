#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reglab::tabular {

/// ASCII's unit and record separators, which join the cells and end the rows of a chunk.
inline constexpr char kCellBreak = '\x1f';
inline constexpr char kRowEnd = '\x1e';

/// A row of the file that is not blank.
struct Row {
  std::string_view text;
  std::uint32_t number = 0;  ///< From 1 and counting blank rows, as in a spreadsheet.
};

/// Replaces `cells` with the row's trimmed cells.
void split(const Row& row, std::vector<std::string_view>& cells);

/// The number of cells up to the last that is not empty.
[[nodiscard]] std::size_t used_width(std::string_view row);

/// Whether a space follows a separator, as one follows a comma in a sentence.
[[nodiscard]] inline bool is_spaced(const Row& row) { return row.text.find("\x1f ") != std::string_view::npos; }

/// The row's number and first words, for a note: 3 (“Total | 12 | 40”).
[[nodiscard]] std::string cite(const Row& row);

}  // namespace reglab::tabular
