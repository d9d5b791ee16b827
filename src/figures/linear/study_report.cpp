#include "figures/linear/study_report.h"

#include <cmath>

#include "core/base/wording.h"
#include "draw/bars.h"
#include "draw/numbers.h"
#include "draw/plot.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

std::string error_text(double value) {
  if (std::isnan(value)) return "–";
  if (value < 1e3) return rounded(value, value < 1e-4 ? 2 : 4);
  return value < 1e7 ? count_text(value) : fixed(value, 0);
}

Index kept_in(const Assessment& fit) {
  const Vector& weights = fit.model.weights;
  return weights.size() - std::count(weights.data(), weights.data() + weights.size(), 0.0);
}

/// The curve's height at the λ that is nearest on its logarithmic axis; NaN below a curve that stopped early.
double error_near(const CrossValidation& validation, double lambda) {
  const std::vector<double>& lambdas = validation.lambdas;
  if (lambda < lambdas.back()) return NAN;
  std::size_t index = 0;
  while (index + 1 < lambdas.size() && lambda <= std::sqrt(lambdas[index] * lambdas[index + 1])) {
    ++index;
  }
  return validation.mean_error[static_cast<Index>(index)];
}

/// The class that the baseline always guesses.
const std::string& commoner_class(const Study& study) {
  const Classes& classes = *study.split->plan.classes;
  return study.baseline.model.intercept > 0 ? classes.positive.name : classes.negative;
}

std::vector<Statement> test_statements(const Study& study, const Assessment& fit) {
  if (study.split->test_rows == 0) return {{"No rows are held out to test it."}};
  if (!study.split->plan.classes) {
    return {{fill("Test error is {}, against {} with no penalty.",
                  {rounded(fit.test_error), rounded(study.unpenalized.test_error)}),
             {"testError", "unpenalizedTestError"}}};
  }
  return {{fill("It puts {} of the test rows in the wrong class, against {} for always guessing {q}.",
                {percent(fit.test_error_rate), percent(study.baseline.test_error_rate), commoner_class(study)}),
           {"testErrorRate", "baselineErrorRate"}},
          {fill("Its test log-loss is {}.", {rounded(fit.test_error)}), {"testError"}}};
}

}  // namespace

std::vector<Readout> study_readouts(const Study* study, const Penalty& penalty, const Assessment& fit) {
  const bool classes = study && study->split->plan.classes;
  const auto known = [&](double value) { return study ? value : NAN; };
  Readout test{"testError", classes ? "Test log-loss" : "Test error", known(fit.test_error),
               error_text(known(fit.test_error)), Role::kTest};
  // With no rows held out there is no such error, so there is no such number to read either.
  if (study && study->split->test_rows == 0) {
    test.stands_for = std::exchange(test.key, "testRows");
    test.value = 0;
  }
  const Index count = fit.model.weights.size();
  // A phone has no room for two long numbers.
  const std::string kept = study ? fill(count < 1000 ? "{} of {}" : "{}", {kept_in(fit), count}) : "–";
  std::vector<Readout> all{
      {"error", classes ? "Training log-loss" : "Training error", known(fit.training_error),
       error_text(known(fit.training_error)), Role::kTrain},
      test,
      {"selected", "Features kept", known(static_cast<double>(kept_in(fit))), kept, role_of(penalty.kind)}};

  const auto add = [&](const char* key, const char* label, double value, const std::string& drawn = "") {
    all.push_back({.key = key, .label = label, .value = known(value), .drawn = std::isnan(known(value)) ? "–" : drawn});
  };
  const auto add_error = [&](const char* key, const char* label, double value) {
    add(key, label, value, error_text(value));
  };
  const auto add_rate = [&](const char* key, const char* label, double value) {
    // Until the study is made, either kind of target may come, and a question may name these.
    if (classes || !study) add(key, label, value, percent(value));
  };
  const Assessment none;
  const Assessment& unpenalized = study && !study->separable ? study->unpenalized : none;
  const Assessment& baseline = study ? study->baseline : none;
  add_error("unpenalizedTestError", "Test, no penalty", unpenalized.test_error);
  add_error("baselineTestError", classes ? "Test, no features" : "Test, mean alone", baseline.test_error);
  add_rate("errorRate", "Training rows in the wrong class", fit.training_error_rate);
  add_rate("testErrorRate", "Test rows in the wrong class", fit.test_error_rate);
  add_rate("unpenalizedErrorRate", "The same with no penalty", unpenalized.test_error_rate);
  add_rate("baselineErrorRate", "The same when always guessing the commoner class", baseline.test_error_rate);

  const CrossValidation* validation = study ? &study->validation : nullptr;
  add("lambda", "λ", penalty.lambda);
  add("bestLambda", "λ at the minimum", study ? validation->lambdas[validation->best] : 0);
  add("oneStandardErrorLambda", "λ by the 1 SE rule", study ? validation->lambdas[validation->one_standard_error] : 0);
  add("validationError", "Least cross-validation error", study ? validation->mean_error[validation->best] : 0);
  add("curveError", "Cross-validation error near this λ", study ? error_near(*validation, penalty.lambda) : 0);
  add("intercept", "Intercept", fit.model.intercept);
  add("features", "Features", static_cast<double>(count));
  add("trainingRows", "Training rows", study ? static_cast<double>(study->split->x.rows()) : 0);
  if (test.key != "testRows") add("testRows", "Test rows", study ? static_cast<double>(study->split->test_rows) : 0);
  return all;
}

