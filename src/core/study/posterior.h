#pragma once

#include <cstdint>
#include <vector>

#include "core/study/bend.h"
#include "core/study/quadrature.h"

namespace reglab {

/// What is believed before any point is seen. Every intercept is as likely as any other.
struct Prior {
  /// L2 for a Gaussian on each weight, exp(-w^2 / (2 width^2)); L1 for a Laplace, exp(-|w| / width).
  PenaltyKind kind = PenaltyKind::kL2;
  double width = 1;
  /// The standard deviation of the normal noise on y. Above 0.
  double noise = 1;
};

/// Bayes' rule for the two weights of a BendProblem, which must outlive this.
///
/// Up to a constant, -log posterior = n / (2 noise^2) * (MSE + lambda * R(w)). So its peak is the ridge fit at
/// lambda = noise^2 / (n width^2), or the lasso at lambda = 2 noise^2 / (n width).
class Posterior {
 public:
  Posterior(const BendProblem& problem, const Prior& prior);

  /// The penalty whose fit is the peak. With no points every lambda gives the same fit, and this has that for one
  /// point.
  [[nodiscard]] const Penalty& penalty() const { return penalty_; }
  [[nodiscard]] WeightPair mode() const { return mode_; }
  [[nodiscard]] WeightPair mean() const { return mean_; }

  /// Minus the logarithm of each density, up to a constant. That of the posterior is their sum.
  [[nodiscard]] double prior_cost(WeightPair weights) const { return scale_ * BendProblem::cost(weights, penalty_); }
  [[nodiscard]] double data_cost(WeightPair weights) const { return scale_ * problem_.error(weights); }

  /// A model drawn at random. The same seed and index give one that moves smoothly as the prior or the points do.
  /// With no points to say how high the curve lies, its intercept is 0.
  [[nodiscard]] LinearModel draw(std::uint32_t seed, int index) const;

 private:
  /// The posterior's mass, not normalised, at each of some values of w1 with w2 held still. More `rules` give more
  /// values.
  [[nodiscard]] std::vector<Node> masses_given(double w2, int rules) const;

  const BendProblem& problem_;
  double noise_;
  /// n / (2 noise^2)
  double scale_;
  Penalty penalty_;
  WeightPair mode_;
  WeightPair mean_{};
  /// The same for w2, over all values of w1.
  std::vector<Node> second_masses_;
};

}  // namespace reglab
