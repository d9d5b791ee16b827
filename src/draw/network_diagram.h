#pragma once

#include <string>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct Neuron {
  /// What it sends on, or NaN if that may not be shown.
  double activation = 0;
  /// 1 when it takes part and 0 when it is dropped; between them as it fades.
  double presence = 1;
  /// To each neuron of the next layer.
  std::vector<float> weights;
};

struct NeuronLayer {
  std::string name;
  std::vector<Neuron> neurons;
};

/// Layers from left to right. An edge is as strong as the signal along it; a dropped neuron is crossed out, and has
/// none.
void network_diagram(Scene& scene, Rect area, const std::vector<NeuronLayer>& layers);

}  // namespace reglab
