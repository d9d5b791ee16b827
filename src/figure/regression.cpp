#include "figure/regression.h"

#include "core/linear/conversions.h"
#include "core/linear/solver.h"
#include "core/text.h"

namespace reglab {
namespace {

/// That of the smallest problem with this y: the one whose only column is y itself.
double target_deviation(const Samples& samples) {
  const std::span<const double> y = samples.targets();
  return start_problem({y, samples.rows(), 1, y}, {}).finish().target_deviation();
}

/// Enough digits to reproduce a fit, without the noise in the last ones.
std::string argument(double value) { return printed("%.14g", value); }

}  // namespace

std::string penalty_formula(const Penalty& penalty) {
  if (penalty.kind == PenaltyKind::kL1) return "Σ|w|";
  if (penalty.kind == PenaltyKind::kL2) return "Σw²";
  return "(" + argument(penalty.mix) + " · Σ|w| + " + argument(1 - penalty.mix) + " · Σw²)";
}

std::string scikit_learn_estimator(const Regression& regression) {
  const auto [estimator, alpha, l1_ratio] = to_scikit_learn(regression.penalty, regression.samples.rows());
  if (estimator == "LinearRegression") return "LinearRegression()";
  return std::string(estimator) + "(alpha=" + argument(alpha) +
         (estimator == "ElasticNet" ? ", l1_ratio=" + argument(l1_ratio) : "") + ")";
}

std::string glmnet_arguments(const Regression& regression) {
  const auto [lambda, alpha] = to_glmnet(regression.penalty, target_deviation(regression.samples));
  return "alpha = " + argument(alpha) + ", lambda = " + argument(lambda) +
         ", standardize = " + (regression.standardize ? "TRUE" : "FALSE");
}

std::vector<Formula> objective_of(const Regression& regression) {
  const std::string estimator = scikit_learn_estimator(regression);
  return {
      {"Objective", "MSE + " + exact_text(regression.penalty.lambda) + " · " + penalty_formula(regression.penalty) +
                        (regression.standardize ? ", on standardised columns" : ", on the columns as they are")},
      {"scikit-learn", regression.standardize ? "make_pipeline(StandardScaler(), " + estimator + ")" : estimator},
      {"glmnet", "glmnet(x, y, " + glmnet_arguments(regression) + ")"},
  };
}

Sheet weights_sheet(const Regression& regression) {
  Sheet sheet{{"feature", "weight"}};
  sheet.add("(intercept)", {regression.model.intercept});
  for (Index index = 0; index < regression.model.weights.size(); ++index) {
    sheet.add(regression.features[index], {regression.model.weights[index]});
  }
  return sheet;
}

Sheet samples_sheet(const Regression& regression) {
  Sheet sheet{regression.features};
  sheet.columns.push_back(regression.target);
  const auto row = [samples = regression.samples, owner = regression.owner](std::size_t index) {
    const auto at = static_cast<Index>(index);
    std::vector<double> cells(samples.x(at), samples.x(at) + samples.columns());
    cells.push_back(samples.y(at));
    return cells;
  };
  if (regression.owner) {
    sheet.made_rows = regression.samples.rows();
    sheet.make_row = row;
  } else {
    for (Index index = 0; index < regression.samples.rows(); ++index) {
      for (const double cell : row(index)) sheet.values.push_back(cell);
    }
  }
  return sheet;
}

Sheet l1_and_l2_sheet(const Solver& solver, std::initializer_list<double> lambdas) {
  Sheet sheet{{"λ", "w₁ under L1", "w₂ under L1", "w₁ under L2", "w₂ under L2"}};
  for (const double lambda : lambdas) {
    const Vector lasso = solver.at({PenaltyKind::kL1, lambda}).weights;
    const Vector ridge = solver.at({PenaltyKind::kL2, lambda}).weights;
    sheet.add({lambda, lasso[0], lasso[1], ridge[0], ridge[1]});
  }
  return sheet;
}

std::vector<Formula> Figure::objective() const {
  const auto fit = regression();
  return fit ? objective_of(*fit) : std::vector<Formula>{};
}

}  // namespace reglab
