#pragma once

#include <optional>
#include <vector>

#include "core/linear/hessian.h"
#include "core/linear/system.h"

namespace reglab::linear {

/// The elastic net at a fixed mix and falling lambdas, each solved from the ones before.
///
/// This is Newton's method on the dual, which is a piecewise quadratic function of the residual r (as in Li, Sun and
/// Toh, 2018): |r|^2 - 2 b'r + sum soft_threshold(a'r)^2 / ridge. A step solves exactly for the columns whose
/// correlations pass the threshold, so it ends as soon as those are the right ones.
class ElasticNet {
 public:
  /// `mix` is strictly between 0 and 1. `system` must outlive this.
  ElasticNet(const System& system, double mix);

  /// `lambda` is above 0, and no larger than the last one. Gives nothing if the solution cannot be certified.
  Job<std::optional<Vector>> descend_to(double lambda);

 private:
  /// A residual, and its correlation with every column.
  struct Dual {
    Vector residual;
    Vector correlations;

    /// this += share * (other - this)
    void move_toward(const Dual& other, double share);
  };

  Job<Done> start();
  Job<bool> solve(double lambda);
  Job<Done> solve_active(Strength strength);
  [[nodiscard]] bool settled(Strength strength);
  [[nodiscard]] double best_share(Strength strength) const;

  const System& system_;
  double mix_;
  /// The transpose of the system's table.
  RowMatrix columns_;
  Hessian hessian_;

  /// The last two lambdas and their solutions. `current_` is also the iterate, and `trial_` belongs to `weights_`.
  double lambda_ = 0;
  double previous_lambda_ = 0;
  Dual current_, previous_, trial_;
  Vector weights_;
  std::vector<Index> active_;
  int failures_ = 0;
};

}  // namespace reglab::linear
