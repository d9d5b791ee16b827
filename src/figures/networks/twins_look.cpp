// What every figure of twins draws: their curves, and why training failed.
#include <utility>

#include "draw/numbers.h"
#include "figures/networks/step_chart.h"
#include "figures/networks/twins.h"

namespace reglab {

CurveStyle TwinFigure::curve_style(int twin) const {
  if (twin == kPlain) return {.color = role(twin), .width = 1.6, .label = "plain"};
  return {.color = role(twin), .width = 2.4, .label = method.word};
}

SymbolStyle TwinFigure::point_style(int twin) const {
  if (twin == kPlain) return {.color = role(twin), .symbol = Symbol::kRing, .radius = 4.5};
  return {.color = role(twin), .symbol = Symbol::kDot, .radius = 3.2};
}

bool TwinFigure::draw_failure(Scene& scene, Rect area) const {
  if (!results_ || results_->failure.empty()) return false;
  draw_title(scene, area, "What went wrong");
  scene.paragraph(results_->failure, area, {});
  return true;
}

void TwinFigure::draw_curves(Scene& scene, Rect area, const Curves& curves) const {
  const int step = step_shown();
  draw_title(scene, area, curves.title);
  area.take_top(6);
  Plot plot(scene, area,
            {.x = {curves.test ? step_text() : "", {0, 1.0 * run_length()}}, .y = curves.y, .x_name = "Step"});
  add_step_cursor(scene, plot, step);
  for (std::size_t strength = 0; strength < method.strengths.size(); ++strength) {
    for (const Stretch& stretch : stretches(strength).subspan(1)) {
      plot.curve({{1.0 * stretch.from, 0}, {1.0 * stretch.from, curves.y.range.at(0.06)}},
                 {.color = method.role, .width = 1});
    }
  }
  if (method.stops_early() && results_ && step > 0) {
    plot.vertical(kept_step(), {.color = Role::kAxis, .width = 1, .label = "kept", .label_at = 1, .layer = "keptStep"});
  }
  for (const int twin : {kPlain, kRegularized}) {
    Points points;
    for (const Record& record : runs[twin].history(step)) {
      points.push_back({1.0 * record.step, (curves.test ? record.test : record.training).*curves.measure});
    }
    if (points.empty()) continue;
    if (curves.test && results_ && step > points.back().x) {
      points.push_back({1.0 * step, results_->tests[twin].*curves.measure});
    }
    CurveStyle style = curve_style(twin);
    if (curves.test && curves.measure == &Score::error) style.readout = kTestErrors[twin];
    if (!scene.shows(style.readout)) {
      plot.curve(points, style);
      continue;
    }
    // A curve's name comes with its last value. It stands on the curve, where there is always room, unless the curve is
    // only a point or ends beyond the axis.
    const double end = points.back().y;
    const std::string value = curves.y.percent ? percent(end) : fixed(end, 2);
    style.name = std::exchange(style.label, "");
    std::string note = fill("{} {}", {style.name, value});
    if (points.size() == 1) {
      note = twin == kPlain ? "" : fill("both start at {}", {value});
    } else if (end <= curves.y.range.high) {
      style.label = std::exchange(note, "");
      style.label_at = 1;
    }
    plot.curve(points, style);
    plot.marker(points.back(), point_style(twin), note);
  }
  plot.finish();
}

}  // namespace reglab
