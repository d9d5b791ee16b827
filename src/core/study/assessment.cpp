#include "core/study/assessment.h"

#include "core/linear/family.h"
#include "core/linear/system.h"

namespace reglab {
namespace {

/// The MSE of any model on a problem's rows: the square of its mean miss, plus the variance of its misses. It
/// comes from a summary, and so costs the same for any number of rows.
Job<double> mean_squared_error(const Problem& problem, const LinearModel& model) {
  const linear::System& system = problem.system();
  const Index columns = problem.columns();
  const Vector weights = problem.penalized_weights(model);
  const double mean_miss = problem.target_mean() - model.predict(std::span(problem.means().data(), columns));
  const double variance = system.deviation * system.deviation;
  double unexplainable = variance;
  double error = mean_miss * mean_miss;
  for (Index row = 0; row < system.rows(); ++row) {
    const double target = system.matrix(row, columns);
    const double miss = target - linear::dot(&system.matrix(row, 0), weights.data(), columns);
    unexplainable -= target * target;
    error += miss * miss;
    co_yield {.work = 4.0 * columns};
  }
  // Where the columns explain all of y, what is left of its variance is rounding.
  co_return error + (unexplainable > 64 * linear::kEpsilon * variance ? unexplainable : 0);
}

}  // namespace

Job<Assessment> start_assessment(SharedSplit split, LinearModel model) {
  Assessment result{.model = std::move(model)};
  if (split->family() == Family::kGaussian) {
    result.training_error = co_await mean_squared_error(split->solver->problem(), result.model);
    if (split->test_summary) result.test_error = co_await mean_squared_error(*split->test_summary, result.model);
    co_return result;
  }
  const auto training = co_await start_score(Family::kBinomial, result.model, {split->x, split->y});
  result.training_error = training.loss;
  result.training_error_rate = training.error_rate;
  if (split->test_rows == 0) co_return result;
  const auto test = co_await start_score(Family::kBinomial, result.model, {split->test_x, split->test_y});
  result.test_error = test.loss;
  result.test_error_rate = test.error_rate;
  co_return result;
}

Job<Assessment> start_assessed_fit(SharedSplit split, Penalty penalty) {
  co_return co_await start_assessment(split, co_await split->solver->start_fit(penalty).until(0.9));
}

}  // namespace reglab
