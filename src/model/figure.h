#pragma once

// What a figure must provide. docs/architecture.md shows a whole one under "Add a figure".

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draw/scene.h"
#include "model/sheet.h"
#include "model/state.h"

namespace reglab {

struct Regression;

struct Readout {
  /// Its name in the element's `readouts`.
  std::string key;
  std::string label;
  /// NaN if this state has no such number. The strip then shows a dash, and `readouts` leaves it out.
  double value;
  /// As the strip beneath the drawing shows it. Leave it empty for a number that the drawing shows by itself.
  /// The strip must hold the same count in every state, or the page would jump.
  std::string text;
  Role role = Role::kInk;
  /// Written before it: "+" or "=".
  std::string sign;
  /// If it only keeps a place in the strip for a number that this state lacks, the key of that number.
  std::string stands_for;
  /// As the drawing prints it, if it is not in the strip.
  std::string drawn;

  /// What `hide` calls it, in every state.
  [[nodiscard]] const std::string& part() const { return stands_for.empty() ? key : stands_for; }
};

struct Formula {
  std::string label;
  std::string text;
  /// The layers and readouts that it would give away. It is left out unless all are on show.
  Keys reveals;
};

/// A whole sentence about what a figure shows now, for a screen reader.
struct Statement {
  std::string text;
  /// As in Formula. At least one of a figure's statements should give nothing away.
  Keys reveals;
};

/// Examples that a network does not train on.
struct HeldOutSet {
  /// "test" or "validation".
  std::string key;
  Sheet examples;
};

/// What the timeline of a figure with a `step` parameter shows.
struct Timeline {
  int length = 0;
  /// The step on show. While the figure computes, that is not yet the one asked for.
  int reached = 0;
  /// The steps after which a strength changes.
  std::vector<int> changes;
};

class Figure {
 public:
  virtual ~Figure() = default;

  /// Takes on a new state, in a few milliseconds at most. Throws Error if the parameters do not go together.
  virtual void update(const State& state) = 0;
  /// Does about a millisecond of whatever `update` left undone, and says whether more remains. It may be drawn between
  /// calls. The amount done must not depend on the clock.
  virtual bool work() { return false; }
  /// The share of that work which is done.
  [[nodiscard]] virtual double progress() const { return 0; }

  virtual void draw(Scene& scene, Rect area) const = 0;
  [[nodiscard]] virtual std::vector<Readout> readouts() const = 0;
  [[nodiscard]] virtual std::vector<Statement> statements() const = 0;
  /// The training data.
  [[nodiscard]] virtual Sheet data() const = 0;
  /// What the drawing plots, in a few dozen rows, for those who cannot see it.
  [[nodiscard]] virtual Sheet plotted() const { return data(); }
  /// The penalised linear fit on show, if there is one. From it come the objective, library arguments and scripts.
  [[nodiscard]] virtual std::shared_ptr<const Regression> regression() const { return nullptr; }
  /// What is minimised, and how to ask other libraries for it, if there is more to say than `regression` does.
  [[nodiscard]] virtual std::optional<std::vector<Formula>> objective() const { return std::nullopt; }
  /// A script that trains the networks on show in PyTorch, if there are any. It reads `data` from the file NAME.csv,
  /// and each of `held_out` from NAME-KEY.csv.
  [[nodiscard]] virtual std::string pytorch_script(std::string_view /*name*/) const { return ""; }
  [[nodiscard]] virtual std::vector<HeldOutSet> held_out() const { return {}; }
  /// Whose data this is, for a picture that leaves the page.
  [[nodiscard]] virtual std::string credit() const { return ""; }

  // Input only proposes changes of state, which is why a link can reproduce anything that a reader did.

