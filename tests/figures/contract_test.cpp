// What every figure promises. A new figure is tested here without a line being added.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "draw/svg.h"
#include "formats/csv.h"
#include "formats/preset_file.h"
#include "formats/regression_code.h"
#include "model/slider.h"
#include "support/every_figure.h"

namespace reglab {
namespace {

class Contract : public EveryFigure {
 protected:
  /// No flaw at any width, the height that `initial` has, and a number or a dash in each readout.
  static void expect_clean(const Session& session, const Session& initial) {
    for (const double width : {316, 360, 699, 700, 1100}) {
      const Scene scene = compose(session, {.width = width, .unfolded = true}).scene;
      EXPECT_EQ(flaws_in(scene), Notices{}) << "at " << width;
      EXPECT_EQ(scene.height, compose(initial, {.width = scene.narrow() ? 360.0 : 900, .unfolded = true}).scene.height)
          << "at " << width;
    }
    for (const Readout& readout : session.figure().readouts()) {
      // A stand-in's own number is true: no rows are held out, say.
      const bool dash = (readout.text == "–" || readout.drawn == "–") && readout.stands_for.empty();
      EXPECT_TRUE(dash ? std::isnan(readout.value) : std::isfinite(readout.value)) << readout.key;
    }
  }

  /// The defaults, each preset, and each control at both ends of its range.
  static std::vector<std::string> samples() {
    std::vector<std::string> all{""};
    for (const Preset& preset : definition().presets) all.push_back("preset=" + preset.key);
    const std::string run = definition().playback ? "&step=2" : "";
    for (const Parameter& parameter : definition().parameters) {
      if (parameter.place == Place::kNowhere) continue;
      for (const Choice& choice : parameter.choices) all.push_back(parameter.key + "=" + choice.key + run);
      if (parameter.kind == Kind::kFlag)
        all.push_back(parameter.key + (parameter.initial.number != 0 ? "=0" : "=1") + run);
      if (parameter.kind > Kind::kInteger) continue;
      for (const double end : std::set{parameter.allowed().low, parameter.range.high, parameter.allowed().high}) {
        all.push_back(parameter.key + "=" + exact_text(end) + run);
      }
    }
    return all;
  }

  static std::string everything(const Session& session) {
    std::string text = to_svg(compose(session, {.reduced_motion = true}).scene, {.embed_font = false}) +
                       description_of(session.figure());
    for (const Readout& readout : session.figure().readouts()) text += readout.key + exact_text(readout.value);
    return text + to_csv(session.figure().data()) + to_csv(session.figure().plotted());
  }

