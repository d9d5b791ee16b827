// What the contract cannot know about the layers of the first linear figures.
#include <gtest/gtest.h>

#include "draw/svg.h"
#include "support/figures.h"

namespace reglab {
namespace {

/// Whether these words are drawn while the pointer is in the lower left of the drawing.
bool says(const Session& session, const Keys& hidden, const std::string& words) {
  const Scene scene = compose(session, {.hidden = hidden}, {.pointer = Point{250, 250}}).scene;
  return to_svg(scene, {.embed_font = false}).find(words) != std::string::npos;
}

TEST(LinearLayers, AHiddenCurveIsNamedNowhere) {
  const Session overfitting = open_figure("overfitting", "lambda=0.01");
  for (const auto& [layer, words] : {std::pair{"truth", "truth"}, {"unpenalized", "no penalty"}, {"test", ">test<"}}) {
    EXPECT_TRUE(says(overfitting, {}, words)) << layer;
    EXPECT_FALSE(says(overfitting, {layer, "weights"}, words)) << layer;
  }
  const Session lines = open_figure("l1-vs-l2");
  EXPECT_TRUE(says(lines, {"fit", "controls"}, "w₂, L2"));
  EXPECT_FALSE(says(lines, {"fit", "controls", "otherPaths"}, "L2"));
}

TEST(LinearLayers, AxesHoldStillWhileLambdaMoves) {
  const auto axes = [](const Session& session) {
    const Scene scene = compose(session, {}).scene;
    std::vector<double> corners;
    const auto add = [&](const Frame& frame) {
      const Point pixel = frame.pixel({0.5, 0.5});
      corners.insert(corners.end(), {pixel.x, pixel.y, frame.area.x, frame.area.y});
    };
    for (const GuessPlace& place : scene.guess_places) add(place.frame);
    for (const Surface& surface : scene.surfaces) add(surface.frame);
    return corners;
  };
  for (const char* name : {"overfitting", "l1-vs-l2", "geometry", "path", "cross-validation", "bias-variance"}) {
    Session session = open_figure(name);
    const std::vector<double> before = axes(session);
    EXPECT_FALSE(before.empty()) << name;
    for (const double lambda : {0.0, 0.003, 10.0}) {
      session.set({{"lambda", lambda}});
      EXPECT_EQ(axes(session), before) << name << " at " << lambda;
    }
  }
}

TEST(LinearLayers, AWeightThatRoundsToZeroIsNotCalledZero) {
  for (const char* name : {"l1-vs-l2", "path"}) {
    EXPECT_TRUE(says(open_figure(name, "penalty=l1&lambda=1e6"), {}, ">exactly 0<")) << name;
    const Session ridge = open_figure(name, "penalty=l2&lambda=1e6");
    EXPECT_FALSE(says(ridge, {}, ">exactly 0<")) << name;
    EXPECT_TRUE(says(ridge, {}, ">≈ 0.00")) << name;
  }
}

TEST(LinearLayers, NoDegreeHasALowerTestErrorThanTheBest) {
  const Session session = open_figure("overfitting");
  const int best = static_cast<int>(readout(session, "bestDegree"));
  const double least = readout("overfitting", "degree=" + std::to_string(best), "testError");
  for (int degree = 1; degree <= 15; ++degree) {
    EXPECT_GE(readout("overfitting", "degree=" + std::to_string(degree), "testError"), least) << degree;
  }
}

TEST(TideStory, ChangesNoNumberAndTakesInputInHours) {
  Session tide = open_figure("overfitting", "story=tide");
  Session plain = open_figure("overfitting");
  tide.set(tide.figure().drag(3, {3, 1.5}));
  plain.set(plain.figure().drag(3, {0.25, 1.5}));
  tide.set(tide.figure().click({9, -1}));
  plain.set(plain.figure().click({0.75, -1}));
  for (Session* session : {&tide, &plain}) session->press("add");
  EXPECT_EQ(tide.figure().data().values, plain.figure().data().values);
  EXPECT_EQ(readout(tide, "testError"), readout(plain, "testError"));
  EXPECT_EQ(compose(tide, {}).scene.handles[3].value, (Point{3, 1.5}));
}

TEST(TideStory, TheFitAloneIsShortAndCleanOnAPhone) {
  const Session session = open_figure("overfitting", "story=tide&lambda=0.01");
  const Keys hidden{"degrees", "weights"};
  EXPECT_LE(drawing_height(session.definition(), visibility_of(session.definition(), hidden, {}), true), 300);
  EXPECT_EQ(flaws_in(compose(session, {.width = 316, .hidden = hidden}).scene), Notices{});
}

}  // namespace
}  // namespace reglab
