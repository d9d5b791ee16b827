#include "draw/arrow.h"

namespace reglab {

void draw_arrow(Plot& plot, Point from, Point to, const CurveStyle& style) {
  const Frame& frame = plot.frame();
  const double length = distance(frame.pixel(from), frame.pixel(to));
  if (length < 3) return;
  const Point back = (from - to) * std::min(0.6, (4 + 2.5 * style.width) / length);
  // A right angle on the screen, whatever the axes' units.
  const double aspect = (frame.x.range.span() / frame.area.width) / (frame.y.range.span() / frame.area.height);
  const Point side = Point{-back.y * aspect, back.x / aspect} * 0.5;
  plot.curve({from, to + back * 0.9}, {.color = style.color, .width = style.width});
  plot.polygon({to, to + back + side, to + back - side}, style.color);
  if (!style.label.empty()) plot.label(to, style.label, style.color);
}

}  // namespace reglab
