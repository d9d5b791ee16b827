#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/matrix.h"
#include "core/table/table.h"

namespace reglab {

/// What to take from a table. Columns go by their index in `Table::columns`.
struct TableSelection {
  /// By default the last column of numbers that is not one of `columns`.
  std::optional<std::size_t> target{};
  /// The features' columns, among which the target is ignored. By default all that have no
  /// `reason_left_out` and have a value in at least half of the target's rows.
  std::optional<std::vector<std::size_t>> columns{};
  /// More cells to treat as missing: numbers such as "-200", words or categories.
  std::vector<std::string> missing{};
};

/// Where x and y lie in a table.
struct TablePlan {
  /// A name for each column of x. A category gives "name=level" for each level but its first.
  std::vector<std::string> features;
  std::size_t target = 0;
  std::vector<std::size_t> columns;  ///< The table's columns that were chosen.
  /// For each of those, its column of x; for a category, that of each level, or -1 if it has none.
  std::vector<std::vector<Index>> places;
  RowSet rows;                     ///< Those with a value in the target and in every chosen column.
  std::vector<std::string> notes;  ///< What this step did. `Table::notes` come before them.
};

/// Goes through the cells only to find those in `missing`. Throws an Error that says what to change if no problem
/// results.
[[nodiscard]] TablePlan plan_selection(const Table& table, const TableSelection& selection = {});

/// Writes these of the plan's rows to `x`, one after another, and to `y`.
void copy_rows(const Table& table, const TablePlan& plan, std::span<const std::size_t> rows, double* x, double* y);

/// A regression problem. Every number in it is finite.
struct TableData : TablePlan {
  RowMatrix x;
  Vector y;
};

/// The plan and all its rows, at once.
[[nodiscard]] TableData select_data(const Table& table, const TableSelection& selection = {});

}  // namespace reglab
