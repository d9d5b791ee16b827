#pragma once

#include <optional>
#include <vector>

#include "core/linear/hessian.h"
#include "core/linear/system.h"

namespace reglab::linear {

/// Up to this many columns, a homotopy reaches one elastic net sooner than a descent through many lambdas.
constexpr Index kFewColumns = 64;

/// The elastic net at a fixed mix and falling lambdas, each solved from the ones before.
///
/// A step assumes a sign, or zero, for each weight and solves exactly, so the search ends as soon as the signs are
/// right. Bold steps mend every wrong sign at once (Hintermueller, Ito and Kunisch, 2002), and usually a few are
/// enough. Where they go astray, careful steps take over, which stop at each weight that reaches zero and so always
/// lower the objective (Lawson and Hanson, 1974).
class ElasticNet {
 public:
  /// `mix` is below 1. `system` must outlive this.
  ElasticNet(const System& system, double mix);

  /// `lambda` is above 0, and no larger than the last one. Gives nothing if the solution cannot be certified.
  Job<std::optional<Vector>> descend_to(double lambda);
  /// Of the last solution. It loses as many digits as the ridge is smaller than the system's trace.
  [[nodiscard]] double degrees_of_freedom();

 private:
  Job<Done> start();
  Job<bool> solve(double lambda);
  void choose_signs(const Vector& correlations);
  Job<bool> solve_active();
  bool correct();
  [[nodiscard]] Index count_wrong();

  [[nodiscard]] ConstBlock column_band(Index first) const;
  void measure(bool few);
  void correlate_all();

  const System& system_;
  double mix_;
  /// The transpose of the system's table.
  RowMatrix columns_;
  /// For each band of columns, the row from which they are all zero. That halves the work on a triangle.
  std::vector<Index> heights_;
  Hessian hessian_;

  double lambda_ = 0;
  Strength strength_;
  Vector weights_, residual_, correlations_;
  /// Whether the residual and correlations are those of the weights.
  bool measured_ = false;
  /// The solution before the last.
  double previous_lambda_ = 0;
  Vector previous_correlations_;

  bool careful_ = false;
  std::vector<Index> active_;
  /// For each active feature, its assumed sign and how far its correlation is from the optimal one.
  Vector signs_, misses_;
  int failures_ = 0;
};

}  // namespace reglab::linear
