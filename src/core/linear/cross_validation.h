#pragma once

#include <cstdint>
#include <vector>

#include "core/linear/solver.h"

namespace reglab {

/// A fold number for each row, shuffled by the seed. The folds' sizes differ by at most one.
/// Throws unless there are from 2 to `rows` folds.
Job<std::vector<int>> start_folds(Index rows, int folds, std::uint64_t seed);

/// The same, but for kBinomial each class is dealt out evenly too.
Job<std::vector<int>> start_folds(Samples samples, Family family, int folds, std::uint64_t seed);

inline std::vector<int> assign_folds(Index rows, int folds, std::uint64_t seed) {
  return start_folds(rows, folds, seed).finish();
}

struct CrossValidationOptions {
  /// Without lambdas, those of all the rows are used. If the mean alone beats them all, the first is raised until it
  /// leaves no fold a weight.
  PathOptions path;
  /// Each fold is standardised by its own training rows, so nothing leaks from those held out.
  bool standardize = true;
  /// The fold in which each row is held out, from 0. There must be at least two, and none may be empty.
  std::vector<int> folds;
  /// Whether to fill `fold_paths`, which takes folds x lambdas x columns numbers.
  bool keep_models = false;
  /// For kBinomial, read mean log-loss for MSE. No fold may hold the whole of a class.
  Family family = Family::kGaussian;
};

struct CrossValidation {
  std::vector<double> lambdas;
  /// For each lambda, the mean of the folds' MSEs, and their k - 1 standard deviation over sqrt(k).
  Vector mean_error;
  Vector standard_error;
  /// The position in `lambdas` of the least mean error; of several, the one with the largest lambda.
  Index best = 0;
  /// The position of the largest lambda whose mean error is within one standard error of the least.
  Index one_standard_error = 0;

  /// The MSE on the held-out rows, with a row for each fold and a column for each lambda.
  RowMatrix fold_errors;
  /// For each fold, the models fitted without it.
  std::vector<Path> fold_paths;

  /// Sets `best` and `one_standard_error` as if there were only the first `count` lambdas.
  void choose_among(Index count);
};

/// k-fold cross-validation, a slice at a time. Folds x lambdas may be at most Samples::kMaxCells.
Job<CrossValidation> start_cross_validation(Samples samples, CrossValidationOptions options);

inline CrossValidation cross_validate(const RowMatrix& x, const Vector& y, CrossValidationOptions options) {
  return start_cross_validation({x, y}, std::move(options)).finish();
}

}  // namespace reglab
