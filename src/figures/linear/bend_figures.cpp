#include "figures/linear/bend_figures.h"

#include <cmath>

namespace reglab {
namespace {

constexpr double kStopsPerUnit = 50;

}  // namespace

Parameter l1_or_l2_parameter(const char* initial) {
  Parameter penalty = penalty_parameter(initial);
  penalty.choices.pop_back();
  return penalty;
}

Penalty l1_or_l2_of(const State& state) {
  return {static_cast<PenaltyKind>(state.choice("penalty")), state.number("lambda")};
}

Parameter weight_parameter(const char* key, const char* label, double initial, Range range) {
  return {.key = key,
          .label = label,
          .initial = initial,
          .place = Place::kFolded,
          .range = range,
          .step = 1 / kStopsPerUnit};
}

double nearest_weight(double weight, Range range) {
  return range.clamp(std::round(weight * kStopsPerUnit) / kStopsPerUnit + 0.0);
}

BendProblem bend_problem(const Points& points) { return {inputs_of(points), targets_of(points)}; }

Bowl error_bowl(const BendProblem& problem) {
  return {[&problem](WeightPair weights) { return problem.error(weights); }, problem.best({})};
}

std::shared_ptr<const Regression> bend_regression(const BendProblem& problem, const Penalty& penalty) {
  return std::make_shared<Regression>(Regression{.samples = {problem.columns(), problem.y()},
                                                 .features = {"x", "x^2"},
                                                 .penalty = penalty,
                                                 .standardize = false,
                                                 .model = problem.solver().at(penalty),
                                                 .basis = "x and x² at each point"});
}

}  // namespace reglab
