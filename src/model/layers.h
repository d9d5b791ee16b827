#pragma once

// What is left of a figure when some of it is hidden or veiled. All that a reader can see or hear goes through these.

#include <string>

#include "model/figure.h"

namespace reglab {

/// These keys, and all that their layers include.
Visibility visibility_of(const Definition& definition, const Keys& hidden, const Keys& veiled);

/// The drawing's height, less what its hidden layers give back.
double drawing_height(const Definition& definition, const Visibility& visibility, bool narrow);

/// A readout that only keeps another's place goes when that one does.
bool shows(const Visibility& visibility, const Readout& readout);

/// A readout as the figure prints it, in the strip or on the drawing.
std::string printed(const Readout& readout);

/// Those of its statements that give nothing away, as a paragraph.
std::string description_of(const Figure& figure, const Visibility& visibility = {});

/// The columns of Figure::plotted that give nothing away. It is empty if only the one that names the rows is left.
Sheet plotted_of(const Figure& figure, const Visibility& visibility);

/// Whether a file of the figure's weights, or a script that holds them, would give nothing away.
bool shows_weights(const Definition& definition, const Visibility& visibility);

}  // namespace reglab
