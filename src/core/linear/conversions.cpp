#include "core/linear/conversions.h"

namespace reglab {

ScikitLearnArguments to_scikit_learn(const Penalty& penalty, Index rows) {
  const double mix = penalty.l1_share();
  if (penalty.lambda == 0) return {.estimator = "LinearRegression"};
  if (mix == 0) return {.estimator = "Ridge", .alpha = rows * penalty.lambda};
  return {.estimator = mix == 1 ? "Lasso" : "ElasticNet",
          .alpha = penalty.lambda * (1 - mix / 2),
          .l1_ratio = mix / (2 - mix)};
}

GlmnetArguments to_glmnet(const Penalty& penalty, double target_deviation) {
  const double mix = penalty.l1_share();
  const double total = mix / 2 + (1 - mix) * target_deviation;
  return {.lambda = penalty.lambda * total, .alpha = total > 0 ? mix / 2 / total : 0};
}

LogisticArguments to_logistic(const Penalty& penalty, Index rows) {
  const double mix = penalty.l1_share();
  const double lambda = penalty.lambda * (2 - mix);
  return {.c = 1 / (rows * lambda), .glmnet = {.lambda = lambda, .alpha = mix / (2 - mix)}};
}

}  // namespace reglab
