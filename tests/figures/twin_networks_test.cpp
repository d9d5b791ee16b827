// Short runs. Whole ones, and the lesson's claims, are in tests/api/training_figures.test.mjs.
#include <gtest/gtest.h>

#include <cmath>

#include "core/base/error.h"
#include "formats/csv.h"
#include "formats/regression_code.h"
#include "support/figures.h"

namespace reglab {
namespace {

using Numbers = std::vector<double>;

Session twins(const std::string& settings = "") { return open_figure("twin-networks", "width=8&count=30&" + settings); }

std::string results(Session& session) {
  session.settle();
  return to_csv(session.figure().plotted()) + description_of(session.figure());
}

std::string results(const std::string& settings) {
  Session session = twins(settings);
  return results(session);
}

TEST(TwinNetworks, TwinsAreIdenticalAtStrengthZero) {
  for (const char* settings : {"rate=0", "method=l1&lambda=0", "method=l2&lambda=0"}) {
    const Sheet sheet = twins(std::string(settings) + "&step=30").figure().plotted();
    const auto last = sheet.values.end();
    EXPECT_EQ(Numbers(last - 8, last - 4), Numbers(last - 4, last)) << settings;
  }
}

TEST(TwinNetworks, TheResultDoesNotDependOnHowStepsWereDivided) {
  for (const std::string method : {"method=dropout", "method=early"}) {
    Session session = twins(method);
    for (const int step : {3, 17, 44, 20, 21, 37}) {
      session.set({{"step", step}});
      if (step != 17) session.settle();
    }
    EXPECT_EQ(results(session), results(method + "&step=37"));
  }
}

TEST(TwinNetworks, AMoveInMidRunActsFromThatStepOn) {
  Session session = twins("rate=0.1&step=20");
  const std::string before = to_csv(session.figure().plotted());
  session.adjust({"rate", 0.6});
  session.adjust({"rate", 0.8});
  // The history is whole before any more work is done, so nothing was replayed.
  EXPECT_EQ(to_csv(session.figure().plotted()), before);
  EXPECT_EQ(session.state().number("rate"), 0.1);
  EXPECT_EQ(session.state()["schedule"].numbers, (Numbers{20, 0.8, 0.003}));
  EXPECT_EQ(session.figure().shown("rate", session.state()).number, 0.8);

  session.set({{"step", 40}});
  EXPECT_EQ(results(session), results("rate=0.1&schedule=20,0.8,0.003&step=40"));
  EXPECT_NE(session.figure().plotted().values, twins("rate=0.1&step=40").figure().plotted().values);
}

TEST(TwinNetworks, ADragThatLastsTheWholeRunFitsTheSchedule) {
  Session session = twins();
  for (int step = 1; step < 1000; ++step) {
    session.set({{"step", step}});
    session.adjust({"rate", step % 2 * 0.1});
  }
  EXPECT_EQ(session.state()["schedule"].numbers.size(), 3U * 999);
}

TEST(TwinNetworks, RestartClearsTheScheduleAndLeavesTheSliderWhereItIs) {
  Session session = twins("rate=0.1&schedule=5,0.7,0.003&step=10");
  session.press("restart");
  EXPECT_TRUE(session.state() == twins("rate=0.7").state());
}

TEST(TwinNetworks, AMoveAfterAnEvenRunShowsAWholeRunAtThatStrength) {
  Session session = twins("step=1000");
  session.adjust({"rate", 0.2});
  EXPECT_TRUE(session.state() == twins("rate=0.2&step=1000").state());
}

TEST(TwinNetworks, ADragThatOutlastsTheRunKeepsItsSchedule) {
  Session session = twins("schedule=5,0.7,0.003;990,0.8,0.003&step=1000");
  // It passes through the rate before, which must not make the two stretches one.
  for (const double rate : {0.75, 0.7, 0.6}) session.adjust({"rate", rate});
  EXPECT_EQ(session.state().number("rate"), 0.5);
  EXPECT_EQ(session.state()["schedule"].numbers, (Numbers{5, 0.7, 0.003, 990, 0.6, 0.003}));

  session.adjust({"lambda", 0.01});
  EXPECT_EQ(session.state().number("lambda"), 0.01);
  EXPECT_EQ(session.state()["schedule"].numbers, (Numbers{5, 0.7, 0.01, 990, 0.6, 0.01}));
}

TEST(TwinNetworks, WindingKeepsTheScheduleAndTheSliderFollowsIt) {
  const std::string run = "rate=0.1&schedule=60,0.8,0.003&step=";
  Session session = twins(run + "120");
  for (const int step : {73, 0, 59, 120}) {
    session.adjust({"step", step});
    EXPECT_EQ(results(session), results(run + std::to_string(step)));
    EXPECT_EQ(session.figure().shown("rate", session.state()).number, step < 60 ? 0.1 : 0.8);
  }
}

TEST(TwinNetworks, NumbersAndTheSentenceTellTheChanges) {
  const Session session = twins("rate=0.9&schedule=90,0,0.003&step=100");
  EXPECT_TRUE(description_of(session.figure())
                  .ends_with("with dropout. The rate started at 0.9, and changed to 0 after step 90."));
  EXPECT_TRUE(objective_of(session.figure()).front().text.ends_with("at the rate 0.9"));
  EXPECT_EQ(objective_of(session.figure()).back().text, "{0: 0.9, 90: 0}");
  EXPECT_TRUE(description_of(twins("rate=0.9&schedule=90,0,0.003&step=89").figure()).ends_with("with dropout at 0.9."));
}

TEST(TwinNetworks, WhileItComputesItShowsTheStepReachedAndNoScores) {
  Session session = twins("view=seeds&step=10");
  session.set({{"step", 300}});
  for (int slice = 0; slice < 10; ++slice) session.run(0, 0);
  const int reached = session.figure().timeline(session.state()).reached;
  EXPECT_GT(reached, 10);
  EXPECT_LT(reached, 300);
  EXPECT_EQ(description_of(session.figure()),
            "Step " + std::to_string(reached) + " of 1,000. The twins are still training.");
  for (const Readout& found : session.figure().readouts()) {
    EXPECT_EQ(std::isnan(found.value), found.key != "finalStep") << found.key;
  }
}

TEST(TwinNetworks, BetweenNearbyStepsEveryNumberIsOfTheStepNamed) {
  // Wide enough that each move takes several slices.
  Session session = twins("width=32&step=100");
  for (const int step : {110, 93, 131}) {
    session.set({{"step", step}});
    for (; session.busy(); session.run(0, 0)) {
      const Session named =
          twins("width=32&step=" + std::to_string(session.figure().timeline(session.state()).reached));
      EXPECT_EQ(description_of(session.figure()), description_of(named.figure()));
      EXPECT_EQ(readout(session, "plainTrainingError"), readout(named, "plainTrainingError"));
    }
  }
}

TEST(TwinNetworks, ADivergedRunGivesOneAccountHoweverItGotThere) {
  // Decay alone overshoots once learningRate · 2λ passes 2, so step 41 is the first that cannot be taken.
  const std::string run = "method=l2&optimizer=sgd&schedule=40,0.5,1000&step=";
  Session session = twins(run + "500");
  EXPECT_TRUE(description_of(session.figure()).starts_with("Step 40 of 1,000."));
  EXPECT_TRUE(description_of(session.figure())
                  .ends_with("Training stopped at step 40, because the twin with L2 diverged. Lower the learning rate "
                             "or the L2 penalty."));
  EXPECT_EQ(session.figure().shown("step", session.state()).number, 40);
  EXPECT_EQ(readout(session, "plainTestError"), readout(twins(run + "40"), "plainTestError"));
  for (const int step : {20, 41, 900, 40}) {
    session.adjust({"step", step});
    EXPECT_EQ(results(session), results(run + std::to_string(step)));
  }
}

TEST(TwinNetworks, ANetworkThatAPenaltyEmptiesIsSaidToHaveCollapsed) {
  const Session session = twins("method=l1&lambda=100&step=50");
  ASSERT_EQ(readout(session, "zeroShare"), 1);
  EXPECT_NE(description_of(session.figure()).find("Training collapsed in the twin with L1"), std::string::npos);
  EXPECT_EQ(flaws_in(compose(session, {.width = 316}).scene), Notices{});
  EXPECT_EQ(description_of(twins("optimizer=sgd&learningRate=0.001&step=50").figure()).find("collapsed"),
            std::string::npos);
}

TEST(TwinNetworks, BadSchedulesAndStepsPastTheEndAreRefused) {
  Session session = twins("step=10");
  const std::string before = results(session);
  EXPECT_THROW(session.set({{"step", 1001}}), Error);
  for (const Numbers& rows : {Numbers{9, 0.1, 0, 4, 0.2, 0}, Numbers{2.5, 0.1, 0}, Numbers{3, 1.5, 0}}) {
    EXPECT_THROW(session.set({{"schedule", rows}}), Error);
  }
  EXPECT_EQ(results(session), before);
}

TEST(TwinNetworks, ABadLinkThatRepeatsAKeyCostsNoMoreUpdatesForIt) {
  Session session = twins();
  Changes changes{{"schedule", Numbers{2.5, 0.1, 0}}};
  for (int seed = 1; seed <= 500; ++seed) changes.push_back({"seed", seed});
  Notices notices;
  session.load(changes, notices);
  EXPECT_EQ(notices.size(), 1U);
  EXPECT_EQ(session.state().seed(), 500U);
  EXPECT_LT(session.revision(), 10);
}

TEST(TwinNetworks, DivergenceStopsTheRunAndSaysWhatToLower) {
  Session session = twins("method=l2&lambda=1000&optimizer=sgd");
  session.press("play");
  for (int frame = 0; frame < 20; ++frame) session.run(0.02, 1);
  EXPECT_FALSE(session.playing());
  EXPECT_LT(session.state().integer("step"), 20);
  EXPECT_TRUE(description_of(session.figure()).ends_with("Lower the learning rate or the L2 penalty."));
  EXPECT_EQ(flaws_in(compose(session, {.width = 360}).scene), Notices{});

  session.adjust({"lambda", 0.01});
  session.settle();
  EXPECT_FALSE(session.finished());
}

TEST(TwinNetworks, EachMapRingsAsManyPointsAsHaveWrongLabels) {
  const auto rings = [](const char* settings, const Keys& hidden) {
    const Scene scene = compose(twins(settings), {.width = 1100, .hidden = hidden}).scene;
    return std::ranges::count_if(scene.marks, [](const Mark& mark) {
      const auto* circle = std::get_if<Circle>(&mark);
      return circle && !circle->fill.visible() && circle->stroke.color.role == Role::kInk;
    });
  };
  // A fifth of 30 points, on two maps. Without noise no point is off its map.
  EXPECT_EQ(rings("noise=0&flipped=0.2", {}), 12);
  EXPECT_EQ(rings("noise=0&flipped=0", {}), 0);
  EXPECT_EQ(rings("noise=0&flipped=0.2", {"wrongLabels"}), 0);
}

TEST(DigitsFigure, EveryTileShowsItsTrueLabelWithoutHover) {
  for (const char* settings : {"count=100", "count=100&step=6"}) {
    const Session session = open_figure("digits", settings);
    const std::vector<Mark> marks = compose(session, {.width = 360}).scene.marks;
    int tiles = 0;
    for (std::size_t index = 0; index < marks.size(); ++index) {
      const auto* tile = std::get_if<Field>(&marks[index]);
      if (!tile) continue;
      ++tiles;
      const Text& corner = std::get<Text>(marks[index + 1]);
      EXPECT_TRUE(tile->rect.contains(corner.anchor));
      const Scene hovered = compose(session, {.width = 360}, {.pointer = corner.anchor}).scene;
      const auto really = std::ranges::find_if(hovered.marks, [](const Mark& mark) {
        return std::holds_alternative<Text>(mark) && std::get<Text>(mark).text == "Really";
      });
      EXPECT_EQ(std::get<Text>(*(really + 1)).text, corner.text);
    }
    EXPECT_GE(tiles, 10);
  }
}

TEST(DigitsFigure, TwinsShareBatchesSoTheyAgreeAtRateZero) {
  const Session session = open_figure("digits", "count=100&rate=0&step=6");
  EXPECT_EQ(readout(session, "disagreements"), 0);
  EXPECT_LT(readout(session, "plainTestError"), 0.8);
  EXPECT_GT(readout("digits", "count=100&step=6", "disagreements"), 0);
}

}  // namespace
}  // namespace reglab
