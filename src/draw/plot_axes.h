#pragma once

#include "draw/plot.h"

namespace reglab {

/// Draws a plot's titles, key, ticks and grid in `area`, and returns the frame that is left for its marks.
Frame draw_axes(Scene& scene, Rect area, PlotOptions options);

}  // namespace reglab
