#pragma once

#include <string>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct NeuronBox {
  /// For a screen reader.
  std::string label;
  bool on = true;
  /// What it adds to the output, at evenly spaced inputs. It may be empty.
  std::vector<double> curve;
  std::vector<TooltipRow> tooltip;
};

/// A network with one hidden layer, from its input at the top to its output at the bottom. Each neuron is a box that
/// holds its curve, and is a switch: Figure::toggle gets its number from 0.
void draw_neuron_row(Scene& scene, Rect area, const std::vector<NeuronBox>& neurons, Role role);

}  // namespace reglab
