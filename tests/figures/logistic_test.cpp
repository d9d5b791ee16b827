#include <gtest/gtest.h>

#include <cmath>

#include "core/base/error.h"
#include "core/study/plane_classes.h"
#include "model/regression.h"
#include "support/figures.h"

namespace reglab {
namespace {

/// On how many of ten seeds a claim holds.
template <typename Claim>
int seeds_on_which(const std::string& settings, Claim claim) {
  int count = 0;
  for (int seed = 7001; seed <= 7010; ++seed) {
    Session session = open_figure("logistic", settings + "&seed=" + std::to_string(seed));
    count += claim([&](double lambda, std::string_view key) {
      session.set({{"lambda", lambda}});
      return readout(session, key);
    });
  }
  return count;
}

TEST(LogisticFigure, TwoPointsHaveTheNumbersOfHandArithmetic) {
  // x₁ is already standardised, and the lasso sets 1 - p(w) to λ.
  const Session session = open_figure("logistic", "points=-1,0,0;1,0,1&penalty=l1&lambda=0.2");
  EXPECT_NEAR(readout(session, "size"), std::log(4), 1e-10);
  EXPECT_NEAR(readout(session, "error"), -std::log(0.8), 1e-10);
  EXPECT_NEAR(readout(session, "c"), 2.5, 1e-12);
  EXPECT_NEAR(readout("logistic", "count=50&lambda=0.01", "c"), 1, 1e-12);
}

TEST(LogisticFigure, FeaturesAreEveryProductUpToTheDegree) {
  const PlaneFeatures features = plane_features(std::vector<double>{2, 3, 1}, 3);
  EXPECT_EQ(std::vector(features.x.data(), features.x.data() + features.x.size()),
            (std::vector<double>{2, 3, 4, 6, 9, 8, 12, 18, 27}));
}

TEST(LogisticFigure, ByDefaultTheWeightsGrowWithoutEnd) {
  EXPECT_EQ(seeds_on_which("degree=1",
                           [](auto at) {
                             return at(1e-3, "size") > 2 * at(0.1, "size") &&
                                    at(1e-6, "size") > 1.5 * at(1e-3, "size") &&
                                    at(1e-12, "size") > 1.5 * at(1e-6, "size") && at(0, "endless") == 1;
                           }),
            10);
}

TEST(LogisticFigure, OnOverlappingClassesTheWeightsSettle) {
  const auto settles = [](auto at) { return at(0, "size") < 1.01 * at(1e-5, "size"); };
  EXPECT_GE(seeds_on_which("preset=overlap", settles), 9);
}

TEST(LogisticFigure, ALargeCMakesAFlexibleModelFarWorseOnNewPoints) {
  const auto worse = [](auto at) { return at(1e-6, "testError") > 2 * at(0.01, "testError"); };
  EXPECT_GE(seeds_on_which("preset=overconfident", worse), 9);
}

TEST(LogisticFigure, WithNoPenaltySeparableClassesOfferNoFit) {
  Session session = open_figure("logistic", "lambda=0");
  EXPECT_EQ(session.figure().regression(), nullptr);
  EXPECT_TRUE(std::isnan(readout(session, "testError")));
  EXPECT_NE(description_of(session.figure()).find("no best fit"), std::string::npos);
  // One point of class 0, in the midst of class 1.
  session.set(session.figure().click({0.5, 0.4}));
  EXPECT_LT(readout(session, "size"), 20);
  EXPECT_NE(session.figure().regression(), nullptr);
}

TEST(LogisticFigure, PointsKeepTheirClassAndEachClassKeepsAPoint) {
  Session session = open_figure("logistic", "points=-1,0,0;1,0,1&adds=one");
  const auto points = [&] { return session.figure().data().values; };
  session.set(session.figure().click({0.5, 1}));
  session.set(session.figure().drag(0, {-2, 0.25}));
  session.set(session.figure().remove(0));
  session.set(session.figure().remove(1));
  EXPECT_EQ(points(), (std::vector<double>{-2, 0.25, 0, 0.5, 1, 1}));
  EXPECT_FALSE(session.figure().enabled("remove", session.state()));
  session.set({{"adds", "zero"}});
  session.press("add");
  EXPECT_EQ(points(), (std::vector<double>{-2, 0.25, 0, 0.5, 1, 1, -0.75, 0.625, 0}));
  EXPECT_THROW(session.set({{"points", std::vector<double>{0, 0, 1, 1, 1, 1}}}), Error);
  EXPECT_THROW(session.set({{"points", std::vector<double>{0, 0, 0, 1, 1, 0.5}}}), Error);
  EXPECT_EQ(points().size(), 9U);
}

}  // namespace
}  // namespace reglab
