#include "figures/linear/validation_curve.h"

namespace reglab {

ValidationCurve::ValidationCurve(const CrossValidation& validation)
    : best(validation.best), one_standard_error(validation.one_standard_error) {
  for (Index index = 0; index < validation.mean_error.size(); ++index) {
    const double lambda = validation.lambdas[index];
    const double error = validation.mean_error[index];
    mean.push_back({lambda, error});
    low.push_back({lambda, std::max(0.0, error - validation.standard_error[index])});
    high.push_back({lambda, error + validation.standard_error[index]});
  }
}

void ValidationCurve::draw(Plot& plot, const CurveStyle& style) const {
  plot.band(low, high, {style.color.role, 0.15});
  plot.horizontal(high[best].y, {.color = Role::kAxis, .width = 1, .dash = 4, .layer = "choices"});
  plot.curve(mean, style);
}

void ValidationCurve::mark_choices(Plot& plot) const {
  const std::vector<KeyEntry> marks = key();
  plot.marker(mean[one_standard_error], marks[1].style);
  plot.marker(mean[best], marks[0].style);
}

std::vector<KeyEntry> ValidationCurve::key() {
  return {{"minimum", {Role::kInk, Symbol::kDot, 4.5}}, {"1 SE rule", {Role::kInk, Symbol::kSquare, 4.5}}};
}

}  // namespace reglab
