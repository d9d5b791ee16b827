#include "controls/view.h"

#include <cmath>
#include <utility>

#include "controls/guess_look.h"
#include "core/base/wording.h"
#include "model/layers.h"
#include "model/slider.h"

namespace reglab {
namespace {

/// The space between the figure's margins, from the top down.
Rect column_of(const Scene& scene) {
  const double margin = margin_of(scene.narrow());
  return {margin, scene.narrow() ? 16.0 : 20.0, scene.width - 2 * margin, 1e6};
}

Scene empty_scene(const Session& session, const ViewOptions& options) {
  Scene scene(options.width);
  scene.visibility = visibility_of(session.definition(), options.hidden, options.veiled);
  return scene;
}

void draw_readouts(Scene& scene, Rect& rest, const Session& session, const ViewOptions& options) {
  std::vector<Readout> readouts = session.figure().readouts();
  std::erase_if(readouts, [&](const Readout& readout) {
    return readout.text.empty() || scene.visibility.hides(readout.key) || scene.visibility.hides(readout.part());
  });
  for (Readout& readout : readouts) {
    if (!shows(scene.visibility, readout)) readout.text = "?";
  }
  if (readouts.empty() || options.hides("readouts")) return;
  const bool narrow = scene.narrow();
  const auto count = static_cast<int>(readouts.size());
  const int lines = narrow ? (count + 2) / 3 : 1;
  const bool sum = count > 2 && !readouts[2].sign.empty();  // A sum stays on one line.
  const int across = narrow && sum ? 3 : (count + lines - 1) / lines;
  rest.take_top(12);
  Rect strip = rest.take_top(44 * lines + 12);
  scene.add(Box{strip, Role::kWash, {}, 8});
  strip = strip.inset(narrow ? 2 : 8, 6);
  for (int index = 0; index < count; ++index) {
    const Readout& readout = readouts[index];
    const int line = index / across;
    const double width = strip.width / std::min(across, count - line * across);
    const Point top{strip.x + width * (index % across + 0.5), strip.y + 44 * line};
    const Font label_font{narrow ? 12.0 : 13};
    const Font value_font{narrow ? 17.0 : 19, Weight::kBold};
    scene.text(shortened(readout.label, label_font, width - 4), top + Point{0, 10},
               {label_font, Role::kMuted, Align::kCentre});
    // A sign stands between two readouts; at the start of a later line it joins its number instead.
    const bool joined = index > 0 && index % across == 0 && !readout.sign.empty();
    scene.text(shortened(joined ? readout.sign + " " + readout.text : readout.text, value_font, width - 12),
               top + Point{0, 30}, {value_font, readout.role, Align::kCentre});
    if (index % across > 0) scene.text(readout.sign, top + Point{-width / 2, 30}, {{17}, Role::kMuted, Align::kCentre});
  }
}

/// Returns the room that it took, which is none if every panel is hidden.
Rect draw_figure(Scene& scene, Rect& rest, const Session& session, const ViewOptions& options) {
  const double height = drawing_height(session.definition(), scene.visibility, scene.narrow());
  const std::size_t marks = scene.marks.size();
  session.figure().draw(scene, {rest.x, rest.y, rest.width, height});
  draw_guesses(scene, options.guesses);
  return rest.take_top(scene.marks.size() > marks ? height : 0);
}

void draw_handle_rings(Scene& scene, const Interaction& interaction) {
  for (const Target* target : {&interaction.hovered, &interaction.held, &interaction.focused}) {
    if (target->key != "handle" || std::cmp_greater_equal(target->index, scene.handles.size())) continue;
    const Handle& handle = scene.handles[target->index];
    const Point centre = scene.surfaces[handle.surface].frame.pixel(handle.value);
    if (target == &interaction.focused) {
      scene.add(Circle{centre, 11, {}, {Role::kInk, 2}});
    } else if (interaction.touch) {
      // Wide enough to show round the finger that has picked the point up.
      scene.add(Circle{centre, kTouchReach + 6, {Role::kInk, 0.06}, {{Role::kInk, 0.5}, 1.5}});
    } else {
      scene.add(Circle{centre, 13, {Role::kInk, 0.1}});
    }
  }
}

void add_controls(View& view, Rect& rest, std::vector<Control> controls, const Interaction& interaction) {
  if (controls.empty()) return;
  rest.take_top(10);
  rest.take_top(arrange(controls, rest, view.scene.narrow()));
  for (Control& control : controls) {
    draw_control(view.scene, control, interaction);
    view.controls.push_back(std::move(control));
  }
}

std::string caption_of(const Session& session, const ViewOptions& options) {
  std::string caption;
  for (const Control& control : controls_of(session)) {
    if (!control.parameter || !control.enabled || control.widget == Widget::kTimeline) continue;
    if (options.hides(control.key)) continue;
    if (control.place == Place::kFolded && control.value == control.parameter->initial) continue;
    if (!caption.empty()) caption += " · ";
    caption += fill("{}: {}", {control.label, setting_text(control)});
  }
  return caption;
}

}  // namespace

std::string setting_text(const Control& control) {
  if (control.widget == Widget::kSwitch) return control.value.number != 0 ? "on" : "off";
  if (control.slides()) return Slider(*control.parameter).text(control.value.number);
  return std::ranges::find(control.parameter->choices, control.value.text, &Choice::key)->label;
}

bool ViewOptions::hides(std::string_view key) const {
  return std::ranges::count(hidden, key) + std::ranges::count(withheld, key) > 0;
}

View compose(const Session& session, const ViewOptions& options, const Interaction& interaction) {
  View view{empty_scene(session, options)};
  Scene& scene = view.scene;
  if (interaction.held.key.empty()) scene.pointer = interaction.pointer;
  if (!options.reduced_motion) scene.transition = 1 - std::pow(1 - session.transition(), 3);

  std::vector<Control> main;
  std::vector<Control> folded;
  for (Control& control : controls_of(session)) {
    if (options.hides(control.key) || options.hides("controls")) continue;
    (control.place == Place::kMain ? main : folded).push_back(std::move(control));
  }
  view.foldable = !folded.empty();

  Rect rest = column_of(scene);
  // Stacked panels are taller than a phone, and the first of them matters most, so the controls go next to that one.
  // Each group of controls then needs the readouts beside it, or a reader could not see both.
  const bool controls_first = scene.narrow();
  if (controls_first) {
    const double margin = std::exchange(rest.y, 0);
    add_controls(view, rest, std::exchange(main, {}), interaction);
    if (rest.y > 0) rest.y -= 8;  // A row of controls ends in some space of its own.
    draw_readouts(scene, rest, session, options);
    rest.take_top(rest.y > 0 ? 18 : margin);
  }
  view.drawing = draw_figure(scene, rest, session, options);
  if (!options.guesses.empty() && options.guesses[0].open) {
    view.guess_sliders = sliders_for(options.guesses[0], session, scene);
  }
  if (options.fixed_points) {
    scene.handles.clear();
    scene.surfaces.clear();
  }
  draw_handle_rings(scene, interaction);
  const std::string& hint = session.definition().hint;
  if (!hint.empty() && view.drawing.height > 0 && !scene.visibility.hides("hint") && !options.fixed_points) {
    rest.take_top(6);
    const Rect line = rest.take_top(scene.narrow() ? 34 : 17);
    // A table's rows cannot be dragged.
    if (!session.state().has_attachment()) scene.paragraph(hint, line);
  }
  if (!controls_first || (options.unfolded && view.foldable)) draw_readouts(scene, rest, session, options);
  const double above_controls = rest.y;
  add_controls(view, rest, std::move(main), interaction);
  if (options.unfolded) add_controls(view, rest, std::move(folded), interaction);

  if (session.busy() && !session.playing()) {
    scene.add(Box{{0, 0, scene.width * Range{0.02, 1}.clamp(session.figure().progress()), 3}, Role::kMuted});
  }
  scene.finish(rest.y + (rest.y == above_controls ? 16 : 6));
  return view;
}

Scene compose_picture(const Session& session, const ViewOptions& options) {
  Scene scene = empty_scene(session, options);
  Rect rest = column_of(scene);
  draw_figure(scene, rest, session, options);
  draw_readouts(scene, rest, session, options);
  rest.take_top(10);
  for (const std::string& text : {caption_of(session, options), session.figure().credit()}) {
    scene.paragraph(text, rest.take_top(17.0 * wrapped(text, kSmallFont, rest.width).size()));
  }
  scene.finish(rest.y + 12);
  return scene;
}

std::vector<std::string> hideable(const Session& session, const std::vector<std::string>& keys, Notices& notices) {
  std::vector<std::string> known{"controls", "readouts", "toolbar", "hint"};
  for (const Control& control : controls_of(session)) known.push_back(control.key);
  for (const Parameter& parameter : session.definition().parameters) known.push_back(parameter.key);
  for (const FigureLayer& layer : session.definition().layers) known.push_back(layer.key);
  for (const Readout& readout : session.figure().readouts()) known.insert(known.end(), {readout.key, readout.part()});
  std::vector<std::string> hidden;
  for (const std::string& key : keys) {
    if (std::ranges::find(known, key) != known.end()) {
      hidden.push_back(key);
    } else {
      notices.push_back(fill("{q} is not a control, readout or layer that this figure can hide.", {key}));
    }
  }
  return hidden;
}

}  // namespace reglab
