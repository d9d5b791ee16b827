// Short runs. Whole ones, and the lesson's claims, are in tests/api/training_figures.test.mjs.
#include <gtest/gtest.h>

#include "core/error.h"
#include "support/figures.h"

namespace reglab {
namespace {

using Numbers = std::vector<double>;

Session twins(const std::string& settings = "") { return open_figure("twin-networks", "width=8&count=30&" + settings); }

std::string results(Session& session) {
  session.settle();
  return to_csv(session.figure().table()) + session.figure().sentence();
}

std::string results(const std::string& settings) {
  Session session = twins(settings);
  return results(session);
}

TEST(TwinNetworks, TwinsAreIdenticalAtStrengthZero) {
  for (const char* settings : {"rate=0", "method=l1&lambda=0", "method=l2&lambda=0"}) {
    const Sheet table = twins(std::string(settings) + "&step=30").figure().table();
    const auto last = table.values.end();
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
  const std::string before = to_csv(session.figure().table());
  session.adjust({"rate", 0.6});
  session.adjust({"rate", 0.8});
  // The history is whole before any more work is done, so nothing was replayed.
  EXPECT_EQ(to_csv(session.figure().table()), before);
  EXPECT_EQ(session.state().number("rate"), 0.1);
  EXPECT_EQ(session.state()["schedule"].numbers, (Numbers{20, 0.8, 0.003}));
  EXPECT_EQ(session.figure().shown("rate", session.state()).number, 0.8);

  session.set({{"step", 40}});
  EXPECT_EQ(results(session), results("rate=0.1&schedule=20,0.8,0.003&step=40"));
  EXPECT_NE(session.figure().table().values, twins("rate=0.1&step=40").figure().table().values);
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

TEST(TwinNetworks, AMoveAfterTheRunShowsAWholeRunAtThatStrength) {
  Session session = twins("schedule=5,0.7,0.003&step=1000");
  session.adjust({"rate", 0.2});
  EXPECT_EQ(session.state().integer("step"), 1000);
  EXPECT_EQ(results(session), results("rate=0.2&step=1000"));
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
  EXPECT_TRUE(session.figure().sentence().ends_with("Lower the learning rate or the L2 penalty."));
  EXPECT_EQ(flaws_in(compose(session, {.width = 360}).scene), Notices{});

  session.adjust({"lambda", 0.01});
  session.settle();
  EXPECT_FALSE(session.finished());
}

TEST(TwinNetworks, PyTorchsWeightDecayIsTwiceLambda) {
  EXPECT_NE(twins("method=l2&lambda=0.004").figure().objective()[1].text.find("weight_decay=0.008"), std::string::npos);
}

TEST(DigitsFigure, TwinsShareBatchesSoTheyAgreeAtRateZero) {
  const Session session = open_figure("digits", "count=100&rate=0&step=6");
  EXPECT_EQ(readout(session, "disagreements"), 0);
  EXPECT_LT(readout(session, "plainTestError"), 0.8);
  EXPECT_GT(readout("digits", "count=100&step=6", "disagreements"), 0);
}

}  // namespace
}  // namespace reglab
