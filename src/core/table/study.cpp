#include "core/table/study.h"

#include <algorithm>
#include <cmath>

#include "core/linear/folds.h"
#include "core/random.h"
#include "core/table/wording.h"
#include "core/text.h"

namespace reglab {
namespace {

constexpr Index kFolds = 10;
constexpr std::size_t kFewestTrainingRows = 3;
/// The least lambda of a study, as a share of the greatest. A wider range would leave a slider too coarse.
constexpr double kWidestRange = 1e-8;

Job<Done> gather(const Table& table, const TablePlan& plan, std::span<const std::size_t> rows, RowMatrix& x,
                 Vector& y) {
  x.resize(std::ssize(rows), std::ssize(plan.features));
  y.resize(x.rows());
  const Index block = 1 + 50'000 / x.cols();
  for (Index first = 0; first < x.rows(); first += block) {
    copy_rows(table, plan, rows.subspan(first, std::min(block, x.rows() - first)), &x(first, 0), &y[first]);
    co_yield {.work = 20.0 * block * x.cols(), .done = static_cast<double>(first) / x.rows()};
  }
  co_return {};
}

/// The MSE of any model on a problem's rows: the square of its mean miss, plus the variance of its misses.
Job<double> mean_squared_error(const Problem& problem, const LinearModel& model) {
  const linear::System& system = problem.system();
  const Index columns = problem.columns();
  const Vector weights = problem.penalized_weights(model);
  const double mean_miss = problem.target_mean() - model.predict(std::span(problem.means().data(), columns));
  const double variance = system.deviation * system.deviation;
  double unexplainable = variance;
  double error = mean_miss * mean_miss;
  for (Index row = 0; row < system.rows(); ++row) {
    const double target = system.table(row, columns);
    const double miss = target - linear::dot(&system.table(row, 0), weights.data(), columns);
    unexplainable -= target * target;
    error += miss * miss;
    co_yield {.work = 4.0 * columns};
  }
  // Where the columns explain all of y, what is left of its variance is rounding.
  co_return error + (unexplainable > 64 * linear::kEpsilon * variance ? unexplainable : 0);
}

/// From a round number above these to a power of ten below them, each to three figures so that it can be typed.
std::vector<double> round_grid(const std::vector<double>& lambdas) {
  const auto power_below = [](double value) { return std::pow(10, std::floor(std::log10(value))); };
  const double unit = power_below(lambdas.front());
  const double first = unit * (std::floor(lambdas.front() / unit) + 1);
  std::vector<double> grid =
      geometric_grid(first, power_below(std::max(lambdas.back(), first * kWidestRange)), PathOptions::kDefaultLambdas);
  for (double& lambda : grid) lambda = parse_number(printed("%.2e", lambda)).value_or(lambda);
  return grid;
}

}  // namespace

std::size_t held_out_count(std::size_t rows, double share) {
  const auto count = static_cast<std::size_t>(share * static_cast<double>(rows) + 1e-9);
  if (rows - count < kFewestTrainingRows) {
    tabular::refuse("That leaves {} {row|rows} to fit, and cross-validation needs {}. {}.",
                    {rows - count, kFewestTrainingRows, count > 0 ? "Hold out fewer" : "Add rows, or fill their gaps"});
  }
  return count;
}

Job<SharedSplit> start_split(SharedTable table, TablePlan plan, std::size_t held_out, std::uint32_t seed) {
  const auto split = std::make_shared<Split>();
  // Selection sampling (Knuth's Algorithm S) draws exactly `held_out` rows and keeps their order.
  Random random(seed, Stream::kTestData);
  std::size_t left = plan.rows.size();
  std::vector<std::size_t> training;
  std::vector<std::size_t> test;
  training.reserve(left - held_out);
  test.reserve(held_out);
  for (std::size_t row = 0; row < table->rows; ++row) {
    if (plan.rows.contains(row)) (random.below(left--) < held_out - test.size() ? test : training).push_back(row);
    if (row % linear::kRowsPerPause == 0) co_yield {.work = linear::kRowsPerPause * linear::kWorkPerRow};
  }
  if (held_out > 0) {
    co_await gather(*table, plan, test, split->x, split->y).until(0.1);
    split->held_out = co_await start_problem({split->x, split->y}, {}).until(0.2);
  }
  co_await gather(*table, plan, training, split->x, split->y).until(0.5);
  split->solver.emplace(co_await start_problem({split->x, split->y}, {}).until(1));
  split->target = table->columns[plan.target].name;
  split->plan = std::move(plan);
  co_return split;
}

Job<Assessment> start_assessment(SharedSplit split, Penalty penalty) {
  Assessment result{.model = co_await split->solver->start_fit(penalty).until(0.9), .test_error = NAN};
  result.training_error = co_await mean_squared_error(split->solver->problem(), result.model);
  if (split->held_out) result.test_error = co_await mean_squared_error(*split->held_out, result.model);
  co_return result;
}

Job<Study> start_study(SharedSplit split, Penalty penalty, std::uint32_t seed) {
  const Solver& solver = *split->solver;
  const Index rows = split->x.rows();
  Study study{.split = split, .baseline_test_error = NAN};
  CrossValidationOptions options{.path = {penalty.kind, penalty.mix}};
  options.path.lambdas = round_grid(co_await solver.start_default_lambdas(penalty).until(0.05));
  study.path = co_await solver.start_path(options.path).until(0.1);
  study.unpenalized = co_await start_assessment(split, {}).until(0.15);
  if (split->held_out) {
    const LinearModel mean = solver.problem().model(linear::zeros(split->x.cols()));
    study.baseline_test_error = co_await mean_squared_error(*split->held_out, mean);
  }
  options.folds = co_await start_folds(rows, static_cast<int>(std::min(kFolds, rows)), seed);
  study.validation = co_await start_cross_validation({split->x, split->y}, std::move(options)).until(1);
  co_return study;
}

}  // namespace reglab
