#include "core/linear/summary.h"

#include <algorithm>
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/gram.h"

namespace reglab::linear {
namespace {

/// A column's squares may have underflowed if it is shorter than this.
constexpr double kShortestGramColumn = 1e-120;
/// Rank decisions never put more than this share of a column down to rounding, however large its mean.
constexpr double kMostNoise = 1e-8;
/// Storing a column may have given it a deviation of this share of its mean.
constexpr double kStoredNoise = 8 * kEpsilon;

void multiply(const double* values, const double* factors, double* to, Index count) {
  for (Index i = 0; i + 2 <= count; i += 2) store(to + i, load(values + i) * load(factors + i));
  if (count % 2 == 1) to[count - 1] = values[count - 1] * factors[count - 1];
}

}  // namespace

void check_row(const Samples& samples, Index row) {
  for (Index column = 0; column <= samples.columns(); ++column) {
    const bool target = column == samples.columns();
    const double value = target ? samples.y(row) : samples.x(row)[column];
    if (std::abs(value) <= Problem::kMaxValue) continue;
    const std::string at_row = std::to_string(row);
    const std::string at_column = std::to_string(column);
    if (std::isfinite(value)) {
      if (target) refuse("y: row {} is {}; the limit is {} in size", {at_row, value, Problem::kMaxValue});
      refuse("x: row {}, column {} is {}; the limit is {} in size", {at_row, at_column, value, Problem::kMaxValue});
    }
    const char* const name = std::isnan(value) ? "NaN" : "infinity";
    if (target) refuse("y: row {} must be a finite number, not {}", {at_row, name});
    refuse("x: row {}, column {} must be a finite number, not {}", {at_row, at_column, name});
  }
}

double beyond_rounding(double deviation, double mean) {
  return deviation > std::max(kStoredNoise * std::abs(mean), std::numeric_limits<double>::min()) ? deviation : 0;
}

Summary::Form Summary::best_form(Index rows, Index columns) {
  if (rows - 1 <= columns) return Form::kRows;
  return static_cast<double>(rows) * columns * columns < kSmallProblem ? Form::kTriangle : Form::kGram;
}

Summary::Summary(Samples samples, Form form) : samples_(samples), form_(form) {
  const Index width = form == Form::kGram ? padded(samples.columns() + 1) : samples.columns() + 1;
  squares_ = shifted_means_ = zeros(width);
  matrix_ = form == Form::kRows ? RowMatrix(samples.rows() - 1, width) : zeros(width, width);
}

void Summary::write_contrast(Index row, double* contrast) {
  const Index columns = samples_.columns();
  const double share = 1.0 / (count_ + 1);
  const double scale = std::sqrt(count_ * share);
  const double* const x = samples_.x(row);
  const double* const origin = samples_.x(origin_);
  double* const means = shifted_means_.data();
  Pair squares = {};
  Index j = 0;
  for (; j + 2 <= columns; j += 2) {
    const Pair values = load(x + j);
    const Pair step = (values - load(origin + j)) - load(means + j);
    squares += values * values;
    store(means + j, load(means + j) + share * step);
    store(contrast + j, scale * step);
  }
  for (; j <= columns; ++j) {
    const double value = j < columns ? x[j] : samples_.y(row);
    const double step = (value - (j < columns ? origin[j] : samples_.y(origin_))) - means[j];
    squares[0] += value * value;
    means[j] += share * step;
    contrast[j] = scale * step;
  }
  if (!(squares[0] + squares[1] < Problem::kMaxValue * Problem::kMaxValue)) check_row(samples_, row);
  ++count_;
}

Job<Done> Summary::add(const Index* rows, Index count) {
  const Index width = matrix_.cols();
  const Index height = std::min(kBlockRows, count);
  RowMatrix contrasts = zeros(form_ == Form::kRows ? 0 : height, width);
  Vector scratch = zeros(form_ == Form::kGram ? height * width : height + width);
  Index next = 0;
  if (count_ == 0 && count > 0) {
    origin_ = rows ? rows[0] : 0;
    check_row(samples_, origin_);
    count_ = next = 1;
  }
  while (next < count) {
    const Block block = (form_ == Form::kRows ? view(matrix_).from(count_ - 1, 0) : view(contrasts))
                            .first(std::min(height, count - next), width);
    for (Index i = 0; i < block.rows; ++i, ++next) {
      write_contrast(rows ? rows[next] : next, block[i]);
      if (form_ == Form::kRows) add_squares(block[i], squares_.data(), width);
    }
    if (form_ == Form::kGram) {
      co_await add_gram(1, block, view(matrix_), scratch.data());
    } else if (form_ == Form::kTriangle) {
      for (Index k = 0; k < width; ++k) {
        reflect_rows(&matrix_(k, k), block.from(0, k), scratch.data());
        co_yield {.work = 4 * block.from(0, k).cells()};
      }
    }
    co_yield {.work = 10 * block.cells() + 100.0 * block.rows, .done = static_cast<double>(next) / count};
  }
  co_return {};
}

double Summary::mean(Index column) const {
  return (column < samples_.columns() ? samples_.x(origin_)[column] : samples_.y(origin_)) + shifted_means_[column];
}

double Summary::column_length(Index column) const {
  if (form_ == Form::kGram) return std::sqrt(matrix_(column, column));
  if (squares_[column] > kShortestGramColumn * kShortestGramColumn) return std::sqrt(squares_[column]);
  const Index rows = form_ == Form::kRows ? count_ - 1 : column + 1;
  return rows == 0 ? 0 : length(matrix_.data() + column, rows, matrix_.cols());
}

// Factorises the correlations, whose conditioning does not depend on units, and leaves columns of unit length.
Job<bool> Summary::factorize_gram(const Vector& deviations) {
  const Index columns = samples_.columns();
  const Block gram = view(matrix_).first(columns, columns + 1);
  Vector factors = zeros(columns + 1);
  for (Index j = 0; j <= columns; ++j) {
    if (column_length(j) < kShortestGramColumn && shifted_means_[j] != 0) co_return false;
    if (deviations[j] > 0) factors[j] = 1 / column_length(j);
  }
  for (Index i = 0; i < columns; ++i) {
    for (Index j = i; j <= columns; ++j) gram[i][j] *= factors[i] * factors[j];
    gram[i][i] = 1;
    co_yield {.work = 4.0 * columns};
  }
  co_return co_await accurate_cholesky(gram);
}

Job<std::optional<Problem>> Summary::into_problem(ProblemOptions options) {
  const Index columns = samples_.columns();
  const Index rows = form_ == Form::kRows ? count_ - 1 : columns;
  const double root_count = std::sqrt(count_);
  // Rounding comes from storing the data, in proportion to its mean, and from our own rotations.
  const auto stored_noise = [&](Index column) { return kStoredNoise * std::abs(mean(column)); };
  const double rotation_noise = 8 * kEpsilon * std::sqrt(count_ + columns);

  Vector deviations = zeros(columns + 1);
  for (Index j = 0; j <= columns; ++j) {
    deviations[j] = beyond_rounding(column_length(j) / root_count, mean(j));
    if (j % 16 == 0) co_yield {.work = 16 * 20.0 * rows};
  }
  if (form_ == Form::kGram && !co_await factorize_gram(deviations)) co_return std::nullopt;

  Problem problem;
  problem.rows_ = count_;
  problem.target_mean_ = mean(columns);
  problem.means_ = zeros(columns);
  problem.deviations_ = zeros(columns);
  problem.scales_ = zeros(columns);
  const ConstBlock matrix = view(matrix_);
  System system{.matrix = rows == matrix.rows ? std::move(matrix_) : RowMatrix(rows, columns + 1),
                .lengths = zeros(columns),
                .noise = zeros(columns),
                .deviation = deviations[columns]};
  Vector factors = zeros(columns + 1);
  for (Index j = 0; j <= columns; ++j) {
    const double scale = j < columns && options.standardize && deviations[j] > 0 ? deviations[j] : 1;
    if (deviations[j] > 0) factors[j] = (form_ == Form::kGram ? deviations[j] : 1 / root_count) / scale;
    if (j == columns) break;
    problem.means_[j] = mean(j);
    problem.deviations_[j] = deviations[j];
    problem.scales_[j] = scale;
    system.lengths[j] = deviations[j] / scale;
    system.noise[j] = (std::min(stored_noise(j), kMostNoise * deviations[j]) + rotation_noise * deviations[j]) / scale;
  }
  for (Index i = 0; i < rows; ++i) {
    multiply(matrix[i], factors.data(), view(system.matrix)[i], columns + 1);
    if (i % 16 == 0) co_yield {.work = 16 * 10.0 * columns};
  }
  matrix_ = {};
  problem.system_ = std::make_shared<const System>(std::move(system));
  co_return problem;
}

}  // namespace reglab::linear
