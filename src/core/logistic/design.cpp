#include "core/logistic/design.h"

#include <algorithm>
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/gram.h"
#include "core/linear/summary.h"

namespace reglab::logistic {
namespace {

/// Rows are turned into columns this many at a time, so that both stay in the cache.
constexpr Index kRowsPerCopy = 32;

/// Throws unless y holds both 0 and 1, and nothing else.
void check_classes(std::span<const double> y) {
  double sum = 0;
  for (std::size_t row = 0; row < y.size(); ++row) {
    sum += y[row];
    if (y[row] == 0 || y[row] == 1) continue;
    refuse("y: row {} must be 0 or 1 for the binomial family, not {}",
           {std::to_string(row), std::isnan(y[row]) ? Word("NaN") : y[row]});
  }
  if (sum == 0 || sum == y.size()) refuse("y is {} in every row; the binomial family needs both 0 and 1", {y[0]});
}

}  // namespace

Job<Problem> Design::start(Samples samples, ProblemOptions options, std::span<const Index> rows) {
  check_classes(samples.targets());
  const Index count = rows.empty() ? samples.rows() : std::ssize(rows);
  const Index features = samples.columns();
  const auto design = std::make_shared<Design>();
  design->rows = count;
  design->columns.resize(features + 1, linear::padded(count));
  design->signs = linear::zeros(linear::padded(count));
  design->lengths = linear::zeros(features + 1);
  const linear::Block columns = linear::view(design->columns);
  double* const ones = columns[features];

  // Every row is shifted by the first, which leaves a constant column exactly zero.
  const double* const origin = samples.x(rows.empty() ? 0 : rows[0]);
  double positives = 0;
  for (Index first = 0; first < count; first += kRowsPerCopy) {
    const Index height = std::min(kRowsPerCopy, count - first);
    const double* from[kRowsPerCopy];
    for (Index i = 0; i < height; ++i) {
      const Index row = rows.empty() ? first + i : rows[first + i];
      from[i] = samples.x(row);
      if (!(linear::dot(from[i], from[i], features) < Problem::kMaxValue)) linear::check_row(samples, row);
      positives += samples.y(row);
      design->signs[first + i] = 2 * samples.y(row) - 1;
      ones[first + i] = 1;
    }
    for (Index j = 0; j < features; ++j) {
      for (Index i = 0; i < height; ++i) columns[j][first + i] = from[i][j] - origin[j];
    }
    co_yield {.work = height * (50 + 10.0 * features), .done = 0.6 * first / count};
  }
  if (positives == 0 || positives == count) {
    refuse("One fold holds every row whose y is {}, which leaves a single class to fit; spread them over two folds",
           {positives == 0 ? 1 : 0});
  }

  Problem problem;
  problem.rows_ = count;
  problem.target_mean_ = positives / count;
  problem.means_ = problem.deviations_ = problem.scales_ = linear::zeros(features);
  for (Index j = 0; j <= features; ++j) std::fill(columns[j] + count, columns[j + 1], 0);
  for (Index j = 0; j < features; ++j) {
    double* const column = columns[j];
    const double shift = linear::dot(column, ones, count) / count;
    linear::add_scaled(-shift, ones, column, count);
    const double mean = problem.means_[j] = origin[j] + shift;
    const double deviation = problem.deviations_[j] =
        linear::beyond_rounding(linear::length(column, count) / std::sqrt(count), mean);
    const double scale = problem.scales_[j] = options.standardize && deviation > 0 ? deviation : 1;
    linear::scale(deviation > 0 ? 1 / scale : 0, column, count);
    design->lengths[j] = deviation / scale;
    if (deviation > 0) design->largest_mean = std::max(design->largest_mean, std::abs(mean) / scale);
    const double correlation = linear::dot(column, design->signs.data(), count) / (2 * count);
    design->emptying_lambda = std::max(design->emptying_lambda, std::abs(correlation));
    co_yield {.work = 10.0 * count, .done = 0.6 + 0.4 * j / features};
  }
  design->lengths[features] = 1;
  design->base_log_odds = std::log(positives / (count - positives));
  problem.design_ = design;
  co_return problem;
}

}  // namespace reglab::logistic
