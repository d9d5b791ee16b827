#pragma once

#include <span>
#include <vector>

#include "core/linear/summary.h"

namespace reglab::linear {

/// Loops that do little for each row pause once in this many.
constexpr Index kRowsPerPause = 4096;
constexpr double kWorkPerRow = 30;

/// The rows of each fold, and the problem that is left without them.
///
/// Folds share the work of summarising. The rows outside a range of folds are summarised once, and each half of the
/// range adds the other half to a copy; so a row is read log2(k) times, not k - 1.
class Folds {
 public:
  explicit Folds(Samples samples) : samples_(samples) {}

  /// Call this first. Throws unless there is one number for each row, and they fill at least two folds from 0 up.
  Job<Done> group(std::span<const int> numbers);

  [[nodiscard]] Index count() const { return std::ssize(starts_) - 1; }
  [[nodiscard]] std::span<const Index> held_out(Index fold) const { return rows_of(fold, fold + 1); }
  /// Quickest when the folds are asked for in order.
  Job<Problem> training_problem(Index fold, ProblemOptions options);

 private:
  /// The summary of every row outside the folds [first, end).
  struct Outside {
    Summary summary;
    Index first;
    Index end;
  };

  [[nodiscard]] std::span<const Index> rows_of(Index first, Index end) const {
    return std::span(rows_).subspan(starts_[first], starts_[end] - starts_[first]);
  }

  Samples samples_;
  /// The rows in the order of their folds, and where each fold starts.
  std::vector<Index> rows_;
  std::vector<Index> starts_;
  Summary::Form form_ = Summary::Form::kRows;
  /// Each range lies within the one before.
  std::vector<Outside> ranges_;
};

}  // namespace reglab::linear
