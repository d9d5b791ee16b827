// which-penalty, learning-curves and double-descent. tests/api/syllabus.test.mjs checks their numbers against Python.
#include <gtest/gtest.h>

#include <numbers>

#include "core/data/sine_data.h"
#include "core/study/learning_curve.h"
#include "support/figures.h"
#include "support/seeds.h"

namespace reglab {
namespace {

double learning(const std::string& settings, std::string_view key) { return readout("learning-curves", settings, key); }

/// L1's test error less L2's.
double lead_of_l2(const std::string& settings) {
  const Session session = open_figure("which-penalty", settings);
  return readout(session, "l1TestError") - readout(session, "l2TestError");
}

TEST(WhichPenalty, OnFreshSeedsTheWinnerFlips) {
  EXPECT_GE(fresh_seeds_where(
                [](const std::string& seed) { return lead_of_l2(seed) < 0 && lead_of_l2(seed + "&real=45") > 0; }),
            9);
}

TEST(WhichPenalty, NoMoreFeaturesMatterThanThereAre) {
  EXPECT_EQ(lead_of_l2("features=5&real=40"), lead_of_l2("features=5&real=5"));
}

TEST(WhichPenalty, TheOldDrawingHoldsUntilTheNewOneIsWhole) {
  Session session = open_figure("which-penalty");
  const double before = readout(session, "l1TestError");
  session.set({{"count", 100}, {"features", 80}});
  ASSERT_TRUE(session.busy());
  EXPECT_EQ(readout(session, "l1TestError"), before);
  session.settle();
  EXPECT_NE(readout(session, "l1TestError"), before);
}

TEST(WhichPenaltyQuestion, TheAnswersAreTrue) {
  const Session few = open_figure("which-penalty");
  EXPECT_EQ(readout(few, "selected") - readout(few, "falsePicks"), 2);
  EXPECT_GT(readout(few, "falsePicks"), 1);
  EXPECT_LT(lead_of_l2(""), -1);
  EXPECT_GT(lead_of_l2("real=45"), 1);

  const Sheet metres = open_figure("which-penalty", "standardize=false").figure().plotted();
  const Sheet millimetres = open_figure("which-penalty", "preset=millimetres").figure().plotted();
  EXPECT_GT(millimetres.row(0)[3], 1.3 * metres.row(0)[3]);
  EXPECT_GT(millimetres.row(0)[3], 1.3 * millimetres.row(1)[3]);
  EXPECT_NEAR(lead_of_l2("units=millimetres"), lead_of_l2(""), 1e-9);
}

// SineRidge gets the same from one fit for each point.
TEST(LearningCurves, TheMeanTestErrorAgreesWithTheSolversInfluences) {
  for (const auto& [count, degree] : {std::pair{10, 1}, {10, 9}, {25, 6}, {30, 15}}) {
    const SineRidge fits(sine_midpoint_sample({.count = count}, Stream::kData).x, degree);
    const Decomposition expected = fits.decompose(fits.influences(0), 0.3);
    const Decomposition found = expected_errors(count, degree, 0.3).test;
    EXPECT_NEAR(found.squared_bias, expected.squared_bias, 1e-8);
    EXPECT_NEAR(found.variance, expected.variance, 1e-7 * expected.variance);
  }
}

// The best line leaves 1/2 − 3/π² of sin 2πx. A fit with no bias leaves (n − weights) / n of the noise in training.
TEST(LearningCurves, MatchClosedForms) {
  const double bias = 0.5 - 3 / (std::numbers::pi * std::numbers::pi);
  EXPECT_NEAR(expected_errors(1000, 1, 0).test.squared_bias, bias, 1e-6);
  EXPECT_NEAR(expected_errors(1000, 1, 0).training, bias, 1e-5);
  EXPECT_NEAR(expected_errors(40, 15, 0.5).training, 0.25 * 24 / 40, 1e-12);
  EXPECT_NEAR(expected_errors(10, 9, 0.5).training, 0, 1e-12);
}

bool data_cures_variance_and_not_bias(const std::string& settings) {
  const Session few = open_figure("learning-curves", settings);
  const Session many = open_figure("learning-curves", settings + "&count=1000");
  return readout(few, "testError") > 0.12 && readout(many, "testError") < 0.095 &&
         readout(many, "trainingError") > readout(few, "trainingError") && readout(many, "stiffTestError") > 0.28;
}

TEST(LearningCurves, OnFreshSeedsMoreDataCuresVarianceAndNotBias) {
  EXPECT_GE(fresh_seeds_where(data_cures_variance_and_not_bias), 9);
}

TEST(LearningCurvesQuestion, TheAnswersAreTrue) {
  EXPECT_TRUE(data_cures_variance_and_not_bias("degree=9"));
  EXPECT_GT(learning("", "testError"), 5 * learning("", "trainingError"));
}

double test_error_after(Session& session, const Changes& changes) {
  session.set(changes);
  session.settle();
  return readout(session, "testError");
}

TEST(DoubleDescent, OnFreshSeedsThePeakFallsAgainAndL2RemovesIt) {
  EXPECT_GE(fresh_seeds_where([](const std::string& seed) {
              Session session = open_figure("double-descent", seed);
              const auto peak_at = [&](double lambda) {
                double peak = 0;
                for (const int features : {14, 15, 16}) {
                  peak = std::max(peak, test_error_after(session, {{"features", features}, {"lambda", lambda}}));
                }
                return peak;
              };
              const double before = readout(session, "testError");
              const double beyond = test_error_after(session, {{"features", 400}});
              return peak_at(0) > 3 * std::max({before, beyond, peak_at(0.01)});
            }),
            9);
}

TEST(DoubleDescentQuestion, TheAnswersAreTrue) {
  const Session peak = open_figure("double-descent", "preset=peak");
  const Session beyond = open_figure("double-descent", "preset=beyond");
  EXPECT_GT(readout(peak, "testError"), 10 * readout(beyond, "testError"));
  EXPECT_GT(readout(peak, "size"), 1000 * readout(beyond, "size"));
  for (const Session* exact : {&peak, &beyond}) EXPECT_LT(readout(*exact, "trainingError"), 1e-8);

  const Sheet plain = peak.figure().plotted();
  EXPECT_LT(plain.row(5)[2], plain.row(0)[2] / 2);
  const Sheet tamed = open_figure("double-descent", "preset=tamed").figure().plotted();
  for (std::size_t index = 7; index < tamed.rows(); ++index) EXPECT_LT(tamed.row(index)[2], 0.25);
}

}  // namespace
}  // namespace reglab
