#include "core/linear/single_fit.h"

#include "core/linear/elastic.h"
#include "core/linear/screen.h"
#include "core/linear/solver.h"

namespace reglab {
namespace {

using linear::kFewColumns;
using linear::Screen;

/// A Cholesky factor is accurate enough while the ridge is at least this share of the columns' summed squares.
constexpr double kSmallestRidge = 1e-7;

SingleFit fit_every_column(Samples samples, ProblemOptions options, Penalty penalty) {
  const Solver solver(start_problem(samples, options).finish());
  const Problem& problem = solver.problem();
  const linear::System& system = problem.system();
  const double mix = penalty.l1_share();
  const double ridge = penalty.lambda * (1 - mix);
  SingleFit fit;
  if (system.columns() > kFewColumns && ridge > kSmallestRidge * system.trace()) {
    linear::ElasticNet net(system, mix);
    if (std::optional<Vector> weights = net.descend_to(penalty.lambda).finish()) {
      fit.model = problem.model(std::move(*weights));
      fit.degrees_of_freedom = net.degrees_of_freedom();
    }
  }
  if (fit.model.weights.size() == 0) {
    fit.model = solver.at(penalty);
    fit.degrees_of_freedom = solver.degrees_of_freedom(penalty, fit.model);
  }
  fit.penalty_value = penalty.value(problem.penalized_weights(fit.model));
  return fit;
}

}  // namespace

SingleFit single_fit(Samples samples, ProblemOptions options, Penalty penalty) {
  penalty.validate();
  const double threshold = penalty.lambda * penalty.l1_share() / 2;
  if (threshold > 0 && samples.columns() > kFewColumns) {
    Screen screen(samples, options, threshold);
    SingleFit fit;
    while (true) {
      const Screen::Verdict verdict = screen.check(fit.model.weights);
      if (verdict == Screen::Verdict::kUseless) break;
      if (verdict == Screen::Verdict::kComplete) {
        const Vector few = std::exchange(fit.model.weights, linear::zeros(samples.columns()));
        for (Index i = 0; const Index feature : screen.features()) fit.model.weights[feature] = few[i++];
        return fit;
      }
      fit = fit_every_column(screen.chosen(), options, penalty);
    }
  }
  return fit_every_column(samples, options, penalty);
}

}  // namespace reglab
