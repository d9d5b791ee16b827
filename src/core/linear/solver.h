#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/linear/problem.h"

namespace reglab {

namespace linear {
class Dispatcher;
}  // namespace linear

/// A lambda at which the lasso's weights change direction, because one of them stops or starts being zero.
struct Knot {
  double lambda = 0;
  Index feature = 0;
  /// Whether the feature enters the model as lambda falls, or leaves it.
  bool enters = true;
};

/// The lambdas between which a penalty changes the model.
struct LambdaRange {
  /// Every weight is 0 here, or where the ridge gets there first, no more than about 1% of its unpenalised size.
  double first = 0;
  /// Past the lasso's last knot, or else the smallest singular value, and from 3 to 12 powers of ten below `first`.
  /// Links depend on these two.
  double last_bend = 0;
  /// No larger. A weaker penalty moves the predictions by less than about a hundredth of the noise.
  double last = 0;
};

struct PathOptions {
  static constexpr Index kMaxLambdas = 10'000;
  static constexpr int kDefaultLambdas = 100;

  PenaltyKind kind = PenaltyKind::kL2;
  double mix = 0.5;
  /// In any order. Leave it empty for `Solver::start_default_lambdas`.
  std::vector<double> lambdas;

  /// Throws for a bad mix or lambda, or for more lambdas than kMaxLambdas or more weights than Samples::kMaxCells.
  void validate(Index columns) const;
};

/// One model for each lambda.
struct Path {
  std::vector<double> lambdas;
  std::vector<LinearModel> models;
};

/// The exact minimiser of MSE + lambda * R(w), for any penalty. Zeros are exactly 0, and lambda = 0 is least squares,
/// with the shortest penalised weights if it has many solutions. A solution that fails the optimality conditions is an
/// Error.
///
///     const Solver solver(Problem(polynomial_features(x, 12), y));
///     const LinearModel model = solver.at({.kind = PenaltyKind::kL1, .lambda = 0.01});
///
/// Keep it while the data stays the same: it factorises when first asked, after which an L1 or L2 model costs about one
/// product of a columns x columns matrix with a vector. The elastic net has nothing to keep, and costs about as much
/// as a first L1 call, so ask `path` for many lambdas. No answer depends on what was asked before. Copies share the
/// factorisations.
///
/// For a problem of Family::kBinomial, read mean log-loss for MSE. Every lambda is then a search of its own, which
/// meets the optimality conditions to 1e-8; there are no knots; and lambda = 0 is an Error if the classes are
/// separable.
class Solver {
 public:
  explicit Solver(Problem problem);

  [[nodiscard]] const Problem& problem() const;

  [[nodiscard]] LinearModel at(const Penalty& penalty) const { return start_fit(penalty).finish(); }
  [[nodiscard]] Path path(PathOptions options) const { return start_path(std::move(options)).finish(); }
  /// The lasso's, largest first, as far as they are above `least`. Below 1e-12 of the first, the list ends at any knot
  /// that rounding leaves in doubt. They live until the solver is asked for a smaller lambda.
  [[nodiscard]] std::span<const Knot> knots(double least = 0) const { return start_knots(least).finish(); }
  /// The effective number of weights of `model`, which is `at(penalty)`, not counting the intercept: the trace of the
  /// hat matrix of its non-zero weights (Zou, Hastie and Tibshirani, 2007). For L1 that is how many there are.
  [[nodiscard]] double degrees_of_freedom(const Penalty& penalty, const LinearModel& model) const;

  /// The same, a slice at a time. The solver must stay where it is until the job is finished or destroyed.
  Job<LinearModel> start_fit(Penalty penalty) const;
  Job<Path> start_path(PathOptions options) const;
  Job<std::span<const Knot>> start_knots(double least = 0) const;
  /// Neither of these reads `penalty.lambda`.
  Job<LambdaRange> start_lambda_range(Penalty penalty) const;
  /// 100 values that fall geometrically over that range, except that for kGaussian the last is 0.
  Job<std::vector<double>> start_default_lambdas(Penalty penalty) const;
  /// Whether a plane has each class on its own side, but for rows that lie on it. The loss then has no minimum, and
  /// the weights grow without end as lambda falls. It is false for kGaussian.
  Job<bool> start_separable() const;

 private:
  friend class Descent;

  std::shared_ptr<linear::Dispatcher> dispatcher_;
};

/// A path that is solved one lambda at a time, each from the ones before.
class Descent {
 public:
  /// `penalty.lambda` is not read.
  Descent(const Solver& solver, Penalty penalty);

  /// `lambda` is no larger than the last one. The descent must stay where it is until the job is over.
  Job<LinearModel> start_next(double lambda);

 private:
  struct Searches;

  std::shared_ptr<linear::Dispatcher> dispatcher_;
  Penalty penalty_;
  std::shared_ptr<Searches> searches_;
};

/// `count` values from `first` to `last`, each a fixed multiple of the one before.
std::vector<double> geometric_grid(double first, double last, int count);

}  // namespace reglab
