#include "core/linear/problem.h"

#include <cmath>

#include "core/base/wording.h"
#include "core/linear/summary.h"
#include "core/logistic/design.h"

namespace reglab {

Problem::Problem(const RowMatrix& x, const Vector& y, ProblemOptions options)
    : Problem(start_problem({x, y}, options).finish()) {}

double Problem::target_deviation() const {
  return design_ ? std::sqrt(target_mean_ * (1 - target_mean_)) : system_->deviation;
}

Vector Problem::penalized_weights(const LinearModel& model) const {
  Vector weights = model.weights;
  for (Index j = 0; j < columns(); ++j) weights[j] *= scales_[j];
  return weights;
}

LinearModel Problem::model(Vector penalized_weights, double at_means) const {
  LinearModel result{.weights = std::move(penalized_weights)};
  // Adding zero turns -0 into 0.
  for (Index j = 0; j < columns(); ++j) result.weights[j] = result.weights[j] / scales_[j] + 0.0;
  result.intercept = at_means - linear::dot(means_.data(), result.weights.data(), columns());
  if (!std::isfinite(result.intercept)) refuse("The weights are too large to hold: rescale x or y");
  return result;
}

LinearModel Problem::model(Vector penalized_weights) const { return model(std::move(penalized_weights), target_mean_); }

LinearModel Problem::constant_model() const {
  return model(linear::zeros(columns()), design_ ? design_->base_log_odds : target_mean_);
}

double Problem::emptying_lambda() const {
  return design_ ? design_->emptying_lambda : 2 * system_->emptying_threshold();
}

Job<Problem> start_problem(Samples samples, ProblemOptions options, bool keep_rows) {
  if (options.family == Family::kBinomial) co_return co_await logistic::Design::start(samples, options).until(1);
  using linear::Summary;
  auto form = keep_rows ? Summary::Form::kRows : Summary::best_form(samples.rows(), samples.columns());
  // At most twice: a triangle always gives a problem.
  for (;; form = Summary::Form::kTriangle) {
    Summary summary(samples, form);
    co_await summary.add(nullptr, samples.rows()).until(0.9);
    std::optional<Problem> problem = co_await summary.into_problem(options);
    if (problem) co_return std::move(*problem);
  }
}

}  // namespace reglab
