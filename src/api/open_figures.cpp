// The calls that make, change and destroy figures.
#include "api/open_figures.h"

#include <array>
#include <utility>

#include "api/handles.h"
#include "api/question_calls.h"
#include "controls/control_input.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "formats/preset_file.h"
#include "model/assets.h"

namespace reglab {
namespace {

Handles<OpenFigure> figures("This figure has been closed");

const Registration kOpen("figure.open",
                         [](Call& call) -> Json { return add_figure({Session(definition_of(call.text("name")))}); });

const Registration kClose("figure.close", [](Call& call) { return figures.remove(call, "id"); });

const Registration kAsset("figure.asset", [](Call& call) -> Json {
  const std::string_view bytes = call.bytes("bytes");
  provide_asset(call.text("name"), {bytes.begin(), bytes.end()});
  return nullptr;
});

const Registration kSet("figure.set", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  const Changes changes = changes_from_json(figure.session.definition(), call.json("values"));
  figure.session.set(changes);
  if (call.json("values").contains("step")) figure.session.pause();
  return status_of(figure);
});

const Registration kLoad("figure.load", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  const Definition& definition = figure.session.definition();
  Notices notices;
  const Changes changes = call.has("preset") ? read_preset_file(definition, call.text("preset"), notices).finish()
                                             : read_settings(definition, call.text("settings"), notices);
  return load(figure, changes, notices);
});

/// Takes the `action` "undo", "redo" or "clear".
const Registration kHistory("figure.history", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  constexpr std::array kActions{&Session::undo, &Session::redo, &Session::clear_history};
  (figure.session.*kActions.at(call.choice("action", {"undo", "redo", "clear"})))();
  return status_of(figure);
});

/// Says that a drag or a key press has `begun`, or else ended.
const Registration kGesture("figure.gesture", [](Call& call) -> Json {
  Session& session = figure_argument(call).session;
  if (call.flag("begun", false)) {
    session.begin_gesture();
  } else {
    session.end_gesture();
  }
  return nullptr;
});

const Registration kView("figure.view", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Notices notices;
  figure.options = view_argument(call, &notices);
  return status_of(figure, notices);
});

const Registration kRun("figure.run", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  figure.session.run(std::max(0.0, call.number("elapsed")), call.number("budget"));
  return status_of(figure);
});

/// From a native control: a slider's `position`, a value as `text`, or neither for a button.
const Registration kInput("figure.input", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  ControlInput input;
  if (call.has("position")) input.position = call.number("position");
  if (call.has("text")) input.text = call.text("text");
  apply_input(control_with_key(figure.session, call.text("key")), input, figure.session);
  return status_of(figure);
});

/// From the keyboard: moves a handle by a share of its plot, toggles it or removes it.
const Registration kNudge("figure.nudge", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  const Scene scene = compose(figure.session, figure.options).scene;
  const Handle& handle = scene.handles[call.integer("index", 0, std::ssize(scene.handles) - 1)];
  const Frame& frame = scene.surfaces[handle.surface].frame;
  const Point shift{call.number("right", 0) * frame.area.width, -call.number("up", 0) * frame.area.height};
  const Figure& shown = figure.session.figure();
  figure.session.set(call.flag("remove", false) ? shown.remove(handle.id)
                     : call.flag("toggle", false)
                         ? shown.toggle(handle.id)
                         : shown.drag(handle.id, frame.value(frame.pixel(handle.value) + shift)));
  return status_of(figure);
});

}  // namespace

std::int64_t add_figure(OpenFigure figure) { return figures.add(std::move(figure)); }

OpenFigure& figure_with_id(std::int64_t id) { return figures.at(id); }

ViewOptions view_argument(const Call& call, Notices* notices) {
  const OpenFigure& figure = figure_argument(call);
  ViewOptions options = figure.options;
  options.width = Range{240, 4000}.clamp(call.number("width", options.width));
  Notices unread;
  if (call.has("hidden")) options.hidden = hideable(figure.session, call.names("hidden"), notices ? *notices : unread);
  options.unfolded = call.flag("unfolded", options.unfolded);
  options.reduced_motion = call.flag("reducedMotion", options.reduced_motion);
  if (call.has("guesses")) {
    Guess guess = figure.question.guess;
    guess.open = false;
    options.guesses.clear();
    for (const std::string& written : call.names("guesses")) options.guesses.emplace_back(guess).read(written);
  }
  return options;
}

Attributes attributes_argument(const Call& call) {
  const Json& given = call.json("attributes");
  if (!given.is_object()) throw Error("attributes must be an object");
  Attributes attributes;
  for (const std::string_view key : attribute_keys()) {
    const auto found = given.find(key);
    if (found == given.end()) continue;
    if (!found->is_string()) refuse("{} must be text", {key});
    attributes[std::string(key)] = found->get_ref<const std::string&>();
  }
  return attributes;
}

Theme theme_argument(const Call& call) {
  if (const Json& theme = call.json("theme"); theme.is_array() && theme.size() == 2) {
    const std::vector<std::int64_t> colors = call.integers("theme", 0, UINT32_MAX);
    return Theme::forced(colors[0], colors[1]);
  }
  return call.choice("theme", {"light", "dark"}) == 0 ? Theme::light() : Theme::dark();
}

Json load(OpenFigure& figure, const Changes& changes, Notices& notices) {
  figure.session.load(changes, notices);
  return status_of(figure, notices);
}

Json status_of(OpenFigure& figure, const Notices& notices) {
  follow_question(figure);
  const Session& session = figure.session;
  Json status;
  status["revision"] = session.revision();
  status["busy"] = session.busy();
  status["progress"] = session.figure().progress();
  status["playing"] = session.playing();
  status["fading"] = session.gliding() || (session.transition() < 1 && !figure.options.reduced_motion);
  status["canUndo"] = session.can_undo();
  status["canRedo"] = session.can_redo();
  status["settings"] = write_settings(session.state(), "", false);
  std::uintptr_t attached = 0;
  for (const Parameter& parameter : session.state().parameters()) {
    attached |= reinterpret_cast<std::uintptr_t>(session.state()[parameter.key].attachment.get());
  }
  status["attached"] = attached;
  if (figure.question.posed) status["question"] = question_json(figure.question, session);
  status["notices"] = notices;
  return status;
}

}  // namespace reglab
