#pragma once

// What the own-data figure does with a table: holds some rows out, cross-validates on the rest, and scores a model.

#include <cstdint>
#include <memory>
#include <optional>

#include "core/linear/cross_validation.h"
#include "core/table/selection.h"

namespace reglab {

/// A table's rows, parted into those that fit and choose lambda and those that only test.
struct Split {
  TablePlan plan;
  /// The name of y.
  std::string target;
  /// The training rows, in the table's order.
  RowMatrix x;
  Vector y;
  std::optional<Solver> solver;
  /// A summary of the held-out rows, if there are any.
  std::optional<Problem> held_out;
};

using SharedSplit = std::shared_ptr<const Split>;

/// `share` of the rows, rounded down. Throws unless that leaves enough to cross-validate.
std::size_t held_out_count(std::size_t rows, double share);
Job<SharedSplit> start_split(SharedTable table, TablePlan plan, std::size_t held_out, std::uint32_t seed);

/// A model and its mean squared errors, which come from summaries and so cost the same for any number of rows.
struct Assessment {
  LinearModel model;
  double training_error = 0;
  /// NaN if no rows are held out.
  double test_error = 0;
};

Job<Assessment> start_assessment(SharedSplit split, Penalty penalty);

struct Study {
  SharedSplit split;
  /// Over 100 short values of lambda, falling across the range in which the weights change.
  Path path;
  CrossValidation validation;
  Assessment unpenalized;
  /// Of predicting the training rows' mean.
  double baseline_test_error = 0;
};

/// Ten folds, or one for each row if there are fewer. `penalty.lambda` is not read.
Job<Study> start_study(SharedSplit split, Penalty penalty, std::uint32_t seed);

}  // namespace reglab
