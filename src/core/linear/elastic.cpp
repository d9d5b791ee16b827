#include "core/linear/elastic.h"

#include <algorithm>
#include <cmath>

namespace reglab::linear {
namespace {

/// Newton's method is quick only from a near start, so lambda falls by no more than this factor at a time.
constexpr double kLargestFall = 0.4;
/// Newton may take this many steps, and one more for each column that can be independent, before the homotopy takes
/// over.
constexpr int kMaxSteps = 30;
constexpr int kMaxSearchRounds = 50;
constexpr int kMaxRefinements = 3;
/// Failures come from a ridge that is lost in rounding, which a smaller lambda will not mend.
constexpr int kMaxFailures = 3;

}  // namespace

void ElasticNet::Dual::move_toward(const Dual& other, double share) {
  for (const auto part : {&Dual::residual, &Dual::correlations}) {
    Vector& values = this->*part;
    for (Index i = 0; i < values.size(); ++i) values[i] += share * ((other.*part)[i] - values[i]);
  }
}

ElasticNet::ElasticNet(const System& system, double mix)
    : system_(system),
      mix_(mix),
      columns_(system.columns() + 1, system.rows()),
      hessian_(view(columns_).first(system.columns(), system.rows())),
      weights_(zeros(system.columns())) {}

Job<Done> ElasticNet::start() {
  const Index rows = system_.rows();
  const Index columns = system_.columns();
  current_ = {.residual = zeros(rows), .correlations = system_.first_correlations()};
  for (Index i = 0; i < rows; ++i) {
    const double* const row = view(system_.table)[i];
    for (Index j = 0; j <= columns; ++j) columns_(j, i) = row[j];
    current_.residual[i] = row[columns];
    co_yield {.work = 30.0 * columns};
  }
  // The residual is still about b where either part of the penalty keeps the weights near 0.
  const double trace = dot(system_.lengths.data(), system_.lengths.data(), columns);
  previous_lambda_ = lambda_ = std::min(2 * system_.emptying_threshold() / mix_, 10 * trace / (1 - mix_));
  previous_ = trial_ = current_;
  co_return {};
}

Job<std::optional<Vector>> ElasticNet::descend_to(double lambda) {
  if (current_.correlations.size() == 0) co_await start();
  while (failures_ < kMaxFailures) {
    const double next = std::max(lambda, kLargestFall * lambda_);
    const bool solved = co_await solve(next);
    failures_ = solved ? 0 : failures_ + 1;
    if (next > lambda) continue;
    if (solved) co_return weights_;
    break;
  }
  co_return std::nullopt;
}

Job<bool> ElasticNet::solve(double lambda) {
  const Strength strength{.threshold = lambda * mix_ / 2, .ridge = lambda * (1 - mix_)};
  // The line through the last two solutions foresees most changes of the active set.
  const double reach = previous_lambda_ > lambda_ ? (lambda_ - lambda) / (previous_lambda_ - lambda_) : 0;
  std::swap(previous_, current_);
  current_.move_toward(previous_, 1 + std::clamp(reach, 0.0, 2.0));
  previous_lambda_ = std::exchange(lambda_, lambda);

  for (Index step = 0; step < kMaxSteps + std::min(system_.rows(), system_.columns()); ++step) {
    active_.clear();
    for (Index j = 0; j < system_.columns(); ++j) {
      if (std::abs(current_.correlations[j]) > strength.threshold) {
        active_.push_back(j);
      } else {
        weights_[j] = 0;
      }
    }
    if (!co_await hessian_.factorize(active_, strength.ridge)) break;
    co_await solve_active(strength);
    if (settled(strength)) {
      std::swap(current_, trial_);
      co_return system_.certifies(weights_, current_.correlations, strength);
    }
    current_.move_toward(trial_, best_share(strength));
  }
  co_return false;
}

// Corrections from the true residual win back the digits that the Hessian's squared condition number loses.
Job<Done> ElasticNet::solve_active(Strength strength) {
  const Index rows = system_.rows();
  const Index count = std::ssize(active_);
  const ConstBlock columns = view(columns_);
  double* const residual = trial_.residual.data();
  Vector changes = zeros(count);
  for (int round = 0;; ++round) {
    std::copy_n(columns[system_.columns()], rows, residual);
    for (const Index j : active_) add_scaled(-weights_[j], columns[j], residual, rows);
    bool exact = round > 0;
    for (Index i = 0; i < count; ++i) {
      const Index j = active_[i];
      trial_.correlations[j] = dot(columns[j], residual, rows);
      changes[i] = trial_.correlations[j] - std::copysign(strength.threshold, current_.correlations[j]) -
                   strength.ridge * weights_[j];
      exact = exact && std::abs(changes[i]) <= system_.rounding(j);
    }
    co_yield {.work = 8.0 * count * rows};
    if (exact || round == kMaxRefinements) break;
    hessian_.solve(active_, changes.data());
    for (Index i = 0; i < count; ++i) weights_[active_[i]] += changes[i];
  }
  for (Index j = 0; j < system_.columns(); ++j) {
    if (weights_[j] == 0) trial_.correlations[j] = dot(columns[j], residual, rows);
  }
  co_yield {.work = (2.0 * rows + 100) * system_.columns()};
  co_return {};
}

// Whether the weights have the signs that were assumed, and no other column passes the threshold.
bool ElasticNet::settled(Strength strength) {
  for (Index j = 0; j < system_.columns(); ++j) {
    if (weights_[j] != 0 && system_.negligible(j, weights_[j], strength.ridge)) weights_[j] = 0;
    const bool right = weights_[j] == 0 ? std::abs(trial_.correlations[j]) <= strength.threshold + system_.rounding(j)
                                        : (weights_[j] > 0) == (current_.correlations[j] > 0);
    if (!right) return false;
  }
  return true;
}

// Where the dual is least on the way from the iterate to the trial. Its derivative there is piecewise linear.
double ElasticNet::best_share(Strength strength) const {
  const double* const target = view(columns_)[system_.columns()];
  double start_slope = 0;
  double smooth_curvature = 0;
  for (Index i = 0; i < system_.rows(); ++i) {
    const double change = trial_.residual[i] - current_.residual[i];
    start_slope += strength.ridge * (current_.residual[i] - target[i]) * change;
    smooth_curvature += strength.ridge * change * change;
  }
  double low = 0;
  double high = 1;
  double share = 1;
  for (int round = 0; round < kMaxSearchRounds; ++round) {
    double slope = start_slope + share * smooth_curvature;
    double curvature = smooth_curvature;
    for (Index j = 0; j < system_.columns(); ++j) {
      const double change = trial_.correlations[j] - current_.correlations[j];
      const double correlation = current_.correlations[j] + share * change;
      if (std::abs(correlation) <= strength.threshold) continue;
      slope += (correlation - std::copysign(strength.threshold, correlation)) * change;
      curvature += change * change;
    }
    (slope > 0 ? high : low) = share;
    const double next = share - slope / curvature;
    if (low == high || std::abs(next - share) <= 1e-12 * share) break;
    share = next > low && next < high ? next : (low + high) / 2;
  }
  return share;
}

}  // namespace reglab::linear