std::vector<Statement> study_statements(const Study& study, const Penalty& penalty, const Assessment& fit) {
  const Split& split = *study.split;
  std::vector<Statement> all{
      {split.plan.classes
           ? fill("A logistic model predicts whether {q} is {q}.", {split.target, split.plan.classes->positive.name})
           : fill("A linear model predicts {q}.", {split.target})},
      {fill("{} with λ = {} keeps {} of {} {feature|features}.",
            {name_of(penalty.kind), rounded(penalty.lambda), kept_in(fit), split.plan.features.size()}),
       {"selected", "lambda"}}};
  const double best = study.validation.lambdas[study.validation.best];
  all.push_back({best == 0 ? "Cross-validation is best with no penalty."
                 : study.no_penalty_does_as_well()
                     ? fill("Cross-validation picks λ = {}, but is as good with no penalty.", {rounded(best)})
                     : fill("Cross-validation is best at λ = {}.", {rounded(best)}),
                 {"bestLambda"}});
  for (Statement& statement : test_statements(study, fit)) all.push_back(std::move(statement));
  if (study.separable) all.push_back({"With no penalty there is no fit, because some weights would grow without end."});
  return all;
}

void draw_test_errors(Scene& scene, Rect area, const Study& study, const Penalty& penalty, const Assessment& fit) {
  const std::size_t rows = study.split->test_rows;
  const bool classes = study.split->plan.classes.has_value();
  if (rows == 0) {
    draw_title(scene, area, "No test");
    return scene.paragraph("No rows are held out.", area);
  }
  std::vector<Bar> bars;
  const auto add = [&](std::string label, const Assessment& of, Color color, const char* error, const char* rate) {
    bars.push_back({.label = std::move(label),
                    .value = classes ? of.test_error_rate : of.test_error,
                    .color = color,
                    .text = classes ? percent(of.test_error_rate) : error_text(of.test_error),
                    .readout = classes ? rate : error});
  };
  add("This λ", fit, role_of(penalty.kind), "testError", "testErrorRate");
  add(study.separable ? "Weakest λ" : "No penalty", study.unpenalized, Role::kMuted, "unpenalizedTestError",
      "unpenalizedErrorRate");
  add(classes ? fill("Always {q}", {commoner_class(study)}) : "Mean alone", study.baseline, Role::kAxis,
      "baselineTestError", "baselineErrorRate");
  // The scale depends on neither λ nor anything that is veiled. A fit may be worse than the mean by any factor.
  const double most = classes ? 0.6 : 2 * study.baseline.training_error;
  const char* title = classes ? "Wrong class in {} test {row|rows}" : "Error on {} test {row|rows}";
  if (!scene.shows("testRows")) title = classes ? "Wrong class in the test rows" : "Error on the test rows";
  weight_bars(scene, area, bars, {.title = fill(title, {rows}), .range = {0, most > 0 ? most : 1}});
}

}  // namespace reglab
