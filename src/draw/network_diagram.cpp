#include "draw/network_diagram.h"

#include <cmath>

#include "draw/numbers.h"
#include "draw/symbol.h"

namespace reglab {
namespace {

Role sign_role(double value) { return std::isnan(value) ? Role::kAxis : value < 0 ? Role::kNegative : Role::kPositive; }

double strength_of(double value) { return std::isnan(value) ? 0 : std::min(1.0, std::abs(value)); }

void draw_neuron(Scene& scene, Point centre, double radius, const Neuron& neuron) {
  const double absence = 1 - neuron.presence;
  const Role role = sign_role(neuron.activation);
  scene.add(Circle{centre, radius, Role::kPaper, {{Role::kDropout, 0.35 * absence}}});
  if (absence > 0) draw_symbol(scene, centre, {{Role::kDropout, absence}, Symbol::kCross, 0.3 * radius});
  if (neuron.presence == 0) return;
  const double strength = 0.05 + 0.25 * strength_of(neuron.activation);
  scene.add(Circle{centre, radius, {role, strength * neuron.presence}, {{role, neuron.presence}, 1.5}});
  const double value = neuron.activation;
  scene.text(std::isnan(value) ? "?" : fixed(value, std::abs(value) < 9.995 ? 2 : 0), centre,
             {{scene.narrow() && radius <= 17 ? 11.0 : 12}, {Role::kInk, neuron.presence}, Align::kCentre});
}

}  // namespace

void network_diagram(Scene& scene, Rect area, const std::vector<NeuronLayer>& layers) {
  const Rect names = area.take_bottom(22);
  std::size_t tallest = 0;
  for (const NeuronLayer& layer : layers) tallest = std::max(tallest, layer.neurons.size());
  const double pitch = area.height / tallest;
  const double radius = std::min(19.0, pitch / 2 - 2);
  const auto centre = [&](std::size_t layer, std::size_t neuron) {
    const double count = layers[layer].neurons.size();
    return Point{area.x + 22 + (area.width - 44) * layer / (layers.size() - 1.0),
                 area.centre().y + (neuron - (count - 1) / 2) * pitch * (count < tallest ? 1.5 : 1)};
  };

  for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) {
    for (std::size_t from = 0; from < layers[layer].neurons.size(); ++from) {
      const Neuron& source = layers[layer].neurons[from];
      for (std::size_t to = 0; to < source.weights.size(); ++to) {
        const double presence = std::min(source.presence, layers[layer + 1].neurons[to].presence);
        const double signal = source.activation * source.weights[to];
        const double strength = strength_of(signal);
        if (presence == 0) continue;
        scene.line(centre(layer, from), centre(layer + 1, to),
                   {{sign_role(signal), presence * (0.3 + 0.5 * strength)}, 0.8 + 2 * strength});
      }
    }
  }
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    scene.text(layers[layer].name, {centre(layer, 0).x, names.bottom() - 8},
               {kSmallFont, Role::kMuted, Align::kCentre});
    for (std::size_t index = 0; index < layers[layer].neurons.size(); ++index) {
      const Neuron& neuron = layers[layer].neurons[index];
      draw_neuron(scene, centre(layer, index), radius, neuron);
      if (!scene.pointer || distance(*scene.pointer, centre(layer, index)) > radius) continue;
      scene.tooltip(*scene.pointer,
                    {{fill("{}, neuron {}", {layers[layer].name, index + 1}), ""},
                     {"Sends on", neuron.presence == 0 ? "0, dropped" : rounded(neuron.activation, 4)}});
    }
  }
}

}  // namespace reglab
