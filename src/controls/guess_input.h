#pragma once

// How a reader places a value or sketches a curve: on a plot, with sliders or by typing.

#include <string>
#include <vector>

#include "model/guess.h"
#include "model/session.h"

namespace reglab {

/// The plot that this guess belongs on, or null if none is on show.
const GuessPlace* place_of(const Scene& scene, const Guess& guess);

struct GuessSlider {
  Parameter parameter;
  /// Where it stands, or NaN for the middle.
  double value;
  /// Empty until the reader has set it.
  std::string text;
};

/// One for a value, over the range of its own slider or its axis; none if it has neither, since any other range would
/// hint at the answer. Two for a sketch: which column, and the height there.
std::vector<GuessSlider> sliders_for(const Guess& guess, const Session& session, const Scene& scene);

/// `position` is along one of those sliders, as Slider counts.
void slide_guess(Guess& guess, const Session& session, const Scene& scene, int slider, double position);
/// Throws Error, and changes nothing, if it is not a value that could be.
void type_guess(Guess& guess, const Session& session, std::string text);
/// The pointer has gone between these pixels of the guess's plot.
void stroke_guess(Guess& guess, const Session& session, const Scene& scene, Point from, Point to);

}  // namespace reglab
