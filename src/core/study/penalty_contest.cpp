#include "core/study/penalty_contest.h"

#include <cmath>

#include "core/base/random.h"
#include "core/linear/kernels.h"

namespace reglab {
namespace {

constexpr double kSignal = 3;
constexpr int kFolds = 5;
constexpr int kLambdas = 33;
constexpr double kWorkPerNormal = 400;

/// Independent features of variance 1 make the error on new rows a sum of squares.
void score(Contestant& side, const Contest& contest) {
  side.weights = side.model.weights;
  side.weights[0] *= contest.options.first_unit;
  side.test_error = contest.options.noise * contest.options.noise + side.model.intercept * side.model.intercept;
  for (Index column = 0; column < side.weights.size(); ++column) {
    const double miss = side.weights[column] - contest.truth[column];
    side.test_error += miss * miss;
    if (side.weights[column] == 0) continue;
    ++side.kept;
    if (contest.truth[column] == 0) ++side.false_picks;
  }
}

}  // namespace

Job<Contest> start_contest(ContestOptions options) {
  Contest contest{options, linear::zeros(options.rows, options.features), linear::zeros(options.rows),
                  linear::zeros(options.features)};
  for (int column = 0; column < options.real; ++column) contest.truth[column] = kSignal / std::sqrt(options.real);
  for (int row = 0; row < options.rows; ++row) {
    Random random(options.seed, Stream::kData, row);
    contest.y[row] = options.noise * random.normal();
    for (int column = 0; column < options.features; ++column) {
      contest.x(row, column) = random.normal();
      contest.y[row] += contest.truth[column] * contest.x(row, column);
    }
    contest.x(row, 0) *= options.first_unit;
    co_yield {.work = kWorkPerNormal * options.features};
  }

  const Samples samples(contest.x, contest.y);
  const Solver solver(co_await start_problem(samples, {.standardize = options.standardize}));
  CrossValidationOptions trial{.path = {.lambdas = geometric_grid(Contest::kStrongest, Contest::kWeakest, kLambdas)},
                               .standardize = options.standardize,
                               .folds = assign_folds(options.rows, kFolds, options.seed)};
  for (int index = 0; index < 2; ++index) {
    Contestant& side = contest.sides[index];
    trial.path.kind = index == 0 ? PenaltyKind::kL1 : PenaltyKind::kL2;
    side.validation = co_await start_cross_validation(samples, trial).until((index + 1) / 2.0);
    side.penalty = {trial.path.kind, side.validation.lambdas[side.validation.best]};
    side.model = co_await solver.start_fit(side.penalty);
    score(side, contest);
  }
  co_return contest;
}

}  // namespace reglab
