#pragma once

// Copies the rows and columns that a plan chose into x and y.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/study/selection.h"

namespace reglab {

/// The y of one of the plan's rows.
inline double target_in(const Table& table, const TablePlan& plan, std::size_t row) {
  const double value = table.columns[plan.target].values[row];
  return plan.classes ? static_cast<double>(value == plan.classes->positive.value) : value;
}

/// For each of the plan's columns, what a gap in it becomes: in numbers, their median in these rows, or 0 if they have
/// none.
Job<std::vector<double>> start_medians(const Table& table, const TablePlan& plan, std::span<const std::size_t> rows);

/// A sentence for each column whose gaps take its median, with that median.
[[nodiscard]] std::vector<std::string> median_notes(const Table& table, const TablePlan& plan,
                                                    std::span<const double> medians);

/// Writes these of the plan's rows to `x` and `y`.
Job<Done> start_copy(const Table& table, const TablePlan& plan, std::span<const double> medians,
                     std::span<const std::size_t> rows, RowMatrix& x, Vector& y);

/// A regression problem. Every number in it is finite.
struct TableData : TablePlan {
  RowMatrix x;
  Vector y;
};

/// The plan and all its rows, at once.
[[nodiscard]] TableData select_data(const Table& table, const TableSelection& selection = {});

}  // namespace reglab
