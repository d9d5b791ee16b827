#pragma once

#include "controls/view.h"

namespace reglab {

/// The part of the view that must be in sight when its veil lifts. That is the drawing and its readouts, unless its
/// panels are stacked. Then it is the plot with the guess, or what the veil hides, or else the first panel.
Rect reveal_focus(const Session& session, ViewOptions options);

}  // namespace reglab
