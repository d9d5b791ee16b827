#include "draw/plot_axes.h"

#include <cmath>
#include <utility>

namespace reglab {
namespace {

/// A margin that depended on the ticks would move the plot whenever they changed, so it seldom grows past this.
constexpr double kLeftMargin = 34;

void widen(Range& range, double span) {
  const double middle = range.at(0.5);
  if (span > range.span()) range = {middle - span / 2, middle + span / 2};
}

void draw_x_ticks(Scene& scene, const Frame& frame, const Rect& outer) {
  const Rect& area = frame.area;
  double free_from = -INFINITY;
  for (Tick& tick : frame.x.ticks(static_cast<int>(area.width / (frame.x.scale == Scale::kLinear ? 52 : 42)))) {
    const double x = frame.pixel({tick.value, 1}).x;
    const double half = text_width(tick.text, kSmallFont) / 2;
    const double centre = std::min(x, outer.right() - half);
    scene.line({x, area.bottom()}, {x, area.bottom() + 4}, {Role::kAxis});
    if (centre - half < free_from) continue;
    free_from = centre + half + 6;
    scene.text(std::move(tick.text), {centre, area.bottom() + 14}, {kSmallFont, Role::kMuted, Align::kCentre});
  }
}

void draw_baseline(Scene& scene, const Frame& frame) {
  const Rect& area = frame.area;
  scene.line({area.x, area.bottom()}, {area.right(), area.bottom()}, {Role::kAxis});
  if (frame.x.scale != Scale::kLogWithZero) return;
  // A break, since no stretch of a logarithmic axis reaches 0.
  const Point middle{frame.pixel({frame.x.range.low / 2, 1}).x, area.bottom()};
  scene.add(Box{square_around(middle, 4), Role::kPaper});
  for (const double shift : {-2, 2}) {
    scene.line(middle + Point{shift - 1.5, 3.5}, middle + Point{shift + 1.5, -3.5}, {Role::kAxis});
  }
}

}  // namespace

void draw_title(Scene& scene, Rect& area, const std::string& title) {
  if (title.empty()) return;
  const Rect row = area.take_top(24);
  scene.text(shortened(title, kTitleFont, row.width), {row.x, row.y + 9}, {kTitleFont});
}

Frame draw_axes(Scene& scene, Rect area, PlotOptions options) {
  const Rect outer = area;
  draw_title(scene, area, options.title);
  if (!options.y.title.empty() || !options.key.empty()) {
    const double y = area.take_top(26).y + 7;
    scene.text(options.y.title, {area.x, y}, {kSmallFont, Role::kMuted});
    draw_key(scene, {area.right() - key_width(options.key), y}, options.key);
  }
  area.take_bottom((options.x.bare ? 2 : 22) + (options.x.title.empty() ? 0 : 18));
  area.take_right(options.gutter > 0 ? options.gutter : options.y.bare ? 0 : 6);

  const int most_rows = static_cast<int>(area.height / 30);
  double margin = options.y.bare ? 0 : std::max(kLeftMargin, options.margin);
  for (const Tick& tick : options.y.ticks(most_rows)) margin = std::max(margin, text_width(tick.text, kSmallFont) + 7);
  area.take_left(std::ceil(margin));
  if (options.equal_units) {
    widen(options.x.range, options.y.range.span() * area.width / area.height);
    widen(options.y.range, options.x.range.span() * area.height / area.width);
  }

  Frame frame{area, std::move(options.x), std::move(options.y)};
  for (Tick& tick : frame.y.ticks(most_rows)) {
    const double y = frame.pixel({1, tick.value}).y;
    scene.line({area.x, y}, {area.right(), y}, {tick.value == 0 ? Color{Role::kAxis, 0.5} : Role::kGrid});
    scene.text(std::move(tick.text), {area.x - 7, y}, {kSmallFont, Role::kMuted, Align::kRight});
  }
  if (frame.x.bare && frame.y.bare) {
    scene.add(Box{area.inset(-0.5, -0.5), {}, {Role::kGrid}});
  } else {
    draw_baseline(scene, frame);
  }
  draw_x_ticks(scene, frame, outer);
  scene.text(frame.x.title, {area.centre().x, outer.bottom() - 8}, {kSmallFont, Role::kMuted, Align::kCentre});
  return frame;
}

}  // namespace reglab
