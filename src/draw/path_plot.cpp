#include "draw/path_plot.h"

#include <utility>

namespace reglab {

Plot path_plot(Scene& scene, Rect area, PlotOptions options, const std::vector<NamedPath>& paths) {
  const Axis y = options.y;
  draw_title(scene, area, std::exchange(options.title, {}));
  scene.text(y.title, {area.right(), area.take_top(26).y + 7}, {kSmallFont, Role::kMuted, Align::kRight});
  const Rect margin = area.take_left(std::exchange(options.gutter, 0));
  area.take_right(kPathTickMargin);
  options.y = {.range = y.range, .scale = y.scale, .bare = true, .measures = y.measures};
  Plot plot(scene, area, std::move(options));

  const Frame& frame = plot.frame();
  for (Tick& tick : y.ticks(static_cast<int>(frame.area.height / 30))) {
    plot.horizontal(tick.value, {.color = tick.value == 0 ? Color{Role::kAxis, 0.5} : Role::kGrid, .width = 1});
    scene.text(std::move(tick.text), {frame.area.right() + kPathTickMargin, frame.pixel({1, tick.value}).y},
               {kSmallFont, Role::kMuted, Align::kRight});
  }
  std::vector<Label> labels;
  for (const NamedPath& path : paths) {
    CurveStyle style = path.style;
    const std::string label = std::exchange(style.label, {});
    if (style.name.empty()) style.name = label;
    plot.curve(path.points, style);
    if (label.empty() || !scene.shows(style.layer)) continue;
    const Role role = style.color.role;
    const TextStyle text = role == Role::kAxis ? TextStyle{kSmallFont, Role::kMuted} : TextStyle{kPathLabelFont, role};
    const Point start = path.points.front();
    labels.push_back({label, text, {frame.pixel({start.x, y.range.clamp(start.y)})}});
  }
  stack_labels(scene, {margin.x, frame.area.y - 6, margin.width, frame.area.height + 12}, std::move(labels));
  return plot;
}

}  // namespace reglab