  /// One thing that a reader might do.
  static void poke(Session& session, Random& random) {
    const View view = compose(session, {.unfolded = true});
    const Figure& figure = session.figure();
    if (!view.scene.surfaces.empty() && random.below(3) == 0) {
      const Frame& frame = view.scene.surfaces[0].frame;
      const Point at{frame.x.value(Range{}.clamp(random.uniform(-0.2, 1.2))), frame.y.value(random.uniform())};
      const int handle =
          view.scene.handles.empty() ? 0 : view.scene.handles[random.below(view.scene.handles.size())].id;
      const auto kind = random.below(4);
      return session.set(kind == 0 ? figure.click(at) : kind == 1 ? figure.remove(handle) : figure.drag(handle, at));
    }
    const Control& control = view.controls[random.below(view.controls.size())];
    if (!control.enabled || control.key == "play") return;
    if (control.key == "advance") {
      if (!session.finished() && session.state().integer("step") < kMostSteps)
        session.set({{"step", session.state().number("step") + 1}});
    } else if (control.widget == Widget::kTimeline) {
      session.adjust({control.key, static_cast<int>(random.below(kMostSteps + 1))});
    } else if (control.widget == Widget::kButton) {
      session.press(control.key);
    } else if (control.widget == Widget::kSegments) {
      session.adjust({control.key, control.parameter->choices[random.below(control.parameter->choices.size())].key});
    } else if (control.widget == Widget::kSwitch) {
      session.adjust({control.key, 1 - control.value.number});
    } else {
      const Slider slider(*control.parameter);
      session.adjust({control.key, slider.value(slider.positions().at(Range{}.clamp(random.uniform(-0.2, 1.2))))});
    }
  }
};

TEST_P(Contract, IsDescribed) {
  EXPECT_FALSE(definition().title.empty());
  EXPECT_GE(definition().presets.size(), 2U);
  for (const Parameter& parameter : definition().parameters) {
    EXPECT_NO_THROW(parameter.check(parameter.initial)) << parameter.key;
  }
  const Session session = open();
  EXPECT_TRUE(description_of(session.figure()).ends_with('.'));
  EXPECT_GT(session.figure().data().rows(), 0U);
  EXPECT_GT(session.figure().plotted().rows(), 0U);
}

TEST_P(Contract, ShowsItsObjectiveWhereverThereIsALambda) {
  const auto& parameters = definition().parameters;
  if (std::ranges::find(parameters, "lambda", &Parameter::key) == parameters.end()) return;
  EXPECT_FALSE(objective_of(open().figure()).empty());
}

TEST_P(Contract, DrawsCleanlyAndHoldsItsHeight) {
  const Session initial = open();
  for (const std::string& settings : samples()) {
    SCOPED_TRACE(settings);
    expect_clean(open(settings), initial);
  }
}

// Whole runs take seconds as WebAssembly, and many minutes under the native build's sanitizers.
#ifdef __EMSCRIPTEN__
TEST_P(Contract, EveryPresetDrawsCleanlyOnceTrained) {
  const Session initial = open();
  for (const Preset& preset : definition().presets) {
    const std::string settings = "preset=" + preset.key;
    SCOPED_TRACE(settings);
    if (is_long_run(settings)) expect_clean(open_figure(GetParam(), settings), initial);
  }
}
#endif

TEST_P(Contract, ArrowKeysTakeEachSliderFromEndToEnd) {
  const Session session = open();
  for (const Control& control : controls_of(session)) {
    if (control.widget != Widget::kSlider) continue;
    const Slider slider(*control.parameter);
    const Range travel = slider.positions();
    // A browser moves the thumb to the nearest step, and then by one more.
    const auto after_key = [&](double value, int direction) {
      const double steps = std::round((slider.position(value) - travel.low) / slider.step()) + direction;
      return slider.value(travel.clamp(travel.low + steps * slider.step()));
    };
    double value = slider.value(travel.low);
    while (after_key(value, 1) > value) value = after_key(value, 1);
    EXPECT_EQ(slider.position(value), travel.high) << control.key;
    while (after_key(value, -1) < value) value = after_key(value, -1);
    EXPECT_EQ(slider.position(value), travel.low) << control.key;
  }
}

TEST_P(Contract, ControlsAreLargeEnoughToTouch) {
  for (const Control& control : compose(open(), {.width = 316, .unfolded = true}).controls) {
    EXPECT_GE(std::min(control.rect.width, control.rect.height), 44) << control.key;
    EXPECT_LE(control.rect.right(), 316) << control.key;
  }
}

TEST_P(Contract, OnAPhoneEveryControlSharesTheScreenWithTheReadouts) {
  const Session session = open();
  const std::vector<Readout> readouts = session.figure().readouts();
  const View view = compose(session, {.width = 360, .unfolded = true});
  for (const Control& control : view.controls) {
    for (const Readout& readout : readouts) {
      const auto near = [&](const Mark& mark) {
        const auto* text = std::get_if<Text>(&mark);
        // A screen of 720 pixels, less the browser's bars.
        return text && text->text == readout.label && std::abs(text->anchor.y - control.rect.centre().y) < 560;
      };
      EXPECT_TRUE(readout.text.empty() || std::ranges::any_of(view.scene.marks, near))
          << control.key << ", " << readout.key;
    }
  }
}

TEST_P(Contract, ALinkOrAPresetReproducesWhateverAReaderDid) {
  const int rounds = std::getenv("REGLAB_MONKEY") ? static_cast<int>(*parse_number(std::getenv("REGLAB_MONKEY"))) : 3;
  for (int seed = 0; seed < rounds; ++seed) {
    Session session = open();
    Random random(seed, Stream::kData);
    for (int turn = 0; turn < 15; ++turn) {
      ASSERT_NO_THROW(poke(session, random)) << write_settings(session.state().spelled_out(), "", true);
      // Sometimes the next thing happens while work is still under way.
      if (random.below(2) == 0) session.settle();
      const Point pointer{random.uniform(0, 1000), random.uniform(0, 400)};
      EXPECT_GT(compose(session, {}, {.pointer = pointer}).scene.marks.size(), 10U);
    }
    session.settle();
    const std::string settings = write_settings(session.state().spelled_out(), "", true);
    const Session linked = open_figure(GetParam(), versioned({settings}));
    EXPECT_TRUE(linked.state() == session.state().spelled_out()) << settings;
    EXPECT_TRUE(everything(linked) == everything(session)) << settings;
    EXPECT_EQ(flaws_in(compose(session, {.width = 360}).scene), Notices{}) << settings;

    Notices notices;
    const Changes saved =
        read_preset_file(definition(), to_preset_file(definition(), session.state()), notices).finish();
    EXPECT_TRUE(State(definition().parameters).with(saved) == session.state().spelled_out()) << settings;
  }
}

TEST_P(Contract, ABadValueChangesNothing) {
  Session session = open();
  const std::string before = everything(session);
  for (const Parameter& parameter : definition().parameters) {
    if (parameter.kind > Kind::kInteger) continue;
    for (const double bad :
         {parameter.allowed().low - 1, std::nextafter(parameter.allowed().high, INFINITY), double{NAN}}) {
      EXPECT_THROW(session.set({{parameter.key, bad}}), Error) << parameter.key;
    }
  }
  EXPECT_TRUE(everything(session) == before);
}

INSTANTIATE_TEST_SUITE_P(Every, Contract, testing::ValuesIn(EveryFigure::names()), EveryFigure::test_name);

}  // namespace
}  // namespace reglab
