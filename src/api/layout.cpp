#include <cmath>

#include "api/open_figures.h"
#include "controls/reveal_focus.h"
#include "core/base/wording.h"
#include "draw/numbers.h"
#include "model/slider.h"

namespace reglab {
namespace {

Json rect_json(const Rect& rect) {
  return std::vector<int>{static_cast<int>(std::lround(rect.x)), static_cast<int>(std::lround(rect.y)),
                          static_cast<int>(std::lround(rect.width)), static_cast<int>(std::lround(rect.height))};
}

Json travel_of(const Slider& slider) {
  return std::vector{slider.positions().low, slider.positions().high, slider.step()};
}

Json control_json(const Control& control) {
  Json json;
  json["widget"] = std::array{"slider", "segments", "switch", "button", "slider"}[static_cast<int>(control.widget)];
  json["key"] = control.key;
  json["label"] = control.label;
  json["rect"] = rect_json(control.reach());
  json["enabled"] = control.enabled;
  if (!control.parameter) return json;
  json["value"] = std::isnan(control.value.number) ? "" : control.parameter->write(control.value);
  if (control.slides()) {
    const Slider slider(*control.parameter);
    json["travel"] = travel_of(slider);
    json["position"] = slider.position(control.value.number);
    json["text"] = slider.text(control.value.number);
    if (control.widget == Widget::kTimeline) {
      json["text"] = fill("Step {} of {}", {std::lround(control.value.number), control.timeline.length});
    }
    if (const auto entry = control.entry()) json["entry"] = rect_json(*entry);
  } else if (control.widget == Widget::kSegments) {
    const std::vector<Rect> segments = control.segments();
    for (std::size_t index = 0; index < segments.size(); ++index) {
      Json& choice = json["choices"][index];
      choice["key"] = control.parameter->choices[index].key;
      choice["label"] = control.parameter->choices[index].label;
      choice["rect"] = rect_json(segments[index]);
    }
  }
  return json;
}

Json guess_slider_json(const GuessSlider& guess) {
  const Slider slider(guess.parameter);
  Json json;
  json["label"] = guess.parameter.label;
  json["travel"] = travel_of(slider);
  json["position"] = std::isnan(guess.value) ? slider.positions().at(0.5) : slider.position(guess.value);
  json["text"] = guess.text;
  return json;
}

/// The part of the layout that a reveal must have in sight.
const Registration kFocus("figure.revealFocus", [](Call& call) {
  return rect_json(reveal_focus(figure_argument(call).session, view_argument(call)));
});

const Registration kLayout("figure.layout", [](Call& call) {
  return layout_of(compose(figure_argument(call).session, view_argument(call)));
});

}  // namespace

Json layout_of(const View& view) {
  Json layout;
  layout["width"] = view.scene.width;
  layout["height"] = view.scene.height;
  layout["foldable"] = view.foldable;
  Json& sliders = layout["guessSliders"] = Json::array();
  for (const GuessSlider& slider : view.guess_sliders) sliders.push_back(guess_slider_json(slider));
  Json& controls = layout["controls"] = Json::array();
  for (const Control& control : view.controls) controls.push_back(control_json(control));
  Json& handles = layout["handles"] = Json::array();
  for (const Handle& handle : view.scene.handles) {
    const Frame& frame = view.scene.surfaces[handle.surface].frame;
    Json& json = handles.emplace_back();
    json["label"] = handle.label;
    json["form"] = std::array{"point", "switch", "pen"}[static_cast<int>(handle.form)];
    json["on"] = handle.on;
    json["rect"] = rect_json(square_around(frame.pixel(handle.value), 2 * kTouchReach));
    json["text"] =
        fill("{} {}, {} {}", {frame.x.title, fixed(handle.value.x, 2), frame.y.title, fixed(handle.value.y, 2)});
    json["level"] = static_cast<int>(std::lround(100 * frame.y.fraction(handle.value.y)));
  }
  return layout;
}

}  // namespace reglab
