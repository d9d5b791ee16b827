#include "core/linear/lambda_range.h"

#include <algorithm>
#include <cmath>

#include "core/logistic/design.h"

namespace reglab::linear {
namespace {

/// `last_bend` lies between these multiples of `first`.
constexpr double kNarrowestRange = 1e-3;
constexpr double kWidestRange = 1e-12;
/// A ridge this many times above or below a squared singular value leaves its direction within 1% of a limit.
constexpr double kMargin = 100;
/// The noise is found by subtracting squares, so below this share of y's deviation it is lost in rounding.
constexpr double kLeastNoise = 1e-7;
/// A logistic path ends where the threshold is this share of the one that empties it, as glmnet's does, and the ridge
/// this share of one column's curvature.
constexpr double kLastThreshold = 1e-4;
constexpr double kLastRidge = 1e-5;
/// Where no weight ever changes, any range will do.
constexpr LambdaRange kAnyRange = {.first = 1, .last_bend = kNarrowestRange, .last = kNarrowestRange};

/// The deviation of what the weakest penalty leaves unexplained, as a share of y's. It is 1 if that cannot be told,
/// because there is a weight for every row.
double noise_share(const Problem& problem, const Ridge& ridge, std::span<const Knot> knots) {
  Index weights = knots.empty() ? ridge.rank() : 0;
  for (const Knot& knot : knots) weights += knot.enters ? 1 : -1;
  if (weights >= problem.rows() - 1) return 1;
  const double explained = ridge.explained_deviation() / problem.target_deviation();
  return std::sqrt(std::max(1 - explained * explained, kLeastNoise * kLeastNoise));
}

double shortest_column(const Vector& lengths) {
  double shortest = INFINITY;
  for (const double length : lengths) shortest = length > 0 ? std::min(shortest, length) : shortest;
  return shortest;
}

/// Where neither part of the penalty moves the predictions by more than a hundredth of the noise. Along a direction
/// with singular value s, a threshold t moves them by about t / s, and a ridge r by at most sd(y) r / s^2.
double negligible_lambda(const Problem& problem, double mix, const Ridge& ridge, std::span<const Knot> knots) {
  const System& system = problem.system();
  const double share = noise_share(problem, ridge, knots) / kMargin;
  double threshold = share * system.deviation * std::sqrt(ridge.smallest_square());
  if (!knots.empty()) threshold = std::min(threshold, knots.back().lambda / 4);
  // Below this, rounding may keep the lasso from being certified.
  threshold = std::max(threshold, kWidestRange * system.deviation * shortest_column(system.lengths));
  const double for_l1 = mix > 0 ? 2 * threshold / mix : INFINITY;
  const double for_l2 = mix < 1 ? share * ridge.smallest_square() / (1 - mix) : INFINITY;
  return std::min(for_l1, for_l2);
}

}  // namespace

bool fits_anything(const Problem& problem, const Ridge& ridge) { return ridge.rank() >= problem.rows() - 1; }

LambdaRange lambda_range(const Problem& problem, double mix, const Ridge& ridge, std::span<const Knot> knots) {
  double first = 0;
  double bend = 0;
  if (mix == 1 && !knots.empty()) {
    first = knots.front().lambda;
    bend = knots.back().lambda / 2;
  } else if (mix < 1 && ridge.rank() > 0) {
    const double flat = kMargin * ridge.largest_square();
    first = mix == 0 ? flat : std::min(2 * problem.system().emptying_threshold() / mix, flat / kWidestRange);
    bend = ridge.smallest_square() / kMargin;
  }
  if (!std::isnormal(first * kWidestRange)) return kAnyRange;
  bend = bend > first * kWidestRange ? std::min(bend, first * kNarrowestRange) : first * kWidestRange;
  const double negligible = problem.target_deviation() > 0 ? negligible_lambda(problem, mix, ridge, knots) : bend;
  return {.first = first, .last_bend = bend, .last = std::isnormal(negligible) ? std::min(bend, negligible) : bend};
}

LambdaRange logistic_lambda_range(const Problem& problem, double mix) {
  Vector lengths = zeros(problem.columns());
  std::copy_n(problem.design().lengths.data(), lengths.size(), lengths.data());
  const double shortest = shortest_column(lengths);
  const double longest = cut_off(std::span(lengths.data(), lengths.size()), 0, 1);
  // At the constant model, the loss is this times the mean square of the change in the log-odds.
  const double curvature = problem.target_deviation() * problem.target_deviation() / 2;
  const double flat = kMargin * curvature * dot(lengths.data(), lengths.data(), lengths.size());
  const double emptying = problem.emptying_lambda() / mix;
  const double first = mix == 0 ? flat : mix == 1 ? emptying : std::min(emptying, flat / kWidestRange);
  if (!std::isnormal(first * kWidestRange)) return kAnyRange;
  double last = kLastThreshold * first * (mix > 0 ? shortest / longest : 1);
  if (mix < 1) last = std::min(last, kLastRidge * curvature * shortest * shortest / (1 - mix));
  if (!std::isnormal(last)) last = first * kWidestRange;
  return {.first = first, .last_bend = last, .last = last};
}

}  // namespace reglab::linear
