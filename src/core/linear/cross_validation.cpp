#include "core/linear/cross_validation.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/linear/folds.h"

namespace reglab {
namespace {

/// Adds the mean loss of each of a path's models on some rows to `errors`.
Job<Done> score(Family family, const Path& path, Samples samples, std::span<const Index> rows, double* errors) {
  const Index count = std::ssize(path.models);
  // A model in each column, so that one pass over a row predicts for all of them.
  RowMatrix weights = linear::zeros(samples.columns(), count);
  Vector intercepts = linear::zeros(count);
  for (Index i = 0; i < count; ++i) {
    intercepts[i] = path.models[i].intercept;
    for (Index j = 0; j < samples.columns(); ++j) weights(j, i) = path.models[i].weights[j];
    co_yield {.work = 10.0 * samples.columns()};
  }
  Vector predictions = linear::zeros(count);
  for (Index done = 0; const Index row : rows) {
    std::copy_n(intercepts.data(), count, predictions.data());
    linear::add_rows(1, samples.x(row), 1, linear::view(weights), predictions.data());
    const double target = samples.y(row);
    for (Index i = 0; i < count; ++i) errors[i] += loss(family, predictions[i], target);
    co_yield {.work = 2.0 * weights.size() + (family == Family::kBinomial ? 100.0 : 8.0) * count,
              .done = static_cast<double>(++done) / rows.size()};
  }
  for (Index i = 0; i < count; ++i) errors[i] /= rows.size();
  co_return {};
}

double error_of_constant(const Problem& problem, Samples samples, std::span<const Index> rows) {
  const double prediction = problem.constant_model().intercept;
  double sum = 0;
  for (const Index row : rows) sum += loss(problem.family(), prediction, samples.y(row));
  return sum / rows.size();
}

void summarize(CrossValidation& result) {
  const Index folds = result.fold_errors.rows();
  const Index count = result.fold_errors.cols();
  result.mean_error = linear::zeros(count);
  result.standard_error = linear::zeros(count);
  Vector differences = linear::zeros(folds);
  for (Index i = 0; i < count; ++i) {
    double sum = 0;
    for (Index fold = 0; fold < folds; ++fold) sum += result.fold_errors(fold, i);
    if (!std::isfinite(sum)) refuse("The held-out errors are too large to hold: rescale x or y");
    result.mean_error[i] = sum / folds;
    for (Index fold = 0; fold < folds; ++fold) differences[fold] = result.fold_errors(fold, i) - result.mean_error[i];
    result.standard_error[i] = linear::length(differences.data(), folds) / std::sqrt(folds * (folds - 1.0));
  }
  result.choose_among(count);
}

}  // namespace

void CrossValidation::choose_among(Index count) {
  const auto largest_within = [&](double limit) {
    Index found = -1;
    for (Index i = 0; i < count; ++i) {
      if (mean_error[i] <= limit && (found < 0 || lambdas[i] > lambdas[found])) found = i;
    }
    return found;
  };
  const double least = *std::min_element(mean_error.data(), mean_error.data() + count);
  best = largest_within(least);
  one_standard_error = largest_within(least + standard_error[best]);
}

Job<std::vector<int>> start_folds(Index rows, int folds, std::uint64_t seed) {
  if (folds < 2) refuse("folds must be at least 2, not {}", {std::to_string(folds)});
  if (folds > rows) refuse("folds is {}, but x has only {} rows", {std::to_string(folds), std::to_string(rows)});
  std::vector<int> numbers(rows);
  for (Index row = 0; row < rows; ++row) numbers[row] = static_cast<int>(row % folds);
  // Random::shuffle, with pauses.
  Random random(seed, Stream::kSplit);
  for (Index count = rows; count > 1; --count) {
    std::swap(numbers[count - 1], numbers[random.below(count)]);
    if (count % linear::kRowsPerPause == 0) co_yield {.work = linear::kRowsPerPause * linear::kWorkPerRow};
  }
  co_return numbers;
}

Job<std::vector<int>> start_folds(Samples samples, Family family, int folds, std::uint64_t seed) {
  const Index rows = samples.rows();
  std::vector<int> numbers = co_await start_folds(rows, folds, seed);
  if (family == Family::kGaussian) co_return numbers;
  // Each class takes one run of the numbers 0, 1, ..., folds - 1, 0, 1, ... and is shuffled as its rows arrive.
  Random random(seed, Stream::kSplit);
  Index dealt = 0;
  for (const bool positive : {false, true}) {
    std::vector<Index> members;
    for (Index row = 0; row < rows; ++row) {
      if (row % linear::kRowsPerPause == 0) co_yield {.work = linear::kRowsPerPause * linear::kWorkPerRow};
      if ((samples.y(row) == 1) != positive) continue;
      members.push_back(row);
      numbers[row] = static_cast<int>(dealt++ % folds);
      std::swap(numbers[row], numbers[members[random.below(members.size())]]);
    }
  }
  co_return numbers;
}

Job<CrossValidation> start_cross_validation(Samples samples, CrossValidationOptions options) {
  options.path.validate(samples.columns());
  linear::Folds folds(samples);
  co_await folds.group(options.folds);
  const ProblemOptions scaling{.standardize = options.standardize, .family = options.family};
  std::vector<double>& lambdas = options.path.lambdas;
  const Index count = lambdas.empty() ? PathOptions::kDefaultLambdas : std::ssize(lambdas);
  if (folds.count() > Samples::kMaxCells / count) {
    refuse("folds is {}; the limit for {} lambdas is {}",
           {std::to_string(folds.count()), std::to_string(count), std::to_string(Samples::kMaxCells / count)});
  }

  const Penalty penalty{.kind = options.path.kind, .mix = options.path.mix};
  const bool defaults = lambdas.empty();
  const double start = defaults ? 1 / (folds.count() + 1.0) : 0;
  if (defaults) {
    const Solver solver(co_await start_problem(samples, scaling).until(start / 2));
    lambdas = co_await solver.start_default_lambdas(penalty).until(start);
  }

  CrossValidation result{.lambdas = lambdas, .fold_errors = linear::zeros(folds.count(), count)};
  if (options.keep_models) result.fold_paths.resize(folds.count());
  double empty_error = 0;
  double emptying_lambda = 0;
  for (Index fold = 0; fold < folds.count(); ++fold) {
    const auto done = [&](double share) { return start + (1 - start) * (fold + share) / folds.count(); };
    const Solver solver(co_await folds.training_problem(fold, scaling).until(done(0.4)));
    Path path = co_await solver.start_path(options.path).until(done(0.7));
    co_await score(options.family, path, samples, folds.held_out(fold), &result.fold_errors(fold, 0)).until(done(1));
    if (options.keep_models) result.fold_paths[fold] = std::move(path);
    if (!defaults) continue;
    empty_error += error_of_constant(solver.problem(), samples, folds.held_out(fold)) / folds.count();
    emptying_lambda = std::max(emptying_lambda, solver.problem().emptying_lambda());
  }
  summarize(result);

  // A fold may keep a weight at the lambda that empties the whole data's model, and so hide that the mean alone is
  // best.
  const double emptying = emptying_lambda / penalty.l1_share();
  if (std::isfinite(emptying) && emptying > lambdas[0] && empty_error < result.mean_error[result.best]) {
    lambdas[0] = emptying;
    co_return co_await start_cross_validation(samples, std::move(options));
  }
  co_return result;
}

}  // namespace reglab
