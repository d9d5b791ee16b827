// by-hand, priors and descent. tests/api/syllabus.test.mjs checks their numbers against Python.
#include <gtest/gtest.h>

#include <cmath>

#include "core/base/random.h"
#include "core/study/posterior.h"
#include "figures/linear/weight_map.h"
#include "support/figures.h"
#include "support/seeds.h"

namespace reglab {
namespace {

double by_hand(const std::string& settings, std::string_view key) { return readout("by-hand", settings, key); }
double priors(const std::string& settings, std::string_view key) { return readout("priors", settings, key); }
double descent(const std::string& settings, std::string_view key) { return readout("descent", settings, key); }

TEST(WeightMap, AContourIsLevelOnAValleyAndOnADiamond) {
  const Bowl valley{[](WeightPair w) { return 3 + std::pow(w[0] - 1 + w[1], 2) + 0.03 * w[1] * w[1]; }, {1, 0}};
  const Bowl diamond{[](WeightPair w) { return 3 + std::abs(w[0]) + std::abs(w[1]); }};
  for (const Bowl& bowl : {valley, diamond}) {
    const Points contour = bowl.contour(0.7);
    EXPECT_LT(distance(contour.front(), contour.back()), 1e-3);
    for (const Point point : contour) EXPECT_NEAR(bowl.height({point.x, point.y}), 3.7, 1e-3);
  }
}

TEST(WeightMap, TheDistanceFromATrailIsToItsNearestPlace) {
  const std::vector<WeightPair> trail{{0, 0}, {0, 0}, {2, 0}, {2, 2}};
  EXPECT_DOUBLE_EQ(distance_from(trail, {1, -0.5}), 0.5);
  EXPECT_DOUBLE_EQ(distance_from(trail, {5, 6}), 5);
}

TEST(ByHand, NoPointBeatsTheSolver) {
  Random random(1, Stream::kData);
  for (const char* settings : {"penalty=l1", "penalty=l2", "lambda=0", "lambda=0.1&count=3"}) {
    Session session = open_figure("by-hand", settings);
    for (int trial = 0; trial < 50; ++trial) {
      session.set(session.figure().click(
          {readout(session, "bestW1") + 0.1 * random.normal(), readout(session, "bestW2") + 0.1 * random.normal()}));
      EXPECT_GE(readout(session, "loss"), readout(session, "bestLoss") - 1e-14);
    }
  }
}

TEST(ByHand, TheSlicesHandleMovesOneWeight) {
  Session session = open_figure("by-hand", "w1=1&w2=1");
  session.set(session.figure().drag(compose(session, {}).scene.handles[1].id, {-0.004, 3}));
  EXPECT_EQ(session.state().number("w1"), 1);
  EXPECT_EQ(session.state().number("w2"), 0);
}

TEST(ByHand, OnFreshSeedsOnlyL1CatchesTheBendInItsKink) {
  EXPECT_GE(fresh_seeds_where([](const std::string& seed) {
              return by_hand(seed, "bestW2") == 0 && by_hand(seed, "bestW1") > 0 &&
                     by_hand(seed + "&penalty=l2", "bestW2") != 0;
            }),
            9);
}

TEST(ByHandQuestion, TheAnswersAreTrue) {
  EXPECT_NEAR(by_hand("penalty=l2&w1=0.66&w2=0.2", "loss"), by_hand("penalty=l2", "bestLoss"), 5e-4);
  EXPECT_GT(by_hand("w1=0.8&lambda=0", "sliceMinimum"), 0.3);
  EXPECT_EQ(by_hand("w1=0.8", "sliceMinimum"), 0);
  EXPECT_GT(by_hand("w1=0.8&penalty=l2", "sliceMinimum"), 0.1);
  EXPECT_GT(by_hand("preset=weak", "sliceMinimum"), 0.1);
}

TEST(Priors, WithNoPointsOrOneThePosteriorIsThePrior) {
  for (const char* settings : {"count=0", "count=1", "count=0&prior=gaussian", "count=1&width=2"}) {
    for (const char* key : {"modeW1", "modeW2", "meanW1", "meanW2"})
      EXPECT_NEAR(priors(settings, key), 0, 1e-9) << settings;
  }
}

// A Gaussian of width s has E|w| = s √(2/π), and a Laplace has E|w| = s.
TEST(Priors, DrawsFromThePriorHaveItsWidth) {
  constexpr int kDraws = 1500;
  const BendProblem none;
  for (const auto& [kind, expected] : {std::pair{PenaltyKind::kL2, 0.5 * 0.7979}, {PenaltyKind::kL1, 0.5}}) {
    const Posterior posterior(none, {.kind = kind, .width = 0.5});
    WeightPair sizes{};
    for (int index = 0; index < kDraws; ++index) {
      const WeightPair drawn = pair_of(posterior.draw(1, index));
      for (const int which : {0, 1}) sizes[which] += std::abs(drawn[which]) / kDraws;
    }
    for (const double size : sizes) EXPECT_NEAR(size, expected, 0.04);
  }
}

TEST(Priors, AddingAPointKeepsTheOthersAndBringsTheNext) {
  Session session = open_figure("priors", "count=0");
  session.press("remove");
  for (int count = 0; count < 3; ++count) session.press("add");
  EXPECT_EQ(session.figure().data().values, open_figure("priors", "count=3").figure().data().values);
}

TEST(Priors, OnFreshSeedsTheLassosPeakIsAtZeroAndItsMeanIsNot) {
  EXPECT_GE(fresh_seeds_where([](const std::string& seed) {
              return priors(seed, "modeW2") == 0 && std::abs(priors(seed, "meanW2")) > 0.001;
            }),
            9);
}

TEST(PriorsQuestion, TheAnswersAreTrue) {
  EXPECT_NEAR(priors("prior=gaussian", "lambda"), 0.64 / (10 * 0.16), 1e-12);
  EXPECT_NEAR(priors("prior=gaussian&width=0.15", "lambda"), 0.64 / (10 * 0.0225), 1e-12);
  EXPECT_LT(priors("prior=gaussian&width=0.15", "modeW1"), priors("prior=gaussian", "modeW1") / 3);
  EXPECT_NEAR(priors("prior=gaussian&count=60", "lambda"), 0.64 / (60 * 0.16), 1e-12);
  EXPECT_EQ(priors("", "modeW2"), 0);
  EXPECT_GT(priors("", "meanW2"), 0.25);
}

TEST(Descent, OnFreshSeedsADefaultRunEndsAtTheSolution) {
  EXPECT_EQ(fresh_seeds_where([](const std::string& seed) {
              return descent(seed + "&step=80", "gap") < 0.02 && descent(seed + "&step=80&penalty=l1", "gap") < 0.02;
            }),
            10);
  EXPECT_EQ(descent("", "finalStep"), 80);
}

TEST(Descent, OnFreshSeedsARunWithNoPenaltyKeepsCloseToTheL2Trail) {
  EXPECT_GE(fresh_seeds_where([](const std::string& seed) {
              Session session = open_figure("descent", seed + "&lambda=0");
              const double journey = readout(session, "gap");
              double furthest = 0;
              for (int step = 0; step < 30; ++step) {
                session.press("advance");
                furthest = std::max(furthest, readout(session, "trailGap"));
              }
              return furthest < journey / 8;
            }),
            9);
}

TEST(Descent, ARunThatFliesOffStaysFinite) {
  const Session session = open_figure("descent", "lambda=1e6&learningRate=0.7&step=80");
  EXPECT_TRUE(std::isfinite(readout(session, "gap")));
  EXPECT_EQ(flaws_in(compose(session, {.width = 316}).scene), Notices{});
  EXPECT_GT(descent("lambda=0&learningRate=0.7&step=80", "gap"), 100);
}

TEST(DescentQuestion, L2PullsInProportionAndL1ByAFixedAmount) {
  for (const bool lasso : {false, true}) {
    const Sheet steps = open_figure("descent", lasso ? "preset=fixed-pull" : "preset=balance").figure().plotted();
    for (std::size_t index = 0; index < steps.rows(); ++index) {
      const std::vector<double> row = steps.row(index);
      EXPECT_NEAR(row[4], -0.18 * 0.4 * (lasso ? 1 : 2 * row[1]), 1e-12);
    }
    const std::vector<double> last = steps.row(steps.rows() - 1);
    EXPECT_NEAR(last[3], -last[4], 1e-4);
  }
  EXPECT_GT(descent("penalty=l1&step=2", "w2"), 0.2);
  EXPECT_EQ(descent("preset=fixed-pull", "w2"), 0);
}

TEST(DescentQuestion, TwelveStepsAreNearTheTrailAndFarFromTheEnd) {
  EXPECT_LT(descent("preset=early-stop", "trailGap"), 0.15);
  EXPECT_GT(descent("preset=early-stop", "gap"), 0.6);
}

}  // namespace
}  // namespace reglab
