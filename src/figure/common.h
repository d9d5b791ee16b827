#pragma once

// Parameters and wording that several figures share, so that one idea looks the same wherever it appears.

#include <string>
#include <vector>

#include "core/linear/model.h"
#include "figure/figure.h"

namespace reglab {

/// `penalty`: l1, l2 or elastic.
Parameter penalty_parameter(const char* initial);
/// `lambda`: a logarithmic slider over `range` with a true 0. Larger values can be typed or linked.
Parameter lambda_parameter(double initial, Range range);
/// `mix`, folded away.
Parameter mix_parameter();
/// `rate`: the probability of being dropped.
Parameter rate_parameter(double initial, double most = 1);
/// `seed`, with no control of its own. Give the figure a "reseed" action.
Parameter seed_parameter(int initial, std::vector<std::string> resets = {});
/// `step`, for a figure with playback.
Parameter step_parameter(int most);
/// `points`: the reader's own (x, y), which replace the seeded ones unless there are none.
Parameter points_parameter(Range x, Range y, int most);

/// From `penalty`, `lambda` and `mix`.
Penalty penalty_of(const State& state);
Role role_of(PenaltyKind kind);
/// "L1", "L2" or "Elastic net".
std::string name_of(PenaltyKind kind);
/// "L1 with λ = 0.3", to open a sentence.
std::string describe(const Penalty& penalty);

/// The axis that matches `lambda_parameter`.
Axis lambda_axis(Range range);

/// Rounded to three decimals: a link stays short, and a CSV file holds the very numbers that were fitted.
Point snapped(Point point);
/// Columns x and y.
Sheet sheet_of(const Points& points);
/// Their x and their y.
Vector inputs_of(const Points& points);
Vector targets_of(const Points& points);

}  // namespace reglab
