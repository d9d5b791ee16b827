#pragma once

// The numbers and sentences of a study, and of its fit at one λ.

#include <vector>

#include "core/study/study.h"
#include "model/figure.h"

namespace reglab {

/// With no `study`, the same readouts but without values.
std::vector<Readout> study_readouts(const Study* study, const Penalty& penalty, const Assessment& fit);
std::vector<Statement> study_statements(const Study& study, const Penalty& penalty, const Assessment& fit);

/// The fit's error on the held-out rows, beside that with no penalty and that with no model.
void draw_test_errors(Scene& scene, Rect area, const Study& study, const Penalty& penalty, const Assessment& fit);

}  // namespace reglab
