#pragma once

// What the figures that fit polynomials to core/data/sine_data.h have in common.

#include <memory>
#include <string>
#include <vector>

#include "core/data/sine_data.h"
#include "draw/plot.h"
#include "figures/shared/common.h"
#include "figures/shared/points.h"
#include "model/regression.h"

namespace reglab {

inline constexpr int kMostDegree = 15;
inline constexpr Range kSineInputs{0, 1};
inline constexpr Range kSineOutputs{-2, 2};

/// `degree`, which starts at 12.
Parameter degree_parameter(Place place, std::vector<std::string> resets = {});
/// `noise`, which starts at 0.3.
Parameter sine_noise_parameter(std::vector<std::string> resets = {});
/// From `count`, `noise` and `seed`.
SineOptions sine_options(const State& state);

/// Each is `snapped`.
Points points_of(const SineSample& sample);
/// `x` holds `sine_features`. It and `y` must outlive the result.
std::shared_ptr<const Regression> sine_regression(const RowMatrix& x, const Vector& y, double lambda,
                                                  const LinearModel& model);

/// For an error or a weight that may explode: 0.393, 49,190 or 1.2 × 10⁷.
std::string magnitude_text(double value);

/// A model's curve. The points crowd towards both ends, where a polynomial turns most sharply.
Points polynomial_curve(const LinearModel& model, int count = 140);
/// That curve, with the model's exact values under the pointer.
void draw_polynomial(Plot& plot, const LinearModel& model, const CurveStyle& style);
/// The layer "truth".
CurveStyle truth_style(const char* label = "truth");
void draw_truth(Plot& plot);

}  // namespace reglab
