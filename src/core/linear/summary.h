#pragma once

#include <optional>

#include "core/linear/problem.h"
#include "core/linear/system.h"

namespace reglab::linear {

/// Throws if a row holds a number that is not finite, or is too large to square.
void check_row(const Samples& samples, Index row);
/// A column's deviation, or 0 if it is constant to rounding.
double beyond_rounding(double deviation, double mean);

/// All that least squares needs to know of the rows added so far, gathered in one pass. y counts as the last column.
///
/// Each row after the first becomes its Helmert contrast, sqrt(i / (i + 1)) * (row - mean of the i rows before). The
/// contrasts are a rotation of the centred data, so no second pass is needed to centre it.
class Summary {
 public:
  enum class Form {
    /// The contrasts themselves, which is best for data that is wider than tall.
    kRows,
    /// The R of their QR factorisation, which is accurate for any data.
    kTriangle,
    /// Their Gram matrix, which is several times quicker to gather but squares the condition number.
    kGram,
  };
  static Form best_form(Index rows, Index columns);

  Summary(Samples samples, Form form);

  /// Adds the `count` rows of the samples that `rows` lists, or the first `count` if it is null.
  Job<Done> add(const Index* rows, Index count);
  /// Uses the summary up. Gives nothing if it is a Gram matrix too ill-conditioned to trust.
  Job<std::optional<Problem>> into_problem(ProblemOptions options);

 private:
  void write_contrast(Index row, double* contrast);
  [[nodiscard]] double mean(Index column) const;
  [[nodiscard]] double column_length(Index column) const;
  Job<bool> factorize_gram(const Vector& deviations);

  Samples samples_;
  Form form_;
  Index count_ = 0;
  /// Every row is first shifted by this one, which leaves a constant column exactly zero.
  Index origin_ = 0;
  Vector shifted_means_;
  RowMatrix matrix_;
  /// Of each column of the contrasts, in the form kRows alone.
  Vector squares_;
};

}  // namespace reglab::linear
