#pragma once

#include <vector>

#include "core/linear/kernels.h"
#include "core/linear/problem.h"

namespace reglab::linear {

/// Finds the few columns that a sparse model needs, straight from the rows.
///
/// A solution on some columns solves the whole problem if no other column's correlation with its residual reaches the
/// threshold. So the chosen columns grow until that holds by a margin far beyond rounding.
class Screen {
 public:
  enum class Verdict {
    /// The last weights, with zeros for the other columns, are optimal.
    kComplete,
    /// Solve again: `chosen` has grown.
    kGrown,
    /// Solve the whole problem: too many columns matter, or the numbers are too extreme to judge.
    kUseless,
  };

  Screen(Samples samples, ProblemOptions options, double threshold)
      : samples_(samples), options_(options), threshold_(threshold) {}

  /// `weights` solve the problem of the chosen columns, in their own units. At first there are none.
  Verdict check(const Vector& weights);

  [[nodiscard]] const std::vector<Index>& features() const { return features_; }
  /// Those columns of the samples. The view lasts until the next check.
  [[nodiscard]] Samples chosen() const;

 private:
  Vector correlate(const Vector& residual, bool first);
  bool finish_moments();
  [[nodiscard]] Vector residual_of(const Vector& weights) const;

  Samples samples_;
  ProblemOptions options_;
  double threshold_;
  Vector means_, deviations_;
  double target_deviation_ = 0;
  std::vector<Index> features_;
  RowMatrix chosen_;
  Vector target_;
};

}  // namespace reglab::linear