  /// Also gets "restart", for what should change beside `step` going to 0.
  [[nodiscard]] virtual Changes press(std::string_view /*action*/, const State& /*state*/) const { return {}; }
  [[nodiscard]] virtual Changes drag(int /*handle*/, Point /*to*/) const { return {}; }
  [[nodiscard]] virtual Changes remove(int /*handle*/) const { return {}; }
  [[nodiscard]] virtual Changes click(Point /*at*/) const { return {}; }
  [[nodiscard]] virtual Changes toggle(int /*handle*/) const { return {}; }
  /// The pointer is down on a pad: it has just landed there, or has moved on.
  [[nodiscard]] virtual Changes stroke(Point /*to*/, bool /*begins*/) const { return {}; }
  /// What moving a control means, and the value that the control then shows. A run overrides both, to keep a schedule.
  [[nodiscard]] virtual Changes adjust(const Change& change, const State& /*state*/) const { return {change}; }
  [[nodiscard]] virtual Value shown(std::string_view key, const State& state) const { return state[key]; }
  /// The parameter as its slider offers it. A figure whose data sets the range returns a copy that it keeps.
  [[nodiscard]] virtual const Parameter& offered(std::string_view key, const State& state) const {
    return state.parameter(key);
  }
  /// Whether a control or an action applies in this state. One that does not is greyed.
  [[nodiscard]] virtual bool enabled(std::string_view /*key*/, const State& /*state*/) const { return true; }
  /// The colour of a slider, a switch or the first button.
  [[nodiscard]] virtual Role tint(std::string_view /*key*/) const { return Role::kInk; }
  /// Where playing stops.
  [[nodiscard]] virtual int last_step(const State& state) const {
    return static_cast<int>(state.parameter("step").allowed().high);
  }
  [[nodiscard]] virtual Timeline timeline(const State& state) const {
    return {.length = Figure::last_step(state), .reached = state.integer("step")};
  }
};

/// A button. The key "reseed" needs no code: it adds one to `seed`.
struct Action {
  std::string key;
  std::string label;
  Place place = Place::kMain;
};

/// Gives a figure with a `step` parameter its play, step and restart buttons, and its timeline.
struct Playback {
  double steps_per_second = 1;
  /// How far the step button goes.
  int stride = 1;
  std::string play_label = "Play";
  std::string step_label = "Step";
  /// Whether the step button, rather than play, is the one to press first.
  bool step_first = false;
  /// How long Scene::transition takes after each step.
  double transition_seconds = 0;
};

struct Preset {
  std::string key;
  std::string title;
  /// As in a link: "penalty=l1&lambda=0.3".
  std::string settings;
};

/// Of the drawing alone, in pixels. It does not depend on the state, so a page can keep room for it.
struct Height {
  double wide = 0;
  double narrow = 0;
};

/// A panel, a curve or a set of points that `hide` and `veil` can name. No parameter or readout has the same key.
struct FigureLayer {
  std::string key;
  /// For a tick box: "Test points and their error".
  std::string label;
  /// The readouts and other layers that go when this one does.
  Keys includes;
  /// The height that a panel gives back when it is hidden.
  Height room;
  /// Whether some plot names it as PlotOptions::sketch.
  bool sketchable = false;
};

struct Definition {
  std::string name;
  std::string title;
  /// One line on what can be dragged or clicked.
  std::string hint;
  Height height;
  std::vector<Parameter> parameters;
  std::vector<FigureLayer> layers;
  /// The layers that show the weights of Figure::regression. Files that hold those weights are offered only while these
  /// and all that they include are on show.
  Keys weight_layers = {"weights"};
  std::vector<Action> actions;
  std::optional<Playback> playback;
  std::vector<Preset> presets;
  /// Large data that the page loads before it makes this figure. See model/assets.h.
  std::string asset;
  /// Turns what a link or preset file of an older format meant into the present format. `version` is 0 if it names
  /// none.
  void (*migrate)(const Definition& definition, Changes& changes, int version) = nullptr;
  std::unique_ptr<Figure> (*make)();
};

template <typename Type>
std::unique_ptr<Figure> make() {
  return std::make_unique<Type>();
}

/// Declare one at namespace scope to add a figure.
struct Listing {
  explicit Listing(Definition (*define)());
};

/// Every figure, by name.
const std::vector<Definition>& catalogue();
/// Throws an Error that lists the names if there is no such figure.
const Definition& definition_of(std::string_view name);

}  // namespace reglab
