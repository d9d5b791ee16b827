// Short runs. Whole ones, and the lesson's claims, are in tests/api/augmentation.test.mjs.
#include <gtest/gtest.h>

#include <cmath>

#include "support/figures.h"

namespace reglab {
namespace {

using Numbers = std::vector<double>;

Session twins(const std::string& settings) { return open_figure("augmentation", "count=100&" + settings); }

const Numbers& strokes(const Session& session) { return session.state()["strokes"].numbers; }

TEST(AugmentationFigure, TwinsAgreeUnlessEitherStrengthIsAboveZero) {
  EXPECT_EQ(readout(twins("view=test&step=3&shift=0&rotation=0"), "disagreements"), 0);
  EXPECT_GT(readout(twins("view=test&step=3&shift=0"), "disagreements"), 0);
  EXPECT_GT(readout(twins("view=test&step=3&rotation=0"), "disagreements"), 0);
}

TEST(AugmentationFigure, AMoveOfEitherSliderInMidRunIsScheduledAndTold) {
  Session session = twins("step=2");
  session.adjust({"rotation", 90});
  session.settle();
  EXPECT_EQ(session.state()["schedule"].numbers, (Numbers{2, 1.5, 90}));
  EXPECT_TRUE(
      description_of(session.figure()).ends_with("The rotation started at 12, and changed to 90 after step 2."));
}

TEST(AugmentationFigure, APointerAndThePenDrawTheSameShortStrokes) {
  const Numbers corner{50, 50, 0, 70, 50, 1, 70, 30, 1};
  Session pointer = twins("view=draw");
  pointer.set(pointer.figure().stroke({50.2, 49.9}, /*begins=*/true));
  Session pen = twins("view=draw");
  pen.set(pen.figure().toggle(0));
  for (const Point to : {Point{60, 50}, {70, 50}, {70, 40}, {70, 30}}) {
    pointer.set(pointer.figure().stroke(to, /*begins=*/false));
    pen.set(pen.figure().drag(0, to));
  }
  EXPECT_EQ(strokes(pointer), corner);
  EXPECT_EQ(strokes(pen), corner);

  pen.set(pen.figure().toggle(0));
  pen.set(pen.figure().drag(0, {10, 10}));
  EXPECT_EQ(Numbers(strokes(pen).begin() + 9, strokes(pen).end()), (Numbers{10, 10, 0}));
  pen.set(pen.figure().remove(0));
  EXPECT_EQ(strokes(pen), (Numbers{50, 50, 0}));
}

TEST(AugmentationFigure, ACentredDigitReadsTheSameWhereverItWasDrawn) {
  // The second is seven pixels to the right of the first.
  const auto probabilities = [](const std::string& settings) {
    return twins("view=draw&" + settings).figure().plotted().values;
  };
  const auto gap = [&](const std::string& settings) {
    const Numbers left = probabilities(settings + "&strokes=30,80,0;25,30,1");
    const Numbers right = probabilities(settings + "&strokes=55,80,0;50,30,1");
    return std::abs(left[1] - right[1]);
  };
  EXPECT_LT(gap("centered=true"), 1e-6);
  EXPECT_GT(gap("centered=false"), 1e-4);
}

TEST(AugmentationFigure, AFullPadKeepsItsInkAndSaysSo) {
  Session session = twins("view=draw");
  for (int dot = 0; dot < 210; ++dot) session.set(session.figure().stroke({dot % 100 * 1.0, 50}, /*begins=*/true));
  EXPECT_EQ(strokes(session).size(), 3U * 400);
  EXPECT_TRUE(std::ranges::any_of(compose(session, {}).scene.marks, [](const Mark& mark) {
    return std::holds_alternative<Text>(mark) && std::get<Text>(mark).text.starts_with("The pad is full");
  }));
  session.press("clear");
  EXPECT_EQ(strokes(session), Numbers{});
}

}  // namespace
}  // namespace reglab
