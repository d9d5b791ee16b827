#include <gtest/gtest.h>

#include "support/figures.h"

namespace reglab {
namespace {

double at(const std::string& settings, std::string_view key) { return readout("l1-vs-l2", settings, key); }

// x = −1, 0, 0, 1 makes x and x² uncorrelated, with variances 1/2 and 1/4. Here y = 1 + 2x + x², so by hand L1 gives
// w = (2 − λ, 1 − 2λ) until they reach 0, and L2 gives w = (2 / (1 + 2λ), 1 / (1 + 4λ)).
const std::string kByHand = "points=-1,0;0,1;0,1;1,4&";

TEST(L1VsL2, MatchesHandArithmetic) {
  EXPECT_NEAR(at(kByHand + "lambda=0.25", "w1"), 1.75, 1e-12);
  EXPECT_NEAR(at(kByHand + "lambda=0.25", "w2"), 0.5, 1e-12);
  EXPECT_NEAR(at(kByHand + "lambda=0.25", "intercept"), 1.25, 1e-12);
  EXPECT_NEAR(at(kByHand + "lambda=0.25", "error"), 0.09375, 1e-12);
  EXPECT_NEAR(at(kByHand + "lambda=0.25", "loss"), 0.09375 + 0.25 * 2.25, 1e-12);
  EXPECT_EQ(at(kByHand + "lambda=0.6", "w2"), 0);
  EXPECT_NEAR(at(kByHand, "w1ZeroLambda"), 2, 1e-12);
  EXPECT_NEAR(at(kByHand, "w2ZeroLambda"), 0.5, 1e-12);
  EXPECT_NEAR(at(kByHand + "penalty=l2&lambda=0.5", "w1"), 1, 1e-12);
  EXPECT_NEAR(at(kByHand + "penalty=l2&lambda=0.5", "w2"), 1.0 / 3, 1e-12);
}

TEST(L1VsL2, OnePointOrOneXGivesTheMean) {
  for (const std::string penalty : {"l1", "l2", "elastic"}) {
    for (const char* points : {"&points=0.3,2", "&points=0.3,1;0.3,2;0.3,3"}) {
      const Session session = open_figure("l1-vs-l2", "lambda=0&penalty=" + penalty + points);
      EXPECT_NEAR(readout(session, "intercept"), 2, 1e-12);
      EXPECT_EQ(readout(session, "w1"), 0);
      EXPECT_EQ(readout(session, "w2"), 0);
    }
  }
}

TEST(L1VsL2, NewDataReplacesMovedPoints) {
  Session session = open_figure("l1-vs-l2", kByHand);
  session.press("reseed");
  EXPECT_EQ(session.figure().data().rows(), 12U);
}

TEST(L1VsL2Prompt, TheQuadraticWeightReachesZeroNearPointFourAndStaysThere) {
  EXPECT_GT(at("lambda=0.38", "w2"), 0);
  for (const char* lambda : {"0.42", "0.5", "1", "10"}) EXPECT_EQ(at(std::string("lambda=") + lambda, "w2"), 0);
  EXPECT_GT(at("preset=exact-zero", "w1"), 0);
  EXPECT_LT(at("preset=exact-zero", "testError"), at("lambda=0", "testError"));
}

TEST(L1VsL2Prompt, L2ShrinksBothWeightsButZeroesNeither) {
  for (const char* weight : {"w1", "w2"}) {
    EXPECT_LT(at("preset=never-zero", weight), at("lambda=0", weight));
    EXPECT_GT(at("preset=never-zero", weight), 0);
    EXPECT_GT(at("penalty=l2&lambda=1e6", weight), 0);
  }
}

TEST(L1VsL2Prompt, TooStrongAPenaltyRemovesTheSlopeAndUnderfits) {
  EXPECT_GT(at("lambda=1.43", "w1"), 0);
  EXPECT_EQ(at("lambda=1.45", "w1"), 0);
  EXPECT_GT(at("preset=too-strong", "testError"), at("lambda=0", "testError"));
}

Control control_of(const Session& session, std::string_view key, double width = 900) {
  const View view = compose(session, {.width = width, .unfolded = true});
  return *std::ranges::find(view.controls, key, &Control::key);
}

TEST(L1VsL2, TheCountFollowsThePointsAndCanBeMovedBack) {
  Session session = open_figure("l1-vs-l2");
  session.press("add");
  EXPECT_EQ(control_of(session, "count").value.number, 13);
  session.adjust({"count", 12});
  EXPECT_EQ(session.figure().data().rows(), 12U);
}

TEST(L1VsL2, TheLastPointCannotBeRemovedAndItsButtonSaysSo) {
  EXPECT_TRUE(control_of(open_figure("l1-vs-l2", "count=2"), "remove").enabled);
  EXPECT_FALSE(control_of(open_figure("l1-vs-l2", "count=1"), "remove").enabled);
}

TEST(L1VsL2, AddAndRemoveShareARowOnAPhone) {
  const Session session = open_figure("l1-vs-l2");
  EXPECT_EQ(control_of(session, "add", 360).rect.y, control_of(session, "remove", 360).rect.y);
}

}  // namespace
}  // namespace reglab
