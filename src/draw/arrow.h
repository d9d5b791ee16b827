#pragma once

#include "draw/plot.h"

namespace reglab {

/// An arrow between two places in a plot's units, clipped to its axes. A short one has a smaller head, and one under
/// three pixels long is left out. The style's label stands at its tip.
void draw_arrow(Plot& plot, Point from, Point to, const CurveStyle& style);

}  // namespace reglab
