#include "figures/linear/sine_figures.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/wording.h"
#include "draw/numbers.h"

namespace reglab {

Parameter degree_parameter(Place place, std::vector<std::string> resets) {
  Parameter degree = count_parameter("degree", "Degree", 12, {1, kMostDegree}, std::move(resets));
  degree.place = place;
  return degree;
}

Parameter sine_noise_parameter(std::vector<std::string> resets) {
  return noise_parameter(0.3, 0.5, 0.05, std::move(resets));
}

SineOptions sine_options(const State& state) {
  return {.count = state.integer("count"), .noise = state.number("noise"), .seed = state.seed()};
}

Points points_of(const SineSample& sample) {
  Points points(sample.x.size());
  for (Index row = 0; row < sample.x.size(); ++row) points[row] = snapped({sample.x[row], sample.y[row]});
  return points;
}

std::shared_ptr<const Regression> sine_regression(const RowMatrix& x, const Vector& y, double lambda,
                                                  const LinearModel& model) {
  std::vector<std::string> features{"2x-1"};
  for (Index power = 2; power <= x.cols(); ++power) features.push_back("(2x-1)^" + std::to_string(power));
  return std::make_shared<Regression>(
      Regression{.samples = {x, y},
                 .features = std::move(features),
                 .penalty = {PenaltyKind::kL2, lambda},
                 .model = model,
                 .basis = fill("(2x − 1)^k at each point, for k from 1 to {}", {x.cols()})});
}

std::string magnitude_text(double value) {
  // 85.495 would look much like the 49,190 beside it.
  return value < 100 || value >= 1e5 ? fixed(value, value < 10 ? 3 : 1) : count_text(std::round(value));
}

Points polynomial_curve(const LinearModel& model, int count) {
  Points curve(count);
  for (int index = 0; index < count; ++index) {
    const double x = (1 - std::cos(std::numbers::pi * index / (count - 1))) / 2;
    curve[index] = {x, sine_prediction(model, x)};
  }
  return curve;
}

void draw_polynomial(Plot& plot, const LinearModel& model, const CurveStyle& style) {
  plot.curve(polynomial_curve(model), style, [model](double x) { return sine_prediction(model, x); });
}

CurveStyle truth_style(const char* label) {
  return {.color = Role::kMuted, .width = 1.5, .dash = 5, .label = label, .label_at = 0.25, .layer = "truth"};
}

void draw_truth(Plot& plot) {
  Points curve;
  for (const double x : plot.frame().x.samples(61)) curve.push_back({x, sine_truth(x)});
  plot.curve(curve, truth_style(), sine_truth);
}

}  // namespace reglab
