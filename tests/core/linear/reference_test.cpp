// Against what scikit-learn and glmnet found: see tests/reference/linear.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "core/data/diabetes.h"
#include "core/linear/conversions.h"
#include "core/linear/cross_validation.h"
#include "oracle.h"

namespace reglab {
namespace {

using Json = nlohmann::json;

Json problems(const char* path = "reference/linear/fixtures.json") {
  std::ifstream file(path);
  return Json::parse(std::string(std::istreambuf_iterator(file), {}));
}

Data data_of(const Json& problem) {
  if (problem["name"] == "diabetes") return {diabetes().x, diabetes().y};
  Data data{RowMatrix(problem["x"].size(), problem["x"][0].size()), Vector(problem["y"].size())};
  for (Index i = 0; i < data.x.rows(); ++i) {
    for (Index j = 0; j < data.x.cols(); ++j) data.x(i, j) = problem["x"][i][j].get<double>();
    data.y[i] = problem["y"][i].get<double>();
  }
  return data;
}

PathOptions options_of(const Json& mix, const Json& lambdas) {
  const PenaltyKind mixed = mix == 1 ? PenaltyKind::kL1 : PenaltyKind::kElastic;
  return {mix == 0 ? PenaltyKind::kL2 : mixed, mix.get<double>(), lambdas.get<std::vector<double>>()};
}

void expect_close(double found, const Json& reference, double tolerance) {
  const auto expected = reference.get<double>();
  EXPECT_NEAR(found, expected, expected == 0 ? 0 : tolerance * (1 + std::abs(expected)));
}

void expect_model(const LinearModel& model, const Json& expected, double tolerance) {
  ASSERT_EQ(model.weights.size() + 1, std::ssize(expected));
  expect_close(model.intercept, expected[0], tolerance);
  for (Index j = 0; j < model.weights.size(); ++j) expect_close(model.weights[j], expected[j + 1], tolerance);
}

TEST(Reference, TheConvertedArgumentsGiveTheSameModelsInScikitLearnAndGlmnet) {
  int compared = 0;
  for (const Json& problem : problems()) {
    const Data data = data_of(problem);
    for (const Json& fit : problem["fits"]) {
      SCOPED_TRACE(problem["name"].dump() + " at mix " + fit["mix"].dump());
      const Solver solver(Problem(data.x, data.y, {.standardize = fit["standardize"].get<bool>()}));
      const PathOptions options = options_of(fit["mix"], problem["lambdas"]);
      const Path path = solver.path(options);
      for (std::size_t i = 0; i < path.lambdas.size(); ++i, ++compared) {
        const Penalty penalty{options.kind, path.lambdas[i], options.mix};
        for (const LinearModel& model : {solver.at(penalty), path.models[i]}) {
          expect_model(model, fit["scikitLearn"]["models"][i], 1e-9);
          expect_model(model, fit["glmnet"]["models"][i], 1e-8);
          expect_close(solver.degrees_of_freedom(penalty, model), fit["degreesOfFreedom"][i], 1e-11);
        }
        const ScikitLearnArguments python = to_scikit_learn(penalty, data.x.rows());
        expect_close(python.alpha, fit["scikitLearn"]["alphas"][i], 1e-14);
        expect_close(python.l1_ratio, fit["scikitLearn"]["l1_ratio"], 1e-14);
        const GlmnetArguments r = to_glmnet(penalty, solver.problem().target_deviation());
        expect_close(r.lambda, fit["glmnet"]["lambdas"][i], 1e-14);
        expect_close(r.alpha, fit["glmnet"]["alpha"], 1e-14);
      }
    }
  }
  EXPECT_EQ(compared, 42);
}

TEST(Reference, CrossValidationMatchesAScikitLearnPipeline) {
  int compared = 0;
  for (const Json& problem : problems()) {
    const Data data = data_of(problem);
    for (const Json& expected : problem.value("crossValidation", Json::array())) {
      CrossValidationOptions options{.path = options_of(expected["mix"], expected["lambdas"])};
      for (int row = 0; row < data.x.rows(); ++row) options.folds.push_back(row % expected["folds"].get<int>());
      const CrossValidation found = cross_validate(data.x, data.y, options);
      for (Index i = 0; i < found.mean_error.size(); ++i) {
        expect_close(found.mean_error[i], expected["meanError"][i], 1e-9);
        expect_close(found.standard_error[i], expected["standardError"][i], 1e-9);
      }
      EXPECT_EQ(found.best, expected["best"].get<int>());
      EXPECT_EQ(found.one_standard_error, expected["oneStandardError"].get<int>());
      ++compared;
    }
  }
  EXPECT_EQ(compared, 6);
}

TEST(Conversions, NameTheEstimatorThatScikitLearnAdvises) {
  EXPECT_EQ(to_scikit_learn({.kind = PenaltyKind::kL1, .lambda = 0}, 9).estimator, "LinearRegression");
  EXPECT_EQ(to_scikit_learn({.kind = PenaltyKind::kElastic, .lambda = 1, .mix = 0}, 9).estimator, "Ridge");
  EXPECT_EQ(to_scikit_learn({.kind = PenaltyKind::kElastic, .lambda = 1, .mix = 1}, 9).estimator, "Lasso");
  EXPECT_EQ(to_scikit_learn({.kind = PenaltyKind::kElastic, .lambda = 1}, 9).estimator, "ElasticNet");
}

TEST(Conversions, GlmnetsAlphaIsDefinedAtZeroLambdaAndForAConstantTarget) {
  EXPECT_EQ(to_glmnet({.kind = PenaltyKind::kL1, .lambda = 0}, 2).alpha, 1);
  EXPECT_EQ(to_glmnet({.kind = PenaltyKind::kL2, .lambda = 1}, 0).alpha, 0);
}

TEST(Reference, LogisticModelsAndHeldOutLossesAreThoseOfScikitLearnAndGlmnet) {
  int compared = 0;
  for (const Json& problem : problems("reference/linear/logistic.json")) {
    const Data data = data_of(problem);
    for (const Json& fit : problem["fits"]) {
      SCOPED_TRACE(problem["name"].dump() + " at mix " + fit["mix"].dump());
      const Solver solver(
          Problem(data.x, data.y, {.standardize = fit["standardize"].get<bool>(), .family = Family::kBinomial}));
      const PathOptions options = options_of(fit["mix"], problem["lambdas"]);
      const Path path = solver.path(options);
      for (std::size_t i = 0; i < path.lambdas.size(); ++i, ++compared) {
        const Penalty penalty{options.kind, path.lambdas[i], options.mix};
        const LinearModel model = solver.at(penalty);
        expect_model(model, fit["scikitLearn"]["models"][i], 1e-9);
        expect_model(model, fit["glmnet"]["models"][i], 1e-9);
        expect_model(path.models[i], fit["glmnet"]["models"][i], 1e-6);
        expect_close(solver.degrees_of_freedom(penalty, model), fit["degreesOfFreedom"][i], 1e-9);
        const LogisticArguments arguments = to_logistic(penalty, data.x.rows());
        expect_close(arguments.c, fit["scikitLearn"]["C"][i], 1e-14);
        expect_close(arguments.glmnet.lambda, fit["glmnet"]["lambdas"][i], 1e-14);
        expect_close(arguments.glmnet.alpha, fit["glmnet"]["alpha"], 1e-14);
      }
    }
    for (const Json& expected : problem["crossValidation"]) {
      CrossValidationOptions options{.path = options_of(expected["mix"], problem["lambdas"]),
                                     .family = Family::kBinomial};
      for (int row = 0; row < data.x.rows(); ++row) options.folds.push_back(row % expected["folds"].get<int>());
      const CrossValidation found = cross_validate(data.x, data.y, options);
      for (Index i = 0; i < found.mean_error.size(); ++i) {
        expect_close(found.mean_error[i], expected["meanError"][i], 1e-7);
        expect_close(found.standard_error[i], expected["standardError"][i], 1e-7);
      }
    }
  }
  EXPECT_EQ(compared, 24);
}

}  // namespace
}  // namespace reglab
