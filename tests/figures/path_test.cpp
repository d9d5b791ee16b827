#include <gtest/gtest.h>

#include <cmath>

#include "core/data/diabetes.h"
#include "core/linear/problem.h"
#include "support/figures.h"

namespace reglab {
namespace {

double at(const std::string& settings, std::string_view key) { return readout("path", settings, key); }

// From scikit-learn's Lasso(alpha = 5) and Ridge(alpha = 442), on standardised columns.
TEST(PathFigure, MatchesScikitLearn) {
  const Session lasso = open_figure("path", "");
  EXPECT_NEAR(readout(lasso, "bmi"), 24.215645, 1e-6);
  EXPECT_NEAR(readout(lasso, "sex"), -2.155407, 1e-6);
  EXPECT_NEAR(readout(lasso, "error"), 3028.697459, 1e-6);
  EXPECT_EQ(readout(lasso, "s1"), 0);
  EXPECT_NE(description_of(lasso.figure()).find("5 of the 10 features. These have a weight: sex, bmi, bp, s3, s5."),
            std::string::npos);
  EXPECT_NEAR(at("preset=ridge", "bmi"), 14.571711, 1e-6);
}

// Each λ lies between two of the knots of Efron et al. (2004).
TEST(PathPrompt, FeaturesEnterOneAtATime) {
  Session session = open_figure("path", "preset=empty");
  EXPECT_EQ(readout(session, "selected"), 0);
  const std::pair<double, const char*> entries[] = {{90, "bmi"}, {84, "s5"}, {43, "bp"},  {30, "s3"},  {12, "sex"},
                                                    {8, "s6"},   {6, "s1"},  {1.8, "s4"}, {0.5, "s2"}, {0.4, "age"}};
  EXPECT_EQ(at("lambda=90.5", "selected"), 0);
  for (int count = 0; const auto& [lambda, feature] : entries) {
    EXPECT_EQ(readout(session, feature), 0) << feature;
    session.set({{"lambda", lambda}});
    EXPECT_NE(readout(session, feature), 0) << feature;
    EXPECT_EQ(readout(session, "selected"), ++count);
  }
}

TEST(PathPrompt, S3LeavesAndReturnsWithTheOtherSign) {
  EXPECT_LT(at("lambda=0.21", "s3"), 0);
  for (const char* settings : {"lambda=0.205", "preset=leaving", "lambda=0.125"}) EXPECT_EQ(at(settings, "s3"), 0);
  EXPECT_GT(at("lambda=0.12", "s3"), 0);
}

TEST(PathPrompt, L2KeepsAllTenAndCalmsTwoThatCancel) {
  EXPECT_NEAR(at("lambda=0", "s1"), -38, 0.5);
  EXPECT_NEAR(at("lambda=0", "s2"), 23, 0.5);
  EXPECT_EQ(at("preset=ridge", "selected"), 10);
  for (const char* feature : {"s1", "s2"}) EXPECT_LT(std::abs(at("preset=ridge", feature)), 2);

  const RowMatrix& x = diabetes().x;
  const Problem problem(x, diabetes().y);
  double covariance = 0;
  for (Index row = 0; row < x.rows(); ++row) covariance += (x(row, 4) - problem.means()[4]) * x(row, 5) / 442;
  EXPECT_NEAR(covariance / (problem.deviations()[4] * problem.deviations()[5]), 0.9, 0.005);
}

}  // namespace
}  // namespace reglab
