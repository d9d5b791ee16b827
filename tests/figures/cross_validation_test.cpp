#include <gtest/gtest.h>

#include <array>

#include "draw/svg.h"
#include "formats/csv.h"
#include "support/figures.h"

namespace reglab {
namespace {

double at(const std::string& settings, std::string_view key) { return readout("cross-validation", settings, key); }

std::string all_that_is_shown(const Session& session) {
  std::string text = to_svg(compose(session, {}).scene, {.embed_font = false}) + description_of(session.figure());
  for (const Readout& readout : session.figure().readouts()) text += " " + readout.key + " " + readout.text;
  return text + to_csv(session.figure().plotted());
}

// From scikit-learn's StandardScaler and Ridge, fitted without each fold in turn.
TEST(CrossValidationFigure, MatchesScikitLearn) {
  Session session = open_figure("cross-validation", "lambda=0.01");
  EXPECT_NEAR(readout(session, "heldOutError"), 0.08663094375, 1e-10);
  EXPECT_NEAR(readout(session, "standardError"), 0.02512700870, 1e-10);
  const std::array errors{0.06289527271, 0.15989592423, 0.13269125912, 0.04056110089, 0.03711116180};
  for (int fold = 0; fold < 5; ++fold) {
    session.set({{"fold", std::to_string(fold + 1)}});
    EXPECT_NEAR(readout(session, "heldOutError"), errors[fold], 1e-10);
  }
}

TEST(CrossValidationFigure, TheTestErrorIsHiddenUntilCommittedAndRevealed) {
  const std::string revealed = all_that_is_shown(open_figure("cross-validation", "preset=revealed"));
  for (const char* trace : {"testError", ">test error<", ">test<", ">0.149<", "is 0.149", ",Test error"}) {
    EXPECT_NE(revealed.find(trace), std::string::npos) << trace;
    for (const std::string settings : {"", "&fold=2", "&committed=true", "&revealed=true"}) {
      const std::string shown = all_that_is_shown(open_figure("cross-validation", "lambda=0.01" + settings));
      EXPECT_EQ(shown.find(trace), std::string::npos) << trace << " with " << settings;
    }
  }
}

TEST(CrossValidationFigure, CommittingLocksLambdaUntilThereIsNewData) {
  Session session = open_figure("cross-validation", "");
  const auto enabled = [&](std::string_view key) { return session.figure().enabled(key, session.state()); };
  EXPECT_FALSE(enabled("reveal"));
  session.press("commit");
  EXPECT_FALSE(enabled("lambda"));
  EXPECT_TRUE(enabled("reveal"));
  session.press("reveal");
  EXPECT_GT(readout(session, "testError"), 0);
  session.press("reseed");
  EXPECT_TRUE(enabled("lambda"));
  EXPECT_FALSE(session.state().flag("revealed"));
}

TEST(CrossValidationPrompt, AtSmallLambdaOneFoldMakesTheEstimateGloomy) {
  const Session session = open_figure("cross-validation", "committed=true&revealed=true");
  const double mean = readout(session, "heldOutError");
  EXPECT_GT(mean, 10 * readout(session, "testError"));
  EXPECT_GT(readout(session, "standardError"), 0.9 * mean);
  EXPECT_GT(at("fold=2", "heldOutError"), 0.9 * 5 * mean);
}

TEST(CrossValidationPrompt, TheFoldsDisagree) {
  const auto favourite = [](const std::string& fold) {
    Session session = open_figure("cross-validation", "preset=first-fold&fold=" + fold);
    Point best{0, 1e9};
    for (const double lambda : {0.0, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.03, 0.04, 0.05, 0.1, 1.0, 10.0}) {
      session.set({{"lambda", lambda}});
      if (const double error = readout(session, "heldOutError"); error < best.y) best = {lambda, error};
    }
    return best.x;
  };
  EXPECT_EQ(favourite("4"), 0.04);
  EXPECT_LE(favourite("3"), 1e-5);
  EXPECT_NEAR(at("", "bestLambda"), 0.01, 1e-12);
}

TEST(CrossValidationPrompt, TheOneStandardErrorRulePicksAStrongerPenalty) {
  EXPECT_NEAR(at("", "oneStandardErrorLambda"), 0.025, 0.0005);
  const double limit = at("lambda=0.01", "heldOutError") + at("lambda=0.01", "standardError");
  EXPECT_LT(at("preset=one-standard-error", "heldOutError"), limit);
  EXPECT_GT(at("lambda=0.032", "heldOutError"), limit);
}

TEST(CrossValidationPrompt, TheTestErrorIsHigherThanExpectedButFarBelowNoPenalty) {
  EXPECT_NEAR(at("preset=committed", "heldOutError"), 0.087, 0.0005);
  EXPECT_NEAR(at("preset=revealed", "testError"), 0.14910891204, 1e-10);
  EXPECT_NEAR(at("preset=revealed&lambda=0", "testError"), 1.8432043, 1e-6);
}

}  // namespace
}  // namespace reglab
