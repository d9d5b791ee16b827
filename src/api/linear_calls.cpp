// fit, path and crossValidate. web/api/linear.ts documents their arguments and results.
#include <algorithm>
#include <cmath>

#include "api/call.h"
#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/linear/cross_validation.h"
#include "core/linear/dispatcher.h"

namespace reglab {
namespace {

constexpr Index kDefaultFolds = 5;

Samples read_samples(const Call& call) {
  const Rows<double> x = call.rows<double>("x");
  return {x.values, x.rows, x.columns, call.list("y")};
}

ProblemOptions read_problem_options(const Call& call) {
  ProblemOptions options{.standardize = call.flag("standardize", true)};
  if (call.has("family")) options.family = static_cast<Family>(call.choice("family", {"gaussian", "binomial"}));
  return options;
}

PathOptions read_path_options(const Call& call) {
  PathOptions options{.kind = static_cast<PenaltyKind>(call.choice("penalty", {"l1", "l2", "elastic"}))};
  options.mix = call.number("mix", options.mix);
  if (call.has("lambdas")) {
    const std::span<const double> lambdas = call.list("lambdas");
    if (lambdas.empty()) throw Error("lambdas is empty; leave it out for the default values");
    options.lambdas.assign(lambdas.begin(), lambdas.end());
  }
  return options;
}

std::vector<int> read_folds(const Call& call, Samples samples, Family family) {
  const Index rows = samples.rows();
  const std::uint32_t seed = call.seed();
  const auto deal = [&](Index count) { return start_folds(samples, family, static_cast<int>(count), seed).finish(); };
  if (!call.has("folds")) return deal(std::clamp<Index>(rows, 2, kDefaultFolds));
  if (!call.json("folds").contains("$buffer")) return deal(call.integer("folds", 2, Samples::kMaxCells));
  const std::span<const double> numbers = call.list("folds");
  std::vector<int> folds(numbers.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    const double number = numbers[row];
    if (number != std::floor(number) || std::abs(number) > Samples::kMaxCells) {
      refuse("folds[{}] must be a whole number from 0 to {}, not {}",
             {std::to_string(row), std::to_string(rows - 1), number});
    }
    folds[row] = static_cast<int>(number);
  }
  return folds;
}

SingleFit logistic_fit(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom) {
  const Solver solver(start_problem(samples, options).finish());
  SingleFit fit{.model = solver.at(penalty)};
  fit.error = start_score(options.family, fit.model, samples).finish().loss;
  fit.penalty_value = penalty.value(solver.problem().penalized_weights(fit.model));
  if (with_degrees_of_freedom) fit.degrees_of_freedom = solver.degrees_of_freedom(penalty, fit.model);
  return fit;
}

Json fit(Call& call) {
  call.allow_only({"x", "y", "family", "penalty", "lambda", "mix", "standardize", "degreesOfFreedom"});
  const PathOptions options = read_path_options(call);
  const Penalty penalty{.kind = options.kind, .lambda = call.number("lambda"), .mix = options.mix};
  penalty.validate();
  const bool counted = call.flag("degreesOfFreedom", true);
  const ProblemOptions problem = read_problem_options(call);
  const auto solve = problem.family == Family::kBinomial ? logistic_fit : single_fit;
  const auto [model, error, penalty_value, degrees_of_freedom] = solve(read_samples(call), problem, penalty, counted);
  const double cost = penalty.lambda == 0 ? 0 : penalty.lambda * penalty_value;
  Json reply;
  reply["intercept"] = model.intercept;
  reply["weights"] = call.reply(model.weights);
  reply["error"] = error;
  reply["objective"] = error + cost;
  if (counted) reply["degreesOfFreedom"] = degrees_of_freedom;
  return reply;
}

Json path(Call& call) {
  call.allow_only({"x", "y", "family", "penalty", "mix", "standardize", "lambdas"});
  const PathOptions options = read_path_options(call);
  const Index columns = read_samples(call).columns();
  options.validate(columns);
  const Solver solver(start_problem(read_samples(call), read_problem_options(call)).finish());
  const Path found = solver.path(options);

  const Index count = std::ssize(found.models);
  std::vector<double> intercepts(count);
  std::vector<double> weights(count * columns);
  for (Index i = 0; i < count; ++i) {
    intercepts[i] = found.models[i].intercept;
    std::copy_n(found.models[i].weights.data(), columns, &weights[i * columns]);
  }
  Json reply;
  reply["lambdas"] = call.reply(found.lambdas);
  reply["intercepts"] = call.reply(intercepts);
  reply["weights"] = call.reply(weights, count, columns);
  if (options.kind != PenaltyKind::kL1 || solver.problem().family() != Family::kGaussian) return reply;

  const std::span<const Knot> knots = solver.knots(std::ranges::min(found.lambdas));
  std::vector<double> events;
  for (const Knot& knot : knots) {
    for (const double value : {knot.lambda, 1.0 * knot.feature, knot.enters ? 1.0 : 0.0}) events.push_back(value);
  }
  reply["knots"] = call.reply(events, std::ssize(knots), 3);
  return reply;
}

Json cross_validate(Call& call) {
  call.allow_only({"x", "y", "family", "penalty", "mix", "standardize", "lambdas", "folds", "seed"});
  const Samples samples = read_samples(call);
  const ProblemOptions options = read_problem_options(call);
  const CrossValidation found = start_cross_validation(samples, {.path = read_path_options(call),
                                                                 .standardize = options.standardize,
                                                                 .folds = read_folds(call, samples, options.family),
                                                                 .family = options.family})
                                    .finish();
  Json reply;
  reply["lambdas"] = call.reply(found.lambdas);
  reply["meanError"] = call.reply(found.mean_error);
  reply["standardError"] = call.reply(found.standard_error);
  reply["best"] = found.lambdas[found.best];
  reply["oneStandardError"] = found.lambdas[found.one_standard_error];
  return reply;
}

const Registration kFit("fit", fit);
const Registration kPath("path", path);
const Registration kCrossValidate("crossValidate", cross_validate);

}  // namespace
}  // namespace reglab
