#include <gtest/gtest.h>

#include "core/base/error.h"
#include "support/figures.h"

namespace reglab {
namespace {

using Numbers = std::vector<double>;

Session trained(const std::string& settings = "") { return open_figure("ensemble", "step=2000&" + settings); }

// Ten whole runs are slow under the native build's sanitizers.
#ifdef __EMSCRIPTEN__
TEST(Ensemble, OneMissingNeuronWrecksThePlainFitAndBarelyMovesTheOtherOnNineOfTenFreshSeeds) {
  int held = 0;
  for (int seed = 7001; seed <= 7010; ++seed) {
    const Session session = trained("seed=" + std::to_string(seed));
    const double plain = readout(session, "plainKnockOutError");
    const double regularized = readout(session, "regularizedKnockOutError");
    held += plain > 2 * regularized && plain > 5 * readout(session, "plainTestError") &&
            regularized < 2 * readout(session, "regularizedTestError");
  }
  EXPECT_GE(held, 9);
}
#endif

TEST(Ensemble, ThePlainFitIsTheCloserUntilTheLessonsNeuronIsOff) {
  const Session session = trained("preset=one-off");
  EXPECT_EQ(session.state()["off"].numbers, Numbers{6});
  EXPECT_LT(2 * readout(session, "plainTestError"), readout(session, "regularizedTestError"));
  EXPECT_GT(readout(session, "plainOffError"), 5 * readout(session, "regularizedOffError"));
}

TEST(Ensemble, TheKnockOutErrorIsTheMeanOfWhatTwelveClicksShow) {
  Session session = open_figure("ensemble", "step=100");
  EXPECT_NEAR(readout(session, "plainOffError"), readout(session, "plainTestError"), 1e-6);
  double total = 0;
  for (int neuron = 0; neuron < 12; ++neuron) {
    session.set(session.figure().toggle(neuron));
    EXPECT_EQ(session.state()["off"].numbers, Numbers{neuron + 1.0});
    total += readout(session, "regularizedOffError");
    session.set(session.figure().toggle(neuron));
  }
  EXPECT_NEAR(total / 12, readout(session, "regularizedKnockOutError"), 1e-12);
}

TEST(Ensemble, TheThinnedFitsAverageToTheFit) {
  for (const char* settings : {"rate=0.2", "rate=0.7&off=2;9"}) {
    EXPECT_LT(readout("ensemble", std::string("view=thinned&step=100&") + settings, "averageGap"), 1e-12);
  }
}

TEST(Ensemble, EverySwitchIsAFingersWidthFromTheNextOnAPhone) {
  const Scene scene = compose(open_figure("ensemble", "off=3"), {.width = 360}).scene;
  const auto pixel = [&](const Handle& handle) { return scene.surfaces[handle.surface].frame.pixel(handle.value); };
  ASSERT_EQ(scene.handles.size(), 24U);
  for (const Handle& one : scene.handles) {
    EXPECT_EQ(one.on, one.id != 2);
    for (const Handle& other : scene.handles) EXPECT_TRUE(&one == &other || distance(pixel(one), pixel(other)) >= 44);
  }
}

TEST(Ensemble, RefusesANeuronThatItLacks) {
  Session session = open_figure("ensemble", "off=3");
  for (const double neuron : {0.0, 2.5, 13.0}) EXPECT_THROW(session.set({{"off", Numbers{neuron}}}), Error);
  session.press("all-on");
  EXPECT_EQ(session.state()["off"].numbers, Numbers{});
}

}  // namespace
}  // namespace reglab
