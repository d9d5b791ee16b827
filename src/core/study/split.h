#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/linear/solver.h"
#include "core/study/selection.h"

namespace reglab {

/// A table's rows, parted into those that fit and choose lambda and those that only test.
struct Split {
  TablePlan plan;
  /// The name of y.
  std::string target;
  /// Sentences on what was done about gaps, with each median. They quote the table.
  std::vector<std::string> gap_notes;
  /// The training rows, in the table's order.
  RowMatrix x;
  Vector y;
  std::optional<Solver> solver;
  /// The held-out rows. For a linear model a summary of them is enough, if there are any; a logistic one keeps them.
  std::size_t test_rows = 0;
  std::optional<Problem> test_summary;
  RowMatrix test_x;
  Vector test_y;

  [[nodiscard]] Family family() const { return plan.classes ? Family::kBinomial : Family::kGaussian; }
};

using SharedSplit = std::shared_ptr<const Split>;

/// How many rows to hold out of those where y is 0, and of those where it is 1. Without classes, all are in the first.
using HeldOut = std::array<std::size_t, 2>;

/// `share` of the rows, rounded down, with each class in proportion. Throws unless that leaves enough to
/// cross-validate.
HeldOut held_out_counts(const TablePlan& plan, double share);
Job<SharedSplit> start_split(SharedTable table, TablePlan plan, HeldOut held_out, std::uint32_t seed);

}  // namespace reglab
