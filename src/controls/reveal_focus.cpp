#include "controls/reveal_focus.h"

#include <algorithm>
#include <cmath>

namespace reglab {
namespace {

/// About one panel, with the title and axis round it.
constexpr double kMostHeight = 320;
constexpr double kMargin = 36;
/// The hint and the readouts, beneath a wide drawing.
constexpr double kStripHeight = 92;

/// How far down each text, line and dot lies. Between them they stand for whatever a figure draws.
std::vector<double> levels_of(const Scene& scene) {
  std::vector<double> levels;
  for (const Mark& mark : scene.marks) {
    if (const auto* text = std::get_if<Text>(&mark)) levels.push_back(text->anchor.y);
    if (const auto* circle = std::get_if<Circle>(&mark)) levels.push_back(circle->centre.y);
    if (const auto* line = std::get_if<Line>(&mark)) {
      for (const Point point : line->points) levels.push_back(point.y);
    }
  }
  std::ranges::sort(levels);
  return levels;
}

}  // namespace

Rect reveal_focus(const Session& session, ViewOptions options) {
  const std::vector<double> veiled = levels_of(compose(session, options).scene);
  options.veiled.clear();
  const View view = compose(session, options);
  Rect rest = view.drawing;
  if (!view.scene.narrow()) {
    rest.height = std::min(rest.height + kStripHeight, view.scene.height - rest.y);
    return rest;
  }
  if (const GuessPlace* place = options.guesses.empty() ? nullptr : place_of(view.scene, options.guesses[0])) {
    return place->frame.area.inset(0, -kMargin);
  }
  for (const double level : levels_of(view.scene)) {
    if (level < rest.y || std::ranges::binary_search(veiled, level)) continue;
    rest.take_top(std::max(0.0, level - kMargin - rest.y));
    break;
  }
  return rest.take_top(std::min(rest.height, kMostHeight));
}

}  // namespace reglab
