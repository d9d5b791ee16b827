#include "formats/regression_code.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/linear/conversions.h"
#include "core/linear/problem.h"

namespace reglab {
namespace {

/// That of the smallest problem with this y: the one whose only column is y itself.
double target_deviation(const Samples& samples) {
  const std::span<const double> y = samples.targets();
  return start_problem({y, samples.rows(), 1, y}, {}).finish().target_deviation();
}

bool any_column_varies(const Samples& samples) {
  const double* const end = samples.x(samples.rows());
  return !std::equal(samples.x(1), end, samples.x(0));
}

/// Of the solvers that take an L1 penalty, only saga leaves the intercept out of it.
std::string logistic_estimator(const Regression& regression) {
  const auto [c, glmnet] = to_logistic(regression.penalty, regression.samples.rows());
  if (!suits_glmnet(regression.penalty)) {
    return fill("LogisticRegression(C={}, solver=\"newton-cg\", tol=1e-13, max_iter=1000)",
                {std::isfinite(c) ? argument_text(c) : "float(\"inf\")"});
  }
  return fill("LogisticRegression(C={}, l1_ratio={}, solver=\"saga\", tol=1e-12, max_iter=20_000, random_state=0)",
              {argument_text(c), argument_text(glmnet.alpha)});
}

void add_scikit_learn(std::vector<Formula>& formulas, const Regression& regression) {
  const std::string estimator = scikit_learn_estimator(regression);
  if (!regression.standardize) return formulas.push_back({"scikit-learn", estimator});
  formulas.push_back({"scikit-learn", fill("make_pipeline(StandardScaler(), {})", {estimator})});
  formulas.push_back(
      {"Its weights", regression.standardized ? "model[-1].coef_" : "model[-1].coef_ / model[0].scale_"});
}

void add_r(std::vector<Formula>& formulas, const Regression& regression) {
  const Samples& samples = regression.samples;
  // glmnet refuses such data, and a single column too.
  if (target_deviation(samples) == 0 || !any_column_varies(samples)) {
    formulas.push_back({"R", "numeric(ncol(x))"});
  } else if (suits_glmnet(regression.penalty)) {
    formulas.push_back(
        {"glmnet", fill("glmnet({}, {}, control = {})", {samples.columns() == 1 ? "cbind(x, 0)" : "x",
                                                         glmnet_arguments(regression), kGlmnetPrecision})});
    if (regression.standardized) {
      formulas.push_back({"Its weights", "coef(model)[-1] * sqrt(colMeans(scale(x, scale = FALSE)^2))"});
    }
  } else {
    formulas.push_back(
        {"R", "local({" + ridge_in_r(regression, "; ") + (regression.standardized ? "})" : " / spread})")});
  }
}

}  // namespace

const char* loss_name(const Regression& regression) {
  return regression.family == Family::kBinomial ? "log-loss" : "MSE";
}

std::string scikit_learn_estimator(const Regression& regression) {
  if (regression.family == Family::kBinomial) return logistic_estimator(regression);
  const auto [estimator, alpha, l1_ratio] = to_scikit_learn(regression.penalty, regression.samples.rows());
  if (estimator == "LinearRegression") return "LinearRegression(tol=1e-13)";
  if (estimator == "Ridge") return fill("Ridge(alpha={}, solver=\"svd\")", {argument_text(alpha)});
  return fill(
      "{}(alpha={}{}, tol=1e-14, max_iter=1_000_000)",
      {estimator, argument_text(alpha), estimator == "ElasticNet" ? ", l1_ratio=" + argument_text(l1_ratio) : ""});
}

bool suits_glmnet(const Penalty& penalty) { return penalty.lambda > 0 && penalty.l1_share() > 0; }

std::string glmnet_arguments(const Regression& regression) {
  const bool logistic = regression.family == Family::kBinomial;
  const auto [lambda, alpha] = logistic ? to_logistic(regression.penalty, regression.samples.rows()).glmnet
                                        : to_glmnet(regression.penalty, target_deviation(regression.samples));
  // Given as one column, y must have several rows of each class.
  return fill("{}, alpha = {}, lambda = {}, standardize = {}",
              {logistic ? "cbind(1 - y, y), family = \"binomial\"" : "y", argument_text(alpha), argument_text(lambda),
               regression.standardize ? "TRUE" : "FALSE"});
}

std::string ridge_in_r(const Regression& regression, std::string_view separator) {
  std::string code = "centred <- scale(x, scale = FALSE)";
  const auto add = [&](std::string_view statement) { code.append(separator).append(statement); };
  add(regression.standardize ? "spread <- sqrt(colMeans(centred^2))" : "spread <- 1");
  if (regression.standardize) add("spread[spread == 0] <- 1");
  add("s <- svd(t(t(centred) / spread))");
  if (regression.family == Family::kBinomial) {
    add("kept <- s$d > 1e-13 * s$d[1]");
    add("z <- cbind(1, t(t(s$u) * s$d)[, kept])");
    add(fill("ridge <- diag(c(0, rep(2 * nrow(x) * {}, sum(kept))))", {argument_text(regression.penalty.lambda)}));
    add("b <- numeric(ncol(z))");
    add("newton <- function(p) solve(crossprod(z, z * p * (1 - p)) + ridge, crossprod(z, y - p) - ridge %*% b, tol = "
        "0)");
    add("for (step in 1:60) b <- b + newton(plogis(drop(z %*% b)))");
    add("drop(s$v[, kept, drop = FALSE] %*% b[-1])");
    return code;
  }
  add(fill("gain <- ifelse(s$d > 1e-13 * s$d[1], s$d / (s$d^2 + nrow(x) * {}), 0)",
           {argument_text(regression.penalty.lambda)}));
  add("drop(s$v %*% (gain * crossprod(s$u, y - mean(y))))");
  return code;
}

std::vector<Formula> objective_of(const Regression& regression) {
  std::vector<Formula> formulas{{"Objective", fill(regression.standardize ? "{} + {} · {}, on standardised columns"
                                                                          : "{} + {} · {}, on the columns as they are",
                                                   {loss_name(regression), exact_text(regression.penalty.lambda),
                                                    penalty_formula(regression.penalty)})}};
  if (!regression.basis.empty()) formulas.push_back({"Columns of x", regression.basis});
  add_scikit_learn(formulas, regression);
  add_r(formulas, regression);
  return formulas;
}

std::vector<Formula> objective_of(const Figure& figure) {
  if (auto own = figure.objective()) return std::move(*own);
  const auto fit = figure.regression();
  return fit ? objective_of(*fit) : std::vector<Formula>{};
}

}  // namespace reglab
