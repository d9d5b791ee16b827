#include "core/logistic/search.h"

#include <algorithm>
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/dispatcher.h"
#include "core/logistic/kernels.h"

namespace reglab::logistic {
namespace {

using linear::view;
using linear::zeros;

/// Signs are quick to find only from a near start, so lambda falls by this factor at a time while that takes any work.
constexpr double kFall = 0.4;
/// On the way, the conditions need only be met to this share of the threshold.
constexpr double kPassingTolerance = 0.05;
/// A solution misses by no more than this share of lambda, and its tolerance shrinks with a loss below kSmallLoss. On
/// separable data the gradient is as small as those two, however wrong the weights are.
constexpr double kToleranceOfLambda = 1e-4;
constexpr double kSmallLoss = 0.01;
/// Beyond this the weights are 0 to hundreds of digits, and the ridge could overflow.
constexpr double kLargestLambda = 1e280;
/// A feature is watched if its correlation is foreseen to reach this share of the threshold.
constexpr double kWatchedShare = 0.95;
/// Correlated columns would all enter at once, and most leave again. See ElasticNet, which has the same rule.
constexpr Index kFewEntrants = 12;
/// With a new Hessian, a step shrinks the misses by about this factor.
constexpr double kFreshRate = 1e-3;
/// A lambda may take this many steps, and two more for each feature that can be independent.
constexpr Index kMaxSteps = 500;
constexpr int kMaxShortenings = 60;

}  // namespace

Search::Search(const Problem& problem, double mix, double tolerance)
    : problem_(problem), design_(problem.design()), mix_(mix), tolerance_(tolerance), curvature_(design_) {
  log_odds_ = residuals_ = variances_ = zeros(design_.columns.cols());
  point_.correlations = signs_ = misses_ = zeros(design_.columns.rows());
}

Job<LinearModel> Search::descend_to(double lambda) {
  if (lambda == 0 && !co_await solve_unpenalized()) {
    refuse("The classes are separable, so at lambda = 0 the weights grow without end: raise lambda");
  }
  if (lambda == 0 && curvature_.degrees_of_freedom() < std::ssize(active_)) co_await shorten();
  if (point_.weights.size() == 0) {
    co_await start_at({});
    lambda_ = kLargestLambda;
  }
  // A plain ridge has no signs to find, and so nothing to descend from.
  lambda_ = mix_ > 0 ? std::min(lambda_, design_.emptying_lambda / mix_) : 0;
  for (double fall = kFall; lambda > 0;) {
    const bool passing = fall * lambda_ > lambda;
    const double loss = loss_;
    set_lambda(passing ? fall * lambda_ : lambda);
    co_await guess();
    co_await settle(passing ? kPassingTolerance * threshold_ : 0);
    trail_.add(lambda_, point_);
    if (!passing) break;
    fall = loss_ > (1 - 1e-3) * loss ? fall * kFall : kFall;
  }
  Vector weights = zeros(design_.intercept());
  std::copy_n(point_.weights.data(), weights.size(), weights.data());
  co_return problem_.model(std::move(weights), point_.weights[design_.intercept()]);
}

double Search::degrees_of_freedom(double lambda, const LinearModel& model) {
  Vector weights = zeros(design_.intercept() + 1);
  std::copy_n(problem_.penalized_weights(model).data(), design_.intercept(), weights.data());
  weights[design_.intercept()] = model.predict(std::span(problem_.means().data(), design_.intercept()));
  start_at(std::move(weights)).finish();
  set_lambda(lambda);
  active_.assign(watched_.begin() + 1, watched_.end());
  std::erase_if(active_, [this](Index j) { return threshold_ > 0 && point_.weights[j] == 0; });
  if (!curvature_.prepare(active_, ridge_).finish()) linear::refuse_uncertified(lambda);
  return curvature_.degrees_of_freedom();
}

void Search::set_lambda(double lambda) {
  lambda_ = std::min(lambda, kLargestLambda);
  threshold_ = lambda_ * mix_;
  ridge_ = 2 * lambda_ * (1 - mix_);
}

void Search::choose_watched() {
  const double* const weights = point_.weights.data();
  const double* const correlations = point_.correlations.data();
  const double* const lengths = design_.lengths.data();
  const double least = kWatchedShare * threshold_;
  const Index features = design_.intercept();
  watched_.assign(1, features);
  others_.resize(features);
  Index count = 0;
  for (Index j = 0; j < features; ++j) {
    if (weights[j] == 0 && std::abs(correlations[j]) < least) {
      others_[count++] = j;
    } else if (lengths[j] > 0) {
      watched_.push_back(j);
    }
  }
  others_.resize(count);
}

// With no weights, it starts at the constant model. It leaves lambda at 0.
Job<Done> Search::start_at(Vector weights) {
  if (weights.size() == 0) {
    weights = zeros(design_.intercept() + 1);
    weights[design_.intercept()] = design_.base_log_odds;
  }
  point_.weights = std::move(weights);
  set_lambda(0);
  choose_watched();
  co_await measure();
  curvature_.refresh(variances_);
  co_return {};
}

// One pass over the watched features, which reads each stretch of rows twice while it is in the cache.
Job<Done> Search::measure() {
  for (const Index j : watched_) point_.correlations[j] = 0;
  const double share = 1.0 / design_.rows;
  loss_ = variance_ = 0;
  for (Index row = 0; row < design_.rows; row += kRowsPerPass) {
    const Index count = std::min(kRowsPerPass, design_.columns.cols() - row);
    const linear::ConstBlock columns = view(design_.columns).from(0, row).first(design_.columns.rows(), count);
    std::fill_n(&log_odds_[row], count, 0);
    add_columns(columns, watched_, point_.weights.data(), &log_odds_[row]);
    const RowSums sums = score_rows(&log_odds_[row], &design_.signs[row], count, &residuals_[row], &variances_[row]);
    add_products(share, columns, watched_, &residuals_[row], point_.correlations.data());
    loss_ += share * sums.loss;
    variance_ += share * sums.variance;
    co_yield {.work = count * (4.0 * watched_.size() + 40)};
  }
  co_return {};
}

// Finds the other features' correlations, and watches those that pass the threshold. False if none does.
Job<bool> Search::watch_more() {
  double* const correlations = point_.correlations.data();
  for (const Index j : others_) correlations[j] = 0;
  add_products(1.0 / design_.rows, view(design_.columns), others_, residuals_.data(), correlations);
  co_yield {.work = 2.0 * others_.size() * design_.rows};
  bool found = false;
  for (const Index j : others_) found |= std::abs(correlations[j]) > threshold_;
  if (found) choose_watched();
  co_return found;
}

// Steps from where the trail leads, unless that is worse than staying.
Job<Done> Search::guess() {
  Vector before = point_.weights;
  const double highest = objective() * (1 + rounding());
  trail_.foresee(lambda_, point_);
  choose_watched();
  curvature_.rescale(variance_);
  curvature_.forget();
  co_await step();
  curvature_.forget();
  co_await measure();
  if (objective() <= highest) co_return {};
  point_.weights.swap(before);
  choose_watched();
  co_return co_await measure();
}

// Steps until the weights are optimal, or miss by no more than `tolerance` if that is looser than a solution's.
Job<Done> Search::settle(double tolerance) {
  double last_miss = INFINITY;
  for (Index steps = kMaxSteps + 2 * std::min(design_.rows, design_.intercept()); steps > 0; --steps) {
    double miss = worst_miss(tolerance);
    if (miss <= 1 && co_await watch_more()) {
      miss = worst_miss(tolerance);
      last_miss = INFINITY;
    }
    if (miss <= 1) co_return {};
    wasted_steps_ += std::clamp(1 - std::log(miss / last_miss) / std::log(kFreshRate), 0.0, 1.0);
    last_miss = miss;
    if (wasted_steps_ > curvature_.refresh_cost()) {
      curvature_.refresh(variances_);
      wasted_steps_ = 0;
    }
    co_await improve();
  }
  // With no penalty, nearly dependent columns may keep the last digits out of reach.
  if (lambda_ == 0 && worst_miss(kPathTolerance) <= 1) co_return {};
  linear::refuse_uncertified(lambda_);
}

// One step, shortened until it does not raise the objective.
Job<Done> Search::improve() {
  const Vector before = point_.weights;
  const double highest = objective() * (1 + rounding());
  co_await step();
  for (int tries = 0; tries < kMaxShortenings; ++tries) {
    co_await measure();
    if (objective() <= highest) co_return {};
    for (const Index j : watched_) point_.weights[j] = before[j] + (point_.weights[j] - before[j]) / 3;
    wasted_steps_ = INFINITY;
  }
  linear::refuse_uncertified(lambda_);
}

// The features that have a weight become active, and so do those that pass the threshold by the most.
void Search::choose_signs() {
  const double* const weights = point_.weights.data();
  const double* const correlations = point_.correlations.data();
  const double least = threshold_ > 0 ? threshold_ * (1 + rounding()) : -1;
  std::vector<double> entrants;
  active_.clear();
  for (const Index j : std::span(watched_).subspan(1)) {
    if (weights[j] == 0 && std::abs(correlations[j]) <= least) continue;
    active_.push_back(j);
    if (weights[j] == 0) entrants.push_back(std::abs(correlations[j]));
    signs_[j] = std::copysign(1.0, weights[j] == 0 ? correlations[j] : weights[j]);
    misses_[j] = correlations[j] - threshold_ * signs_[j] - ridge_ * weights[j];
  }
  misses_[design_.intercept()] = correlations[design_.intercept()];
  if (threshold_ == 0) return;
  const Index kept = std::ssize(active_) - std::ssize(entrants);
  const double cut = linear::cut_off(entrants, 0, kFewEntrants + std::min(kept, std::abs(design_.rows - kept)) / 2);
  std::erase_if(active_, [&](Index j) { return weights[j] == 0 && std::abs(correlations[j]) < cut; });
}

// Where a weight reaches zero it is dropped, and the others go on without it (Lawson and Hanson, 1974).
Job<Done> Search::step() {
  choose_signs();
  double* const weights = point_.weights.data();
  for (bool first = true;; first = false) {
    if (!co_await curvature_.prepare(active_, ridge_)) linear::refuse_uncertified(lambda_);
    const std::vector<Index>& members = curvature_.members();
    const Index count = std::ssize(members);
    Vector misses(count);
    linear::gather(misses_.data(), members, 0, misses.data());
    const Vector changes = curvature_.solve(misses);
    if (!first) curvature_.forget();
    co_yield {.work = 4.0 * count * std::min(count, design_.rows)};

    const auto share_to_zero = [&](Index i) {
      return threshold_ > 0 && changes[i] * signs_[members[i]] < 0 ? -weights[members[i]] / changes[i] : 2;
    };
    double share = 1;
    for (Index i = 0; i < count; ++i) share = std::min(share, share_to_zero(i));
    for (Index i = 0; i < count; ++i) {
      const Index j = members[i];
      const bool leaves = share_to_zero(i) <= share;
      weights[j] = leaves ? 0 : weights[j] + share * changes[i];
      misses_[j] *= 1 - share;
      if (leaves) std::erase(active_, j);
    }
    if (share == 1) co_return {};
  }
}

double Search::objective() const {
  const double* const weights = point_.weights.data();
  double sum = loss_;
  for (const Index j : std::span(watched_).subspan(1)) {
    sum += std::abs(weights[j]) * (threshold_ + ridge_ / 2 * std::abs(weights[j]));
  }
  return sum;
}

// The share of the loss, and of each residual, that may be rounding.
double Search::rounding() const {
  const double* const weights = point_.weights.data();
  const double* const lengths = design_.lengths.data();
  double size = 0;
  for (const Index j : watched_) size += std::abs(weights[j]) * lengths[j];
  return (64 + size / 2) * linear::kEpsilon;
}

// As a multiple of what is allowed, so at most 1 for a solution.
double Search::worst_miss(double tolerance) const {
  const double strictest = lambda_ > 0 ? std::min(tolerance_, kToleranceOfLambda * lambda_) : kFitTolerance;
  const double allowed = std::max(tolerance, std::min(strictest, tolerance_ * loss_ / kSmallLoss));
  const double noise = rounding() * loss_;
  const double* const weights = point_.weights.data();
  const double* const correlations = point_.correlations.data();
  const double* const lengths = design_.lengths.data();
  // In the columns' own units, each feature's correlation takes in the intercept's times its mean.
  double worst = std::abs(correlations[design_.intercept()]) / std::max(allowed / (1 + design_.largest_mean), noise);
  for (const Index j : std::span(watched_).subspan(1)) {
    const double miss = weights[j] == 0
                            ? std::abs(correlations[j]) - threshold_
                            : std::abs(correlations[j] - std::copysign(threshold_, weights[j]) - ridge_ * weights[j]);
    worst = std::max(worst, miss / std::max(allowed * std::min(lengths[j], 1.0), noise * lengths[j]));
  }
  return worst;
}

}  // namespace reglab::logistic
