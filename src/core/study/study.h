#pragma once

// What the own-data figure does with a table: follows a path on its training rows, and cross-validates along it.

#include <cstdint>

#include "core/linear/cross_validation.h"
#include "core/study/assessment.h"

namespace reglab {

struct StudyOptions {
  /// Its lambda is not read.
  Penalty penalty;
  std::uint32_t seed = 0;
  /// Whether a large table too gets ten folds and the whole path, and not five folds and an early stop.
  bool whole_search = false;
};

struct Study {
  SharedSplit split;
  /// One for each row, if there are few.
  int folds = 0;
  /// Over short values of lambda, falling across the range in which the model changes: at least 100 of them, unless it
  /// `stopped_early`, where cross-validation had levelled off.
  Path path;
  bool stopped_early = false;
  /// Over those; and then over 0, for a whole path of linear models.
  CrossValidation validation;
  /// Whether no penalty means no fit, because weights can part the classes. `unpenalized` is then the path's last.
  bool separable = false;
  Assessment unpenalized;
  /// Of predicting the training rows' mean, or their share of each class.
  Assessment baseline;

  /// Whether the cross-validation error at 0 is known, and no higher than at the lambda that was chosen.
  [[nodiscard]] bool no_penalty_does_as_well() const {
    const Vector& errors = validation.mean_error;
    return validation.lambdas.back() == 0 && errors[errors.size() - 1] <= errors[validation.best];
  }
};

Job<Study> start_study(SharedSplit split, StudyOptions given);

}  // namespace reglab
