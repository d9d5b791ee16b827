#include "core/linear/screen.h"

#include <algorithm>
#include <cmath>

#include "core/linear/pair.h"

namespace reglab::linear {
namespace {

/// The first check chooses up to this many columns, and each later one up to twice as many more as there are.
constexpr Index kFirstColumns = 24;
/// A column this near the threshold is chosen along with those that pass it, since it may well be next.
constexpr double kNearThreshold = 0.8;
/// A correlation is trusted to this share of the largest that it could be.
constexpr double kDoubt = 1e-6;
/// Products of deviations below this may have underflowed.
constexpr double kSmallestDeviation = 1e-100;

/// With d = row - origin, sums += factor * d, and squares += d^2 unless that is null. The shift keeps a large mean from
/// drowning a column.
[[gnu::flatten]] void add_shifted(double factor, const double* row, const double* origin, Index count, double* sums,
                                  double* squares) {
  Index j = 0;
  for (; j + 2 <= count; j += 2) {
    const Pair shifted = load(row + j) - load(origin + j);
    store(sums + j, load(sums + j) + factor * shifted);
    if (squares) store(squares + j, load(squares + j) + shifted * shifted);
  }
  if (j == count) return;
  const double shifted = row[j] - origin[j];
  sums[j] += factor * shifted;
  if (squares) squares[j] += shifted * shifted;
}

}  // namespace

Samples Screen::chosen() const { return {chosen_, target_}; }

// False for any value that a Problem might refuse, so that the error comes from there.
bool Screen::measure_columns() {
  const Index rows = samples_.rows();
  const Index columns = samples_.columns();
  Vector means = zeros(columns);
  deviations_ = zeros(columns);
  target_ = zeros(rows);
  for (Index i = 0; i < rows; ++i) {
    add_shifted(1.0 / rows, samples_.x(i), samples_.x(0), columns, means.data(), deviations_.data());
    target_[i] = samples_.y(i);
  }
  for (Index j = 0; j < columns; ++j) {
    if (!(std::abs(samples_.x(0)[j]) + std::sqrt(deviations_[j]) < Problem::kMaxValue / 2)) return false;
    deviations_[j] = std::sqrt(std::max(deviations_[j] / rows - means[j] * means[j], 0.0));
  }
  return length(target_.data(), rows) < Problem::kMaxValue;
}

// Centred, and divided by the number of rows.
Vector Screen::residual_of(const Vector& weights) const {
  const Index rows = samples_.rows();
  const ConstBlock chosen = view(chosen_);
  Vector residual = zeros(rows);
  double mean = 0;
  for (Index i = 0; i < rows; ++i) {
    double miss = target_[i] - target_[0];
    for (Index j = 0; j < weights.size(); ++j) miss -= weights[j] * (chosen[i][j] - chosen[0][j]);
    residual[i] = miss;
    mean += miss / rows;
  }
  for (double& miss : residual) miss = (miss - mean) / rows;
  return residual;
}

// A bound on each column's correlation, as the penalty sees it.
Vector Screen::scores_of(const Vector& residual) const {
  const Index columns = samples_.columns();
  Vector scores = zeros(columns);
  for (Index i = 0; i < samples_.rows(); ++i) {
    add_shifted(residual[i], samples_.x(i), samples_.x(0), columns, scores.data(), nullptr);
  }
  for (Index j = 0; j < columns; ++j) {
    const double bound = std::abs(scores[j]) + kDoubt * deviations_[j] * target_deviation_;
    scores[j] = deviations_[j] < kSmallestDeviation ? INFINITY : bound / (options_.standardize ? deviations_[j] : 1);
  }
  return scores;
}

Screen::Verdict Screen::check(const Vector& weights) {
  const Index rows = samples_.rows();
  const bool first = features_.empty();
  if (first && !measure_columns()) return Verdict::kUseless;
  const Vector residual = residual_of(weights);
  if (first) target_deviation_ = length(residual.data(), rows) * std::sqrt(rows);
  if (target_deviation_ < kSmallestDeviation) return Verdict::kUseless;
  Vector scores = scores_of(residual);

  constexpr double kChosen = -1;
  for (const Index feature : features_) scores[feature] = kChosen;
  const auto passing = std::ranges::count_if(scores, [this](double score) { return score >= threshold_; });
  if (!first && 3 * passing > samples_.columns()) return Verdict::kUseless;
  for (Index added = 0; added < std::max(kFirstColumns, 2 * std::ssize(features_)); ++added) {
    double& best = *std::max_element(scores.data(), scores.data() + scores.size());
    if (added == 0 && !first && best < threshold_) return Verdict::kComplete;
    if (added > 0 && best < kNearThreshold * threshold_) break;
    best = kChosen;
  }
  features_.clear();
  for (Index j = 0; j < scores.size(); ++j) {
    if (scores[j] == kChosen) features_.push_back(j);
  }
  const Index count = std::ssize(features_);
  if (2 * count > samples_.columns()) return Verdict::kUseless;
  chosen_.resize(rows, count);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < count; ++j) chosen_(i, j) = samples_.x(i)[features_[j]];
  }
  return Verdict::kGrown;
}

}  // namespace reglab::linear
