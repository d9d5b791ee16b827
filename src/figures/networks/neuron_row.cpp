#include "figures/networks/neuron_row.h"

#include <cmath>
#include <utility>

#include "draw/symbol.h"

namespace reglab {
namespace {

constexpr double kNodeRadius = 9;
/// The height over which the wires fan out from a node.
constexpr double kFan = 18;
/// Boxes that would be closer than this stand on two levels, so that each is large enough for a finger.
constexpr double kLeastPitch = 38;
/// Of every box, so that the curves of two networks can be compared.
constexpr Range kHeights{-1.3, 1.3};

/// Curves from a node to the level of the nearest boxes, and then runs straight to its own.
void draw_wire(Scene& scene, Point node, double level, Point box, Stroke stroke) {
  constexpr int kPieces = 12;
  Points points;
  for (int piece = 0; piece <= kPieces; ++piece) {
    const double along = 1.0 * piece / kPieces;
    points.push_back(
        {std::lerp(node.x, box.x, along * (2 - along)), std::lerp(node.y, level, along * (1 + along) / 2)});
  }
  points.push_back(box);
  scene.add(Line{std::move(points), stroke});
}

void draw_box(Scene& scene, Rect box, const NeuronBox& neuron, Role role) {
  const bool hovered = scene.pointer && box.contains(*scene.pointer);
  if (hovered) scene.tooltip(*scene.pointer, neuron.tooltip);
  const Color rim = hovered ? Color{Role::kInk} : Color{neuron.on ? role : Role::kAxis, neuron.on ? 0.7 : 0.35};
  scene.add(Box{box, neuron.on ? Role::kPaper : Role::kWash, {rim, 1.2}, 7});
  const Frame frame{box.inset(4, 2), {.range = {0, neuron.curve.size() - 1.0}}, {.range = kHeights}};
  Points points;
  for (const double height : neuron.curve) points.push_back(frame.pixel({1.0 * points.size(), height}));
  for (Points& piece : clip_line(points, frame.area))
    scene.add(Line{std::move(piece), {{role, neuron.on ? 1 : 0.25}, 1.8}});
  if (!neuron.on) draw_symbol(scene, box.centre(), {Role::kInk, Symbol::kCross, 7});
}

void draw_node(Scene& scene, Point centre, const char* sign, Role role) {
  scene.add(Circle{centre, kNodeRadius, Role::kPaper, {role, 1.3}});
  scene.text(sign, centre - Point{0, 1}, {kLabelFont, role, Align::kCentre});
}

}  // namespace

void draw_neuron_row(Scene& scene, Rect area, const std::vector<NeuronBox>& neurons, Role role) {
  const Frame frame{area};
  const int surface = static_cast<int>(scene.surfaces.size());
  scene.surfaces.push_back({frame});
  const Point input{area.centre().x, area.y + kNodeRadius};
  const Point output{area.centre().x, area.bottom() - kNodeRadius};
  const int count = static_cast<int>(neurons.size());
  const int levels = area.width / count < kLeastPitch ? 2 : 1;
  const double pitch = area.width / (count + levels - 1);
  const double width = std::min(levels * (pitch - 4.5), 52.0);
  const double height = std::min((area.height - 2 * (kNodeRadius + kFan)) / levels - 2, 52.0);
  const Rect band = area.inset(0, (area.height - levels * (height + 3) + 3) / 2);

  std::vector<Rect> boxes;
  for (int index = 0; index < count; ++index) {
    const Rect box = boxes.emplace_back(Rect{area.x + pitch * (index + levels / 2.0) - width / 2,
                                             band.y + index % levels * (height + 3), width, height});
    scene.handles.push_back(
        {index, neurons[index].label, frame.value(box.centre()), surface, Handle::Form::kSwitch, neurons[index].on});
    if (!neurons[index].on) continue;
    draw_wire(scene, input, band.y, box.centre(), {{role, 0.45}});
    draw_wire(scene, output, band.bottom(), box.centre(), {{role, 0.45}});
  }
  for (int index = 0; index < count; ++index) draw_box(scene, boxes[index], neurons[index], role);
  draw_node(scene, input, "x", role);
  draw_node(scene, output, "+", role);
}

}  // namespace reglab
