#pragma once

#include <string_view>

#include "core/linear/model.h"

namespace reglab {

/// The scikit-learn estimator with the same minimiser. To standardise, put a StandardScaler in front of it.
struct ScikitLearnArguments {
  /// Ridge, Lasso or ElasticNet; at lambda = 0, LinearRegression, which takes no alpha.
  std::string_view estimator;
  double alpha = 0;
  /// Only ElasticNet takes this.
  double l1_ratio = 0;
};

ScikitLearnArguments to_scikit_learn(const Penalty& penalty, Index rows);

/// The arguments of glmnet() with the same minimiser. Its `standardize` means what ours does.
struct GlmnetArguments {
  double lambda = 0;
  double alpha = 0;
};

/// `target_deviation` is the 1/n standard deviation of y, by which glmnet divides the L2 part of its penalty.
GlmnetArguments to_glmnet(const Penalty& penalty, double target_deviation);

/// The arguments with the same minimiser for Family::kBinomial.
struct LogisticArguments {
  /// LogisticRegression's C, which is infinite at lambda = 0.
  double c = 0;
  /// Its l1_ratio is this `alpha`.
  GlmnetArguments glmnet;
};

LogisticArguments to_logistic(const Penalty& penalty, Index rows);

}  // namespace reglab
