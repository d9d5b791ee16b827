#include "core/study/sine_ridge.h"

#include "core/data/sine_data.h"
#include "core/study/quadrature.h"

namespace reglab {

SineRidge::SineRidge(const Vector& x, int degree) : noiseless_(x.size()) {
  const RowMatrix features = sine_features(x, degree);
  Vector unit(x.size());
  for (Index row = 0; row < x.size(); ++row) {
    noiseless_[row] = sine_truth(x[row]);
    for (Index other = 0; other < x.size(); ++other) unit[other] = other == row ? 1 : 0;
    solvers_.emplace_back(Problem(features, unit));
  }
}

SineRidge::Influences SineRidge::influences(double lambda) const {
  Influences all;
  all.reserve(solvers_.size());
  for (const Solver& solver : solvers_) all.push_back(solver.at({.kind = PenaltyKind::kL2, .lambda = lambda}));
  return all;
}

LinearModel SineRidge::fit(const Influences& influences, const Vector& y) {
  LinearModel sum{0, Vector::Zero(influences.front().weights.size())};
  for (Index row = 0; row < y.size(); ++row) {
    const LinearModel& influence = influences[row];
    sum.intercept += y[row] * influence.intercept;
    for (Index power = 0; power < sum.weights.size(); ++power) sum.weights[power] += y[row] * influence.weights[power];
  }
  return sum;
}

Decomposition SineRidge::decompose(const Influences& influences, double noise) const {
  Decomposition parts{.noise = noise * noise};
  for (const auto [x, weight] : quadrature()) {
    double bias = -sine_truth(x);
    for (Index row = 0; row < noiseless_.size(); ++row) {
      const double influence = sine_prediction(influences[row], x);
      bias += noiseless_[row] * influence;
      parts.variance += weight * parts.noise * influence * influence;
    }
    parts.squared_bias += weight * bias * bias;
  }
  return parts;
}

}  // namespace reglab
