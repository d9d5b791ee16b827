#include "core/linear/family.h"

#include <algorithm>
#include <cmath>

namespace reglab {

double probability(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

double loss(Family family, double prediction, double y) {
  if (family == Family::kGaussian) return (y - prediction) * (y - prediction);
  return std::max(y == 1 ? -prediction : prediction, 0.0) + std::log1p(std::exp(-std::abs(prediction)));
}

Job<Misfit> start_score(Family family, const LinearModel& model, Samples samples) {
  Misfit sum;
  for (Index row = 0; row < samples.rows(); ++row) {
    const double prediction = model.predict(std::span(samples.x(row), samples.columns()));
    sum.loss += loss(family, prediction, samples.y(row));
    if (family == Family::kBinomial && (prediction > 0) != (samples.y(row) == 1)) ++sum.error_rate;
    if (row % 64 == 63) co_yield {.work = 64 * (100 + 2.0 * samples.columns()), .done = 1.0 * row / samples.rows()};
  }
  co_return {.loss = sum.loss / samples.rows(), .error_rate = sum.error_rate / samples.rows()};
}

}  // namespace reglab
