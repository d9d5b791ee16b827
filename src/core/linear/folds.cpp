#include "core/linear/folds.h"

#include <algorithm>

#include "core/base/wording.h"
#include "core/logistic/design.h"

namespace reglab::linear {
namespace {

/// With more columns, solving takes longer than summarising, and copies of a summary would only take up memory.
constexpr Index kMostSharedColumns = 1000;

}  // namespace

Job<Done> Folds::group(std::span<const int> numbers) {
  const Index rows = samples_.rows();
  if (std::ssize(numbers) != rows)
    refuse("folds has {} values, but x has {} rows", {std::to_string(numbers.size()), std::to_string(rows)});
  for (Index row = 0; row < rows; ++row) {
    const int fold = numbers[row];
    if (fold < 0 || fold >= rows)
      refuse("folds[{}] must be from 0 to {}, not {}",
             {std::to_string(row), std::to_string(rows - 1), std::to_string(fold)});
    if (fold >= count()) starts_.resize(fold + 2);
    ++starts_[fold + 1];
    if (row % kRowsPerPause == 0) co_yield {.work = kRowsPerPause * kWorkPerRow};
  }
  if (count() < 2) refuse("folds must name at least two folds");
  Index largest = 0;
  for (Index fold = 0; fold < count(); ++fold) {
    if (starts_[fold + 1] == 0)
      refuse("folds gives no row to fold {}; number the folds from 0", {std::to_string(fold)});
    largest = std::max(largest, starts_[fold + 1]);
    starts_[fold + 1] += starts_[fold];
  }
  std::vector<Index> next = starts_;
  rows_.resize(rows);
  for (Index row = 0; row < rows; ++row) {
    rows_[next[numbers[row]]++] = row;
    if (row % kRowsPerPause == 0) co_yield {.work = kRowsPerPause * kWorkPerRow};
  }
  form_ = Summary::best_form(rows - std::min(largest, rows / 2), samples_.columns());
  co_return {};
}

Job<Problem> Folds::training_problem(Index fold, ProblemOptions options) {
  if (options.family == Family::kBinomial) {
    std::vector<Index> rows = rows_;
    rows.erase(rows.begin() + starts_[fold], rows.begin() + starts_[fold + 1]);
    co_return co_await logistic::Design::start(samples_, options, rows).until(1);
  }
  // At most twice: a triangle always gives a problem.
  while (true) {
    while (!ranges_.empty() && (fold < ranges_.back().first || fold >= ranges_.back().end)) ranges_.pop_back();
    if (ranges_.empty()) ranges_.push_back({.summary = Summary(samples_, form_), .first = 0, .end = count()});
    const bool shared = form_ != Summary::Form::kRows && samples_.columns() <= kMostSharedColumns;
    while (ranges_.back().end - ranges_.back().first > 1) {
      if (shared) ranges_.push_back(Outside(ranges_.back()));
      Outside& range = ranges_.back();
      const Index middle = (range.first + range.end) / 2;
      const std::span<const Index> other = fold < middle ? rows_of(middle, range.end) : rows_of(range.first, middle);
      (fold < middle ? range.end : range.first) = middle;
      co_await range.summary.add(other.data(), std::ssize(other)).until(1.0 / (range.end - range.first + 1));
    }
    std::optional<Problem> problem = co_await ranges_.back().summary.into_problem(options);
    ranges_.pop_back();
    if (problem) co_return std::move(*problem);
    form_ = Summary::Form::kTriangle;
    ranges_.clear();
  }
}

}  // namespace reglab::linear
