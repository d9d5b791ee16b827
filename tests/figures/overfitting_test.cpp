#include <gtest/gtest.h>

#include <cmath>

#include "figures/linear/sine_figures.h"
#include "model/regression.h"
#include "support/figures.h"

namespace reglab {
namespace {

double at(const std::string& settings, std::string_view key) { return readout("overfitting", settings, key); }

// From scikit-learn's StandardScaler and Ridge(alpha = n·λ, solver = "svd"), on the same points.
TEST(Overfitting, MatchesScikitLearn) {
  EXPECT_NEAR(at("", "error"), 0.0125016, 1e-7);
  EXPECT_NEAR(at("", "testError"), 0.3930296, 1e-7);
  EXPECT_NEAR(at("", "largestWeight"), 1691.184, 1e-3);
  EXPECT_NEAR(at("lambda=0.01", "error"), 0.0324105, 1e-7);
  EXPECT_NEAR(at("lambda=0.01", "testError"), 0.1349611, 1e-7);
}

TEST(Overfitting, TheCountFollowsThePointsAndCanBeMovedBack) {
  Session session = open_figure("overfitting");
  session.press("add");
  EXPECT_EQ(session.figure().shown("count", session.state()).number, 16);
  session.adjust({"count", 15});
  EXPECT_EQ(session.figure().data().rows(), 15U);
}

TEST(Overfitting, AHigherDegreeNeverRaisesTheTrainingError) {
  for (const std::string seed : {"0", "1", "2"}) {
    const Sheet table = open_figure("overfitting", "seed=" + seed).figure().plotted();
    ASSERT_EQ(table.rows(), 15U);
    for (std::size_t row = 1; row < table.rows(); ++row) {
      EXPECT_LE(table.values[4 * row + 1], table.values[4 * (row - 1) + 1] + 1e-12);
    }
  }
}

TEST(Overfitting, ThePenaltySteadiesTheCurveAgainstADraggedPoint) {
  const auto swing = [](const std::string& settings) {
    Session session = open_figure("overfitting", settings);
    const Points before = polynomial_curve(session.figure().regression()->model);
    const Sheet data = session.figure().data();
    session.set(session.figure().drag(7, {data.values[14], data.values[15] + 0.5}));
    const Points after = polynomial_curve(session.figure().regression()->model);
    double most = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
      most = std::max(most, std::abs(after[index].y - before[index].y));
    }
    return most;
  };
  EXPECT_GT(swing(""), 0.5);
  EXPECT_LT(swing("lambda=0.01"), swing("") / 4);
}

TEST(Overfitting, PointsAtOneXGiveTheirMean) {
  EXPECT_NEAR(at("degree=15&points=0.3,1;0.3,3", "error"), 1, 1e-12);
  EXPECT_EQ(at("degree=15&points=0.3,1;0.3,3", "largestWeight"), 0);
}

TEST(OverfittingPrompt, DegreeFourteenHitsEveryPointAndFailsTheTest) {
  EXPECT_LT(at("preset=every-point", "error"), 1e-15);
  EXPECT_NEAR(at("preset=every-point", "testError"), 85, 0.5);
  EXPECT_NEAR(at("preset=cubic", "testError"), 0.11, 0.005);
}

TEST(OverfittingPrompt, MoreDataCuresIt) {
  EXPECT_NEAR(at("", "testError"), 0.39, 0.005);
  EXPECT_NEAR(at("preset=more-data", "testError"), 0.12, 0.005);
}

// The averages over all samples are tested in core/sine_ridge_test.cpp.
TEST(OverfittingPrompt, ThePenaltyTradesTrainingErrorForTestError) {
  EXPECT_GT(at("preset=tamed", "error"), at("", "error"));
  EXPECT_NEAR(at("preset=tamed", "testError"), 0.13, 0.005);
  EXPECT_NEAR(at("", "largestWeight"), 1700, 50);
  EXPECT_NEAR(at("preset=tamed", "largestWeight"), 2, 0.5);
}

}  // namespace
}  // namespace reglab
