// What a Search does only at lambda = 0, where there may be no solution, or many.
#include <algorithm>
#include <cmath>

#include "core/linear/solver.h"
#include "core/logistic/search.h"

namespace reglab::logistic {
namespace {

/// A step shows that there is a solution if it moves no row's log-odds this far. One that had to be shortened always
/// does.
constexpr double kSettledMove = 0.5;
/// The Hessian's damping can slow a run to infinity too. So unless it is tiny, the move must also have shrunk this
/// fast.
constexpr double kSettledRate = 0.25;
constexpr double kLeastMove = 1e-3;
/// The classes are separable if this many steps from so small a gradient have not settled.
constexpr int kMostFlatSteps = 2;
constexpr double kSeparationTolerance = 1e-9;
/// Each step shrinks the gradient of separable classes about e times, so a few dozen would have shown them.
constexpr int kMaxNewtonSteps = 200;

}  // namespace

// A minimum exists just if the rows, each times its sign and some positive factor, sum to zero (Stiemke's lemma). A
// Newton step that moves no row's log-odds by 1 gives such factors: the sizes of the residuals that it foresees.
Job<bool> Search::solve_unpenalized() {
  co_await start_at({});
  double last_move = INFINITY;
  int flat_steps = 0;
  for (int steps = kMaxNewtonSteps; steps > 0; --steps) {
    flat_steps += worst_miss(kSeparationTolerance) <= 1;
    const Vector before = log_odds_;
    curvature_.refresh(variances_);
    co_await improve();
    double largest_move = 0;
    for (Index i = 0; i < design_.rows; ++i) largest_move = std::max(largest_move, std::abs(log_odds_[i] - before[i]));
    if (largest_move < std::clamp(kSettledRate * last_move, kLeastMove, kSettledMove)) break;
    last_move = largest_move;
    // With a sum of losses below log 2, every row is on its own side.
    if (flat_steps == kMostFlatSteps || loss_ * design_.rows < 0.69) co_return false;
  }
  co_await settle(0);
  co_return true;
}

// Dependent columns have many weights with the same log-odds. Least squares on those finds the shortest.
Job<Done> Search::shorten() {
  const Index features = design_.intercept();
  RowMatrix x(design_.rows, features);
  for (Index j = 0; j < features; ++j) {
    // The mean goes back in, since it tells how much of the column is rounding.
    const double mean = problem_.means()[j] / problem_.scales()[j];
    for (Index i = 0; i < design_.rows; ++i) x(i, j) = design_.columns(j, i) + mean;
    co_yield {.work = 20.0 * design_.rows};
  }
  const Samples samples(std::span(x.data(), x.size()), design_.rows, features,
                        std::span(log_odds_.data(), design_.rows));
  const Solver solver(co_await start_problem(samples, {.standardize = false}));
  const LinearModel shortest = co_await solver.start_fit({});
  std::copy_n(shortest.weights.data(), features, point_.weights.data());
  co_await measure();
  curvature_.forget();
  co_return co_await settle(0);
}

}  // namespace reglab::logistic
