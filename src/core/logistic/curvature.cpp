#include "core/logistic/curvature.h"

#include <algorithm>
#include <cmath>

#include "core/logistic/kernels.h"

namespace reglab::logistic {
namespace {

using linear::add_scaled;
using linear::dot;
using linear::view;

/// Dependent columns leave the Hessian singular, so its diagonal grows by a share: the least that can be factorised.
/// That changes the steps, but not where they end.
constexpr double kLeastDamping = 1e-12;
constexpr double kMostDamping = 1e-5;
/// With more features than rows, the ridge is at least this many times the damping, as a share of the trace.
constexpr double kWideDamping = 10;
/// A feature adds to the rank if this share of its square is its own.
constexpr double kIndependentShare = 1e-9;
constexpr Index kMostSteps = 24;

}  // namespace

Curvature::Curvature(const Design& design)
    : design_(design),
      weighted_(design.intercept(), design.columns.cols()),
      means_(linear::zeros(design.intercept())),
      damping_(kLeastDamping) {}

void Curvature::refresh(const Vector& variances) {
  row_weights_ = variances;
  linear::scale(1.0 / design_.rows, row_weights_.data(), design_.rows);
  roots_ = row_weights_;
  for (double& root : std::span(roots_.data(), design_.rows)) root = std::sqrt(root);
  total_ = dot(roots_.data(), roots_.data(), design_.rows);
  scale_ = 1;
  std::fill_n(means_.data(), means_.size(), NAN);
  hessian_.reset();
}

void Curvature::rescale(double mean_variance) { scale_ = mean_variance / total_; }

double Curvature::refresh_cost() const {
  const double rows = design_.rows;
  const double count = members_.size();
  const double side = std::min(rows, count);
  return (rows * count * (side + 8) + side * side * side / 2) / (rows * (4 * count + 40) + 4 * side * side);
}

Job<bool> Curvature::prepare(const std::vector<Index>& active, double ridge) {
  ridge /= scale_;
  if (hessian_ && active == active_ && ridge == ridge_) co_return true;
  active_ = active;
  ridge_ = ridge;
  double trace = 0;
  for (const Index j : active) {
    trace += total_ * design_.lengths[j] * design_.lengths[j];
    if (!std::isnan(means_[j])) continue;
    const double* const column = view(design_.columns)[j];
    means_[j] = dot(column, row_weights_.data(), design_.rows) / total_;
    weigh(column, means_[j], roots_.data(), weighted_.cols(), view(weighted_)[j]);
    co_yield {.work = 8.0 * design_.rows};
  }
  while (true) {
    if (!hessian_) hessian_.emplace(view(weighted_).first(weighted_.rows(), design_.rows), damping_);
    const double least = std::ssize(active) > design_.rows ? kWideDamping * damping_ * trace : 0;
    if (co_await hessian_->prepare(active, std::max(ridge, least))) break;
    hessian_.reset();
    if (damping_ > kMostDamping) co_return false;
    damping_ *= 100;
  }
  members_ = hessian_->members();
  members_.push_back(design_.intercept());
  history_.resize(2 * kMostSteps, std::ssize(members_));
  forget();
  co_return true;
}

// Centring the columns by their weighted means has parted them from the intercept.
void Curvature::solve_factored(double* values) {
  const Index count = std::ssize(active_);
  const double* const means = means_.data();
  for (Index i = 0; i < count; ++i) values[i] -= means[members_[i]] * values[count];
  hessian_->solve(values);
  values[count] /= total_;
  for (Index i = 0; i < count; ++i) values[count] -= means[members_[i]] * values[i];
  linear::scale(1 / scale_, values, count + 1);
}

Vector Curvature::solve(const Vector& misses) {
  const Index count = misses.size();
  const auto step = [rows = view(history_)](Index k) { return rows[2 * k]; };
  const auto fall = [rows = view(history_)](Index k) { return rows[2 * k + 1]; };
  if (steps_ > 0) {
    add_scaled(-1, misses.data(), fall(steps_ - 1), count);
    if (steps_ == kMostSteps || !(dot(step(steps_ - 1), fall(steps_ - 1), count) > 0)) forget();
  }
  Vector result = misses;
  double* const values = result.data();
  double products[kMostSteps];
  double amounts[kMostSteps];
  for (Index k = steps_ - 1; k >= 0; --k) {
    products[k] = dot(step(k), fall(k), count);
    amounts[k] = dot(step(k), values, count) / products[k];
    add_scaled(-amounts[k], fall(k), values, count);
  }
  solve_factored(values);
  for (Index k = 0; k < steps_; ++k) {
    add_scaled(amounts[k] - dot(fall(k), values, count) / products[k], step(k), values, count);
  }
  std::copy_n(values, count, step(steps_));
  std::copy_n(misses.data(), count, fall(steps_));
  ++steps_;
  return result;
}

double Curvature::degrees_of_freedom() {
  return hessian_->ridge() > 0 ? hessian_->degrees_of_freedom() : hessian_->count_independent(kIndependentShare);
}

}  // namespace reglab::logistic
