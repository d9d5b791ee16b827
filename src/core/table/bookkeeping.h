#pragma once

#include <cstddef>
#include <string_view>

#include "core/table/table.h"

// Numbers that keep a table's books and measure nothing: row numbers and totals.
namespace reglab::tabular {

/// Where a column stands, and what the file calls it.
struct ColumnPlace {
  std::string_view heading;  ///< Empty if it has none.
  bool has_header = true;
  bool first = false;
  std::size_t table_columns = 0;
};

/// Whether a column of numbers only identifies its rows. Counting 1, 2, 3 is not enough, since
/// x or a year may do so too: its name, or the lack of one, must agree.
[[nodiscard]] bool numbers_the_rows(const TableColumn& column, const ColumnPlace& place);

/// Whether the last row, though it has no label, holds the sums of the rows above it.
[[nodiscard]] bool ends_with_totals(const Table& table);

}  // namespace reglab::tabular
