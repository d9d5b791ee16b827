#pragma once

// A linear fit in the words of scikit-learn and R, for the Numbers panel and the exported scripts alike.
// tests/hosts/scripts runs both.

#include <string>
#include <string_view>

#include "model/regression.h"

namespace reglab {

/// By default both libraries stop after a few digits.
inline constexpr std::string_view kGlmnetPrecision = "list(thresh = 1e-24, maxit = 1e8)";
/// "Lasso(alpha=0.15, tol=1e-14, max_iter=1_000_000)"
std::string scikit_learn_estimator(const Regression& regression);

/// "MSE" or "log-loss"
const char* loss_name(const Regression& regression);

/// glmnet iterates, and on correlated columns only an L1 penalty lets it get near the answer.
bool suits_glmnet(const Penalty& penalty);
/// Those after x: "y, alpha = 1, lambda = 0.15, standardize = TRUE"
std::string glmnet_arguments(const Regression& regression);
/// For the other penalties: statements of base R, with `separator` between them. The last has the value of the weights
/// that the penalty sees, and dividing those by `spread` gives them in the data's units.
std::string ridge_in_r(const Regression& regression, std::string_view separator);

/// The objective, and code that gives the screen's weights from `x` and `y`.
std::vector<Formula> objective_of(const Regression& regression);
/// The figure's own, or else that of its regression.
std::vector<Formula> objective_of(const Figure& figure);

}  // namespace reglab
