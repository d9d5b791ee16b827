#include "core/study/bend.h"

#include <cmath>
#include <numbers>

#include "core/base/random.h"

namespace reglab {

SineSample BendSource::sample(const SineOptions& options) const {
  Random random(options.seed, Stream::kData);
  SineSample sample{Vector(options.count), Vector(options.count)};
  const double first = random.uniform();
  for (int row = 0; row < options.count; ++row) {
    // Steps of the golden ratio round a circle are evenly spread after any number of them.
    const double x = least_x + (most_x - least_x) * std::fmod(first + row * std::numbers::phi, 1);
    sample.x[row] = x;
    sample.y[row] = truth[0] * x + truth[1] * x * x + options.noise * random.normal();
  }
  return sample;
}

BendProblem::BendProblem(const Vector& x, const Vector& y) : columns_(polynomial_features(x, 2)), y_(y) {
  if (rows() == 0) return;
  const Problem& problem = solver_.emplace(Problem(columns_, y_, {.standardize = false})).problem();
  for (Index row = 0; row < rows(); ++row) {
    const std::array centred{columns_(row, 0) - problem.means()[0], columns_(row, 1) - problem.means()[1],
                             y_[row] - problem.target_mean()};
    for (int cell = 0; cell < 9; ++cell)
      covariances_[cell / 3][cell % 3] += centred[cell / 3] * centred[cell % 3] / rows();
  }
}

LinearModel BendProblem::model(WeightPair weights) const {
  Vector both(2);
  both[0] = weights[0];
  both[1] = weights[1];
  return solver_ ? solver_->problem().model(both) : LinearModel{0, both};
}

double BendProblem::error(WeightPair weights) const {
  const auto& [first, second, target] = covariances_;
  const auto [w1, w2] = weights;
  const double sum =
      target[2] + w1 * (first[0] * w1 + 2 * (first[1] * w2 - first[2])) + w2 * (second[1] * w2 - 2 * second[2]);
  // Rounding may take a perfect fit just below 0.
  return sum > 0 ? sum : 0;
}

WeightPair BendProblem::gradient(WeightPair weights) const {
  const auto slope = [&](const std::array<double, 3>& row) {
    return 2 * (row[0] * weights[0] + row[1] * weights[1] - row[2]);
  };
  return {slope(covariances_[0]), slope(covariances_[1])};
}

double BendProblem::cost(WeightPair weights, const Penalty& penalty) {
  const auto [w1, w2] = weights;
  return penalty.lambda * (penalty.kind == PenaltyKind::kL1 ? std::abs(w1) + std::abs(w2) : w1 * w1 + w2 * w2);
}

WeightPair BendProblem::best(const Penalty& penalty) const {
  return solver_ ? pair_of(solver_->at(penalty)) : WeightPair{};
}

WeightPair BendProblem::best_along(int which, WeightPair weights, const Penalty& penalty) const {
  const double l1 = penalty.lambda * penalty.l1_share();
  weights[which] = 0;
  const double pull = soft_threshold(-gradient(weights)[which], l1);
  if (pull != 0) weights[which] = pull / (2 * (covariances_[which][which] + penalty.lambda - l1));
  return weights;
}

}  // namespace reglab
