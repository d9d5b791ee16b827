#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/linear/model.h"
#include "figure/figure.h"

namespace reglab {

class Solver;

/// A penalised linear fit, with all that it takes to reproduce it elsewhere.
struct Regression {
  /// A view of the figure's own data, good until its next update.
  Samples samples;
  std::vector<std::string> features;
  std::string target = "y";
  Penalty penalty;
  bool standardize = true;
  LinearModel model;
  /// If set, it keeps `samples` good for longer, and they need not be copied.
  std::shared_ptr<const void> owner;
};

/// R(w) in symbols: "Σ|w|".
std::string penalty_formula(const Penalty& penalty);
/// "Lasso(alpha=0.15)", and "alpha = 1, lambda = 0.15".
std::string scikit_learn_estimator(const Regression& regression);
std::string glmnet_arguments(const Regression& regression);

std::vector<Formula> objective_of(const Regression& regression);

/// The intercept, then each feature's weight in its own units.
Sheet weights_sheet(const Regression& regression);
/// The features, then the target.
Sheet samples_sheet(const Regression& regression);

/// The two weights of a problem under L1 and under L2, at each of `lambdas`.
Sheet l1_and_l2_sheet(const Solver& solver, std::initializer_list<double> lambdas);

}  // namespace reglab
