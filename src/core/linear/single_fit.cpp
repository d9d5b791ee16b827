#include "core/linear/single_fit.h"

#include <algorithm>
#include <cmath>

#include "core/linear/conjugate_gradients.h"
#include "core/linear/elastic.h"
#include "core/linear/screen.h"
#include "core/linear/solver.h"

namespace reglab {
namespace {

using linear::kFewColumns;
using linear::Screen;
using linear::System;

/// A Cholesky factor is accurate enough while the ridge is at least this share of the columns' summed squares.
constexpr double kSmallestRidge = 1e-7;
/// The Gram matrix costs about as much as one step of conjugate gradients for every this many of its rows.
constexpr Index kRowsPerStep = 7;
/// Conjugate gradients end when this share of the correlations is left.
constexpr double kLeftOver = 1e-14;

/// product = A'A direction + ridge * direction, in one pass over A.
void multiply(const System& system, double ridge, const Vector& direction, Vector& product) {
  product = direction;
  linear::scale(ridge, product.data(), product.size());
  for (Index i = 0; i < linear::spacing(system.rows()); ++i) {
    const linear::ConstBlock band = spread_band(linear::view(system.table).first(system.rows(), system.columns()), i);
    double negated[linear::kBand] = {};
    linear::subtract_product(band, direction.data(), negated);
    linear::add_rows(-1, negated, 1, band, product.data());
  }
}

/// Gives up as soon as the steps fall well behind the pace at which they would beat the Gram matrix.
std::optional<Vector> iterate_ridge(const System& system, double ridge) {
  const Index most_steps = kFewColumns / 4 + std::min(system.rows(), system.columns()) / kRowsPerStep;
  Vector correlations = system.first_correlations();
  linear::ConjugateGradients descent(correlations);
  for (Index step = -4; descent.left > kLeftOver; ++step) {
    if (descent.left > 100 * std::pow(kLeftOver, static_cast<double>(step) / most_steps)) return std::nullopt;
    multiply(system, ridge, descent.direction, descent.image);
    descent.step();
  }
  multiply(system, 0, descent.solution, descent.image);
  linear::add_scaled(-1, descent.image.data(), correlations.data(), correlations.size());
  for (Index j = 0; j < system.columns(); ++j) {
    if (!(std::abs(correlations[j] - ridge * descent.solution[j]) <= 8 * system.rounding(j))) return std::nullopt;
  }
  if (!system.certifies(descent.solution, correlations, {.ridge = ridge})) return std::nullopt;
  return std::move(descent.solution);
}

SingleFit fit_every_column(Samples samples, ProblemOptions options, Penalty penalty, bool counted) {
  const double mix = penalty.l1_share();
  const double ridge = penalty.lambda * (1 - mix);
  const Index columns = samples.columns();
  const bool many = columns > kFewColumns && penalty.lambda > 0;
  // Reducing the rows first pays where there are far more of them than columns, unless those are so many that a few
  // passes over the rows cost less than their Gram matrix.
  const bool tall = samples.rows() > columns * (2 + columns / 200);
  const bool iterate = many && mix == 0 && !counted && (!tall || columns > 3 * kFewColumns);
  const bool keep_rows = many && (!tall || iterate || (mix > 0 && columns > 4 * kFewColumns));

  std::optional<Problem> problem;
  const auto prepare = [&](bool rows) { problem = start_problem(samples, options, rows).finish(); };
  const auto factorable = [&] {
    const System& system = problem->system();
    // The search cannot certify a lasso whose threshold is too near the rounding of its correlations.
    return many &&
           (mix < 1 ? ridge > kSmallestRidge * system.trace() : penalty.lambda > kSmallestRidge * system.deviation);
  };
  prepare(keep_rows);
  SingleFit fit;
  std::optional<Vector> weights;
  if (iterate && factorable()) weights = iterate_ridge(problem->system(), ridge);
  if (!weights && iterate && tall) prepare(false);
  if (!weights && factorable()) {
    linear::ElasticNet net(problem->system(), mix);
    weights = net.descend_to(penalty.lambda).finish();
    if (weights && counted) fit.degrees_of_freedom = net.degrees_of_freedom();
  }
  if (weights) {
    fit.model = problem->model(std::move(*weights));
  } else {
    if (problem->system().rows() > columns) prepare(false);
    const Solver solver(*problem);
    fit.model = solver.at(penalty);
    if (counted) fit.degrees_of_freedom = solver.degrees_of_freedom(penalty, fit.model);
  }
  fit.penalty_value = penalty.value(problem->penalized_weights(fit.model));
  return fit;
}

}  // namespace

SingleFit single_fit(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom) {
  penalty.validate();
  const double threshold = penalty.lambda * penalty.l1_share() / 2;
  SingleFit fit;
  if (threshold > 0 && samples.columns() > kFewColumns) {
    Screen screen(samples, options, threshold);
    while (true) {
      const Screen::Verdict verdict = screen.check(fit.model.weights);
      if (verdict == Screen::Verdict::kUseless) break;
      if (verdict == Screen::Verdict::kComplete) {
        fit.error = fit.model.mean_squared_error(screen.chosen());
        const Vector few = std::exchange(fit.model.weights, linear::zeros(samples.columns()));
        for (Index i = 0; const Index feature : screen.features()) fit.model.weights[feature] = few[i++];
        return fit;
      }
      fit = fit_every_column(screen.chosen(), options, penalty, with_degrees_of_freedom);
    }
  }
  fit = fit_every_column(samples, options, penalty, with_degrees_of_freedom);
  fit.error = fit.model.mean_squared_error(samples);
  return fit;
}

}  // namespace reglab
