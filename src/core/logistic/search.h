#pragma once

#include <vector>

#include "core/logistic/curvature.h"
#include "core/logistic/trail.h"

namespace reglab::logistic {

/// Minimises mean log-loss + lambda * R(w) at a fixed mix and falling lambdas, each from the ones before.
///
/// The weights are optimal when each feature's correlation is threshold * sign(w) + ridge * w, or at most the threshold
/// in size where w is zero. A step assumes a sign, or zero, for each weight and is Newton's for those, but stops a
/// weight that reaches zero. Only the features that are near the threshold are watched until those are right
/// (Tibshirani and others, 2012).
class Search {
 public:
  /// By how much a solution may miss the optimality conditions. Links hold single fits, so those go on to near
  /// rounding.
  static constexpr double kPathTolerance = 5e-9;
  static constexpr double kFitTolerance = 1e-12;

  /// `problem` must outlive this. `mix` is the penalty's L1 share.
  Search(const Problem& problem, double mix, double tolerance);

  /// `lambda` is no larger than the last one. Throws if there is no solution, or none can be certified.
  Job<LinearModel> descend_to(double lambda);
  /// Solves for lambda = 0. False if there is no solution, because the classes are separable.
  Job<bool> solve_unpenalized();
  /// As `Solver::degrees_of_freedom`, for a mix below 1 or a lambda of 0.
  [[nodiscard]] double degrees_of_freedom(double lambda, const LinearModel& model);

 private:
  void set_lambda(double lambda);
  void choose_watched();
  Job<Done> start_at(Vector weights);
  Job<Done> measure();
  Job<bool> watch_more();
  Job<Done> guess();
  Job<Done> settle(double tolerance);
  Job<Done> improve();
  Job<Done> shorten();
  void choose_signs();
  Job<Done> step();

  [[nodiscard]] double objective() const;
  [[nodiscard]] double rounding() const;
  [[nodiscard]] double worst_miss(double tolerance) const;

  const Problem& problem_;
  const Design& design_;
  double mix_;
  double tolerance_;
  Curvature curvature_;
  Trail trail_;

  double lambda_ = 0;
  /// The penalty's slope is threshold * sign(w) + ridge * w.
  double threshold_ = 0;
  double ridge_ = 0;
  Point point_;
  /// What `measure` found: two means, and three numbers for each row.
  double loss_ = 0;
  double variance_ = 0;
  Vector log_odds_, residuals_, variances_;

  /// The features whose correlations `measure` finds, after the intercept; and the rest, which have no weight.
  std::vector<Index> watched_, others_;
  /// The features that a step may move. For each, its assumed sign and how far its correlation is from the optimal one.
  std::vector<Index> active_;
  Vector signs_, misses_;
  /// About how many steps a new Hessian would have saved, since the last one.
  double wasted_steps_ = 0;
};

}  // namespace reglab::logistic
