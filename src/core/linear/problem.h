#pragma once

#include <memory>

#include "core/base/job.h"
#include "core/linear/family.h"

namespace reglab {

namespace linear {
class Summary;
struct System;
}  // namespace linear
namespace logistic {
class Design;
}  // namespace logistic

struct ProblemOptions {
  /// Penalise the weights of columns scaled to unit 1/n standard deviation. Models are in the columns' own units either
  /// way.
  bool standardize = true;
  Family family = Family::kGaussian;
};

/// Data to fit, checked and reduced to at most about columns x columns numbers, or for kBinomial copied. It keeps no
/// reference to x or y.
/// A column that is constant, to rounding, gets the weight 0; so one row, or rows that are all alike, give the mean.
class Problem {
 public:
  /// The largest size of any x or y.
  static constexpr double kMaxValue = 1e100;

  /// Throws if the data is empty, mismatched or too large, or names the first cell that is not finite. For
  /// kBinomial, y must hold both 0 and 1, and nothing else.
  Problem(const RowMatrix& x, const Vector& y, ProblemOptions options = {});

  [[nodiscard]] Family family() const { return design_ ? Family::kBinomial : Family::kGaussian; }
  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return means_.size(); }
  [[nodiscard]] const Vector& means() const { return means_; }
  /// Each column's 1/n standard deviation, and exactly 0 for a constant one.
  [[nodiscard]] const Vector& deviations() const { return deviations_; }
  /// What each column is divided by: its deviation if it is standardised and not constant, and otherwise 1.
  [[nodiscard]] const Vector& scales() const { return scales_; }
  [[nodiscard]] double target_mean() const { return target_mean_; }
  [[nodiscard]] double target_deviation() const;

  /// The weights that the penalty sees, which are the model's times `scales()`: standardised, if the problem is.
  [[nodiscard]] Vector penalized_weights(const LinearModel& model) const;
  /// The reverse: the model with these penalised weights that predicts `at_means` for a row of the columns' means.
  [[nodiscard]] LinearModel model(Vector penalized_weights, double at_means) const;
  /// For kGaussian, with the best intercept for those weights.
  [[nodiscard]] LinearModel model(Vector penalized_weights) const;
  /// The best model whose weights are all 0.
  [[nodiscard]] LinearModel constant_model() const;
  /// The smallest lambda at which that is the lasso's solution.
  [[nodiscard]] double emptying_lambda() const;

  /// For the solvers: the first of kGaussian, and the second of kBinomial.
  [[nodiscard]] const linear::System& system() const { return *system_; }
  [[nodiscard]] const logistic::Design& design() const { return *design_; }

 private:
  friend class linear::Summary;
  friend class logistic::Design;
  Problem() = default;

  Index rows_ = 0;
  Vector means_;
  Vector deviations_;
  Vector scales_;
  double target_mean_ = 0;
  std::shared_ptr<const linear::System> system_;
  std::shared_ptr<const logistic::Design> design_;
};

/// The constructor, a slice at a time. With `keep_rows` the data is only centred and scaled, which is quicker but
/// leaves a system as large as itself.
Job<Problem> start_problem(Samples samples, ProblemOptions options, bool keep_rows = false);

}  // namespace reglab
