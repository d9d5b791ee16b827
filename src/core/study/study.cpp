#include "core/study/study.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/linear/kernels.h"
#include "core/linear/large.h"

namespace reglab {
namespace {

constexpr Index kFolds = 10;
constexpr Index kFoldsIfLarge = 5;
/// The least of a study's first hundred lambdas, as a share of the greatest.
constexpr double kWidestRange = 1e-8;
constexpr int kFurtherLambdasPerDecade = 8;
/// A lambda beyond the first hundred is chosen only if it takes this share off the error. Links that were made when
/// there were no others so keep their answer, unless it was wrong.
constexpr double kLeastGain = 0.01;

/// A search that may stop early takes this many lambdas at a time, which span half a power of ten.
constexpr int kStretch = 10;
constexpr int kMostStretches = 24;
/// Until the model has taken this share off the training error, a flat curve only means that it has not begun to fit.
constexpr double kBegun = 0.1;

double power_below(double value) { return std::pow(10, std::floor(std::log10(value))); }

/// The next number above with one figure.
double round_above(double value) { return power_below(value) * (std::floor(value / power_below(value)) + 1); }

/// With three figures, so that it can be typed.
double typable(double lambda) { return parse_number(with_digits(lambda, 3)).value_or(lambda); }

/// The first hundred, on which links depend, fall from a round number above the range to a power of ten below its last
/// bend. More follow to a power of ten below its end.
std::vector<double> round_grid(const LambdaRange& range) {
  const double first = round_above(range.first);
  const double hundredth = power_below(std::max(range.last_bend, first * kWidestRange));
  std::vector<double> grid = geometric_grid(first, hundredth, PathOptions::kDefaultLambdas);
  const auto further = std::lround(kFurtherLambdasPerDecade * std::log10(hundredth / power_below(range.last)));
  for (int step = 1; step <= further; ++step) {
    grid.push_back(hundredth * std::pow(10, -1.0 * step / kFurtherLambdasPerDecade));
  }
  for (double& lambda : grid) lambda = typable(lambda);
  return grid;
}

void prefer_first_hundred(CrossValidation& validation) {
  const double least = validation.mean_error[validation.best];
  validation.choose_among(PathOptions::kDefaultLambdas);
  if (least < (1 - kLeastGain) * validation.mean_error[validation.best]) {
    validation.choose_among(validation.mean_error.size());
  }
}

/// Over the whole range in which the model changes; for a linear one, on to 0.
Job<Done> search_whole(Study& study, CrossValidationOptions options) {
  const Split& split = *study.split;
  const Penalty penalty{.kind = options.path.kind, .mix = options.path.mix};
  options.path.lambdas = round_grid(co_await split.solver->start_lambda_range(penalty).until(0.05));
  study.path = co_await split.solver->start_path(options.path).until(0.1);
  // A fold's classes may be separable, and then there is no fit at 0.
  if (split.family() == Family::kGaussian) options.path.lambdas.push_back(0);
  study.validation = co_await start_cross_validation({split.x, split.y}, std::move(options)).until(1);
  prefer_first_hundred(study.validation);
  co_return {};
}

/// Adds the errors at some smaller lambdas. Each fold's own errors are not kept.
void extend(CrossValidation& validation, const CrossValidation& further) {
  const auto join = [](Vector& values, const Vector& more) {
    const Vector first = std::exchange(values, linear::zeros(values.size() + more.size()));
    std::copy_n(more.data(), more.size(), std::copy_n(first.data(), first.size(), values.data()));
  };
  validation.lambdas.insert(validation.lambdas.end(), further.lambdas.begin(), further.lambdas.end());
  join(validation.mean_error, further.mean_error);
  join(validation.standard_error, further.standard_error);
  validation.choose_among(validation.mean_error.size());
}

/// Whether the curve has risen a standard error above its least, or its last stretch has gained next to nothing.
bool has_levelled_off(const CrossValidation& validation) {
  const Vector& errors = validation.mean_error;
  const double least = errors[validation.best];
  const Index earlier = errors.size() - kStretch;
  return errors[errors.size() - 1] > least + validation.standard_error[validation.best] ||
         (earlier > 0 && least > (1 - kLeastGain) * *std::min_element(errors.data(), errors.data() + earlier));
}

/// Down from `first`, a stretch at a time, until smaller lambdas no longer help. Those are the dear ones: on a large
/// table, nearly all the time of a whole path goes on models that only overfit.
Job<Done> search_until_level(Study& study, CrossValidationOptions options, double first) {
  const Split& split = *study.split;
  Descent descent(*split.solver, {.kind = options.path.kind, .mix = options.path.mix});
  double done = 0;
  for (int stretch = 0; stretch < kMostStretches; ++stretch) {
    for (int step = 0; step < kStretch; ++step) {
      const double lambda = typable(first * std::pow(10, -0.5 * (stretch + 1.0 * step / kStretch)));
      study.path.models.push_back(co_await descent.start_next(lambda));
      study.path.lambdas.push_back(lambda);
      options.path.lambdas.push_back(lambda);
    }
    const Assessment reached = co_await start_assessment(study.split, study.path.models.back());
    const bool begun = reached.training_error < (1 - kBegun) * study.baseline.training_error;
    if (!begun && stretch + 1 < kMostStretches) continue;
    done += (1 - done) / 3;
    extend(study.validation, co_await start_cross_validation({split.x, split.y}, options).until(done));
    options.path.lambdas.clear();
    if (has_levelled_off(study.validation)) break;
  }
  study.stopped_early = true;
  co_return {};
}

/// The lambda from which to search with an early stop; or 0, if the whole path costs little more.
Job<double> first_to_search(const Solver& solver, Penalty penalty) {
  const Problem& problem = solver.problem();
  // A linear ridge pays for one factorisation, however many lambdas follow.
  const bool ridge = penalty.l1_share() == 0;
  if (ridge && problem.family() == Family::kGaussian) co_return 0;
  if (ridge) co_return round_above((co_await solver.start_lambda_range(penalty)).first);
  const double emptying = problem.emptying_lambda() / penalty.l1_share();
  co_return std::isnormal(emptying) ? round_above(emptying) : 0;
}

}  // namespace

Job<Study> start_study(SharedSplit split, StudyOptions given) {
  const Solver& solver = *split->solver;
  const bool quick = !given.whole_search && linear::is_large(split->x.rows(), split->x.cols());
  Study study{.split = split, .folds = static_cast<int>(quick ? kFoldsIfLarge : std::min(kFolds, split->x.rows()))};
  study.baseline = co_await start_assessment(split, solver.problem().constant_model());
  CrossValidationOptions options{.path = {given.penalty.kind, given.penalty.mix}};
  options.family = split->family();
  options.folds = co_await start_folds({split->x, split->y}, split->family(), study.folds, given.seed);
  const double first = quick ? co_await first_to_search(solver, given.penalty) : 0;
  if (first > 0) {
    co_await search_until_level(study, std::move(options), first).until(0.85);
  } else {
    co_await search_whole(study, std::move(options)).until(0.95);
  }
  study.separable = co_await solver.start_separable();
  if (study.separable) {
    study.unpenalized = co_await start_assessment(split, study.path.models.back());
  } else {
    study.unpenalized = co_await start_assessed_fit(split, {}).until(1);
  }
  co_return study;
}

}  // namespace reglab
