#include "core/study/random_features.h"

#include <cmath>
#include <numbers>

#include "core/base/random.h"
#include "core/linear/kernels.h"
#include "core/linear/solver.h"

namespace reglab {
namespace {

/// The spread of the frequencies has doubled by this wave.
constexpr double kDoubling = 80;
constexpr double kWorkPerCosine = 200;

}  // namespace

Job<RandomFeatures> RandomFeatures::start(SineOptions options) {
  RandomFeatures all{sine_sample(options), sine_test_sample(options.seed, options.noise)};
  const Index rows = options.count + all.test.x.size();
  all.waves = linear::zeros(rows, kMost);
  Random random(options.seed, Stream::kWeights);
  for (int wave = 0; wave < kMost; ++wave) {
    const double frequency = (options.count + 1) / 2.0 * (1 + wave / kDoubling) * random.normal();
    const double phase = random.uniform(0, 2 * std::numbers::pi);
    for (Index row = 0; row < rows; ++row) {
      const double x = row < options.count ? all.training.x[row] : all.test.x[row - options.count];
      all.waves(row, wave) = std::cos(frequency * x + phase);
    }
    co_yield {.work = kWorkPerCosine * rows, .done = 1.0 * wave / kMost};
  }
  co_return all;
}

WaveFit RandomFeatures::fit(int features, double lambda) const {
  const Index count = training.x.size();
  const double scale = std::sqrt(2.0 / features);
  WaveFit fit{.columns = linear::zeros(count, features), .predictions = linear::zeros(test.x.size())};
  for (Index row = 0; row < count; ++row) linear::add_scaled(scale, &waves(row, 0), &fit.columns(row, 0), features);
  fit.model = Solver(Problem(fit.columns, training.y, {.standardize = false})).at({PenaltyKind::kL2, lambda});
  fit.training_error = fit.model.mean_squared_error(fit.columns, training.y);
  for (Index row = 0; row < test.x.size(); ++row) {
    fit.predictions[row] =
        fit.model.intercept + scale * linear::dot(&waves(count + row, 0), fit.model.weights.data(), features);
    const double miss = fit.predictions[row] - test.y[row];
    fit.test_error += miss * miss / test.x.size();
  }
  return fit;
}

}  // namespace reglab
