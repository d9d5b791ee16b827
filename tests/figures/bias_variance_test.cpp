#include <gtest/gtest.h>

#include "model/regression.h"
#include "support/figures.h"

namespace reglab {
namespace {

double at(const std::string& settings, std::string_view key) { return readout("bias-variance", settings, key); }

TEST(BiasVariance, ExportsTheFitToItsFirstSample) {
  const Session session = open_figure("bias-variance", "degree=1&lambda=1");
  // On one standardised column, L2 divides the least-squares slope by 1 + λ.
  const Sheet data = session.figure().data();
  double product = 0;
  double square = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const double input = 2 * data.values[2 * row] - 1;
    product += input * data.values[2 * row + 1];
    square += input * input;
  }
  EXPECT_NEAR(session.figure().regression()->model.weights[0], product / square / 2, 1e-12);
}

TEST(BiasVariancePrompt, NoPenaltyIsAllVariance) {
  EXPECT_LT(at("preset=all-variance", "squaredBias"), 1e-9);
  EXPECT_NEAR(at("preset=all-variance", "variance"), 0.49, 0.005);
  EXPECT_NEAR(at("preset=all-variance", "testError"), 0.58, 0.005);
}

TEST(BiasVariancePrompt, AStrongPenaltyIsNearlyAllBias) {
  EXPECT_LT(at("preset=all-bias", "variance"), 0.01);
  EXPECT_NEAR(at("preset=all-bias", "squaredBias"), 0.45, 0.005);
  EXPECT_NEAR(at("preset=all-bias", "testError"), 0.55, 0.005);
}

TEST(BiasVariancePrompt, TheLeastErrorAcceptsALittleBias) {
  const Session best = open_figure("bias-variance", "preset=balanced");
  EXPECT_NEAR(readout(best, "squaredBias"), 0.004, 0.0005);
  EXPECT_LT(readout(best, "variance"), at("lambda=0", "variance") / 10);
  EXPECT_NEAR(readout(best, "testError"), 0.127, 0.0005);
  EXPECT_NEAR(readout(best, "noiseVariance"), 0.09, 1e-12);
  EXPECT_NEAR(readout(best, "bestLambda"), 0.004, 0.0005);
  for (const std::string lambda : {"1e-6", "0.003", "0.006", "1"}) {
    EXPECT_GT(at("lambda=" + lambda, "testError"), readout(best, "testError"));
  }
}

}  // namespace
}  // namespace reglab
