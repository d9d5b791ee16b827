#include "core/linear/elastic.h"

#include <algorithm>
#include <cmath>

namespace reglab::linear {
namespace {

/// The search is quick only from a near start, so lambda falls by no more than this factor at a time.
constexpr double kLargestFall = 0.4;
/// It may take this many steps, and one more for each column that can be independent, before the homotopy takes over.
constexpr int kMaxSteps = 30;
constexpr int kMaxRefinements = 3;
/// Failures come from a ridge that is lost in rounding, which a smaller lambda will not mend.
constexpr int kMaxFailures = 3;

}  // namespace

ElasticNet::ElasticNet(const System& system, double mix)
    : system_(system),
      mix_(mix),
      columns_(system.columns() + 1, system.rows()),
      heights_(system.columns() / kBand + 1),
      hessian_(view(columns_).first(system.columns(), system.rows())) {}

Job<Done> ElasticNet::start() {
  const Index columns = system_.columns();
  for (Index i = 0; i < system_.rows(); ++i) {
    const double* const row = view(system_.table)[i];
    for (Index j = 0; j <= columns; ++j) {
      columns_(j, i) = row[j];
      if (row[j] != 0 && j < columns) heights_[j / kBand] = i + 1;
    }
    co_yield {.work = 30.0 * columns};
  }
  residual_ = zeros(system_.rows());
  for (Vector* values : {&weights_, &signs_, &misses_}) *values = zeros(columns);
  previous_correlations_ = correlations_ = system_.first_correlations();
  // The residual is still about b where either part of the penalty keeps the weights near 0. A plain ridge has no signs
  // to find, and so nothing to descend from.
  if (mix_ > 0) lambda_ = std::min(2 * system_.emptying_threshold() / mix_, 10 * system_.trace() / (1 - mix_));
  co_return {};
}

Job<std::optional<Vector>> ElasticNet::descend_to(double lambda) {
  if (residual_.size() == 0) co_await start();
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

double ElasticNet::degrees_of_freedom() {
  if (mix_ > 0) std::erase_if(active_, [this](Index feature) { return weights_[feature] == 0; });
  hessian_.prepare(active_, strength_.ridge).finish();
  return hessian_.degrees_of_freedom();
}

Job<bool> ElasticNet::solve(double lambda) {
  strength_ = {.threshold = lambda * mix_ / 2, .ridge = lambda * (1 - mix_)};
  // The line through the last two solutions foresees most changes of sign.
  const double reach =
      previous_lambda_ > lambda_ ? std::clamp((lambda_ - lambda) / (previous_lambda_ - lambda_), 0.0, 2.0) : 0;
  Vector foreseen = std::exchange(previous_correlations_, correlations_);
  scale(-reach, foreseen.data(), foreseen.size());
  add_scaled(1 + reach, correlations_.data(), foreseen.data(), foreseen.size());
  previous_lambda_ = std::exchange(lambda_, lambda);
  Vector last_weights = weights_;

  careful_ = false;
  choose_signs(foreseen);
  Index fewest_wrong = system_.columns() + 1;
  for (Index step = 0; step < kMaxSteps + std::min(system_.rows(), system_.columns()); ++step) {
    if (!co_await solve_active()) break;
    const Index wrong = count_wrong();
    if (wrong == 0) co_return system_.certifies(weights_, correlations_, strength_);
    const bool astray = !careful_ && wrong >= std::exchange(fewest_wrong, wrong);
    if (astray) {
      careful_ = true;
      weights_.swap(last_weights);
      measured_ = false;
    }
    choose_signs(astray ? foreseen : correlations_);
  }
  measured_ = false;
  co_return false;
}

void ElasticNet::choose_signs(const Vector& correlations) {
  active_.clear();
  for (Index j = 0; j < system_.columns(); ++j) {
    const bool kept = careful_ && weights_[j] != 0;
    if (kept || mix_ == 0 || std::abs(correlations[j]) > strength_.threshold) {
      active_.push_back(j);
      signs_[j] = std::copysign(1.0, kept ? weights_[j] : correlations[j]);
    } else if (weights_[j] != 0) {
      weights_[j] = 0;
      measured_ = false;
    }
  }
}

// Corrections from the true residual win back the digits that the Hessian's squared condition number loses. False if
// it is singular.
Job<bool> ElasticNet::solve_active() {
  const bool few = 3 * std::ssize(active_) < 2 * system_.columns();
  for (int round = 0;; ++round) {
    if (round > 0 || !measured_) measure(few);
    bool exact = round > 0;
    for (const Index j : active_) {
      misses_[j] = correlations_[j] - signs_[j] * strength_.threshold - strength_.ridge * weights_[j];
      exact = exact && std::abs(misses_[j]) <= system_.rounding(j);
    }
    if (exact || round == kMaxRefinements) break;
    do {
      if (!co_await hessian_.prepare(active_, strength_.ridge)) co_return false;
      co_yield {.work = (10.0 * active_.size() + 2.0 * system_.columns()) * system_.rows()};
    } while (!correct());
  }
  if (few) correlate_all();
  measured_ = true;
  co_return true;
}

// Moves the weights so as to cancel the misses. False if a careful step ends early, and drops a weight that reached 0.
bool ElasticNet::correct() {
  const std::vector<Index>& members = hessian_.members();
  const Index count = std::ssize(members);
  Vector changes = zeros(count);
  for (Index i = 0; i < count; ++i) changes[i] = misses_[members[i]];
  hessian_.solve(changes.data());
  const auto share_to_zero = [&](Index i) {
    return careful_ && changes[i] * signs_[members[i]] < 0 ? -weights_[members[i]] / changes[i] : 2;
  };
  double share = 1;
  for (Index i = 0; i < count; ++i) share = std::min(share, share_to_zero(i));
  active_.clear();
  for (Index i = 0; i < count; ++i) {
    const Index j = members[i];
    const bool leaves = share_to_zero(i) <= share;
    weights_[j] = leaves ? 0 : weights_[j] + share * changes[i];
    misses_[j] *= 1 - share;
    if (!leaves) active_.push_back(j);
  }
  return std::ssize(active_) == count;
}

// The weights that lack the signs that were assumed, and the other columns that pass the threshold.
Index ElasticNet::count_wrong() {
  Index wrong = 0;
  for (Index j = 0; j < system_.columns(); ++j) {
    if (weights_[j] != 0 && system_.negligible(j, weights_[j], strength_.ridge)) weights_[j] = 0;
    const bool right = weights_[j] == 0 ? std::abs(correlations_[j]) <= strength_.threshold + system_.rounding(j)
                                        : mix_ == 0 || weights_[j] * signs_[j] > 0;
    if (!right) ++wrong;
  }
  return wrong;
}

ConstBlock ElasticNet::column_band(Index first) const {
  const Index count = std::min(kBand, system_.columns() - first);
  return view(columns_).from(first, 0).first(count, heights_[first / kBand]);
}

void ElasticNet::correlate_all() {
  double* const correlations = correlations_.data();
  std::fill_n(correlations, system_.columns(), 0);
  for (Index j = 0; j < system_.columns(); j += kBand) {
    subtract_product(column_band(j), residual_.data(), correlations + j);
  }
  scale(-1, correlations, system_.columns());
}

// Finds the residual of the weights and its correlations, with the active columns alone if those are few.
void ElasticNet::measure(bool few) {
  const Index rows = system_.rows();
  const ConstBlock columns = view(columns_);
  double* const residual = residual_.data();
  std::copy_n(columns[system_.columns()], rows, residual);
  if (few) {
    for (const Index j : active_) add_scaled(-weights_[j], columns[j], residual, heights_[j / kBand]);
    for (const Index j : active_) correlations_[j] = dot(columns[j], residual, heights_[j / kBand]);
  } else {
    for (Index j = 0; j < system_.columns(); j += kBand) add_rows(-1, &weights_[j], 1, column_band(j), residual);
    correlate_all();
  }
}

}  // namespace reglab::linear
