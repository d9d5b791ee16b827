#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/table/cell.h"
#include "core/table/row.h"

namespace reglab::tabular {

/// How one row agrees with the file's usual row.
struct RowMatch {
  std::vector<std::string_view> cells;
  std::size_t filled = 0;
  std::size_t fits = 0;     ///< Numbers in columns of numbers, and dates in columns of dates.
  std::size_t misfits = 0;  ///< Anything else in those columns, missing values apart.
  bool sparse = false;      ///< Filled half as much as usual, or less.
};

/// What a file's usual row looks like, from a sample spread evenly over it.
struct RowPattern {
  explicit RowPattern(std::span<const Row> rows);
  [[nodiscard]] RowMatch match(const Row& row) const;

  std::vector<Row> sample;
  std::size_t cells = 0;        ///< The commonest length of a row; 0 if none has two values.
  std::size_t filled = 0;       ///< How many of those cells are usually filled.
  std::vector<CellType> types;  ///< kNumber, kDate or kText for each column.
};

}  // namespace reglab::tabular
