#include <gtest/gtest.h>

#include <cmath>

#include "support/figures.h"

namespace reglab {
namespace {

double at(const std::string& settings, std::string_view key) { return readout("dropout-scaling", settings, key); }

TEST(DropoutScalingPrompt, TrainingMatchesTheKeepProbabilityAndNotTheRate) {
  EXPECT_DOUBLE_EQ(at("preset=light", "unscaled"), 10);
  EXPECT_DOUBLE_EQ(at("preset=light", "timesKeep"), 8);
  EXPECT_DOUBLE_EQ(at("preset=light", "timesRate"), 2);
  EXPECT_NEAR(at("preset=light", "classicMean"), 8, 0.2);
}

TEST(DropoutScalingPrompt, BothRulesAgreeAtOneHalf) {
  EXPECT_EQ(at("preset=half", "timesKeep"), 5);
  EXPECT_EQ(at("preset=half", "timesRate"), 5);
}

TEST(DropoutScalingPrompt, InvertedDropoutKeepsTheMeanThoughSingleStepsAreWild) {
  EXPECT_NEAR(at("preset=heavy", "invertedMean"), 10, 0.6);
  // The inputs' squares add up to 15.25, so this is three standard errors of a mean of 300.
  for (const double rate : {0.05, 0.3, 0.6, 0.95}) {
    EXPECT_NEAR(at("rate=" + std::to_string(rate), "invertedMean"), 10, 3 * std::sqrt(15.25 * rate / (1 - rate) / 300));
  }
  Range reach{10, 10};
  double before = 0;
  for (int step = 1; step <= 60; ++step) {
    const double total = step * at("preset=heavy&step=" + std::to_string(step), "invertedMean");
    reach = {std::min(reach.low, total - before), std::max(reach.high, total - before)};
    before = total;
  }
  EXPECT_NEAR(reach.low, 0, 1e-9);
  EXPECT_GT(reach.high, 20.1);
}

}  // namespace
}  // namespace reglab
