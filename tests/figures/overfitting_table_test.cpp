#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/random.h"
#include "figures/linear/own_table.h"
#include "support/figures.h"

namespace reglab {
namespace {

/// Power from 50 up in steps of 4, and an economy that falls with it, times `scale`.
Matrix cars(Index rows, double scale = 1) {
  Random random(3, Stream::kData);
  Matrix values(rows, 2);
  for (Index row = 0; row < rows; ++row) {
    values(row, 0) = 50 + 4.0 * row;
    values(row, 1) = scale * (2000 / values(row, 0) + random.normal());
  }
  return values;
}

Session open_with(const Matrix& values, const std::string& settings = "", const std::string& feature = "power") {
  Session session = open_figure("overfitting", settings);
  session.set({{"table", attached(make_table(values, {feature, "economy"}))}});
  return session;
}

TEST(OverfittingATable, ALineIsFittedToTheTrainingRowsAndTestedOnAllTheOthers) {
  const Matrix values = cars(40);
  const Session session = open_with(values, "degree=1");
  const Sheet training = session.figure().data();
  ASSERT_EQ(training.columns, (std::vector<std::string>{"power", "economy"}));
  ASSERT_EQ(training.rows(), 15U);
  double x = 0, y = 0, xx = 0, xy = 0;
  std::set<double> seen;
  for (std::size_t index = 0; index < 15; ++index) {
    const std::vector<double> row = training.row(index);
    seen.insert(row[0]);
    x += row[0] / 15, y += row[1] / 15, xx += row[0] * row[0] / 15, xy += row[0] * row[1] / 15;
  }
  const double slope = (xy - x * y) / (xx - x * x);
  double errors[2] = {};
  for (Index row = 0; row < 40; ++row) {
    const double miss = values(row, 1) - y - slope * (values(row, 0) - x);
    errors[seen.count(values(row, 0))] += miss * miss;
  }
  EXPECT_NEAR(readout(session, "error"), errors[1] / 15, 1e-9);
  EXPECT_NEAR(readout(session, "testError"), errors[0] / 25, 1e-9);
}

TEST(OverfittingATable, AFifthOfTheRowsIsAlwaysLeftToTest) {
  Session session = open_with(cars(200));
  session.set({{"count", 1000}});
  EXPECT_EQ(session.figure().data().rows(), 160U);
  session.set({{"table", {}}});
  EXPECT_EQ(session.figure().data().rows(), 15U);
}

TEST(OverfittingATable, ItsAxesAreNamedAndNothingIsCalledTheTruth) {
  std::set<std::string> texts;
  const Scene scene = compose(open_with(cars(40)), {.width = 900}).scene;
  for (const Mark& mark : scene.marks) {
    if (const auto* text = std::get_if<Text>(&mark)) texts.insert(text->text);
  }
  EXPECT_TRUE(texts.contains("power") && texts.contains("economy") && texts.contains("200"));
  EXPECT_FALSE(texts.contains("truth"));
  EXPECT_TRUE(scene.handles.empty());
}

TEST(OverfittingATable, DrawsAnyScaleAndNameWithoutOverlap) {
  for (const double scale : {0.0, 1e-9, 1.0, 1e9}) {
    const Session session = open_with(cars(7, scale), "lambda=0.01", std::string(90, 'p') + "\nower");
    for (const double width : {316, 1100}) {
      Notices flaws = flaws_in(compose(session, {.width = width}).scene);
      std::erase_if(flaws, [](const std::string& flaw) { return flaw.starts_with("cut off: ppp"); });
      EXPECT_EQ(flaws, Notices{}) << scale << " at " << width;
    }
  }
}

TEST(OverfittingATable, ATableThatCannotBeFittedChangesNothing) {
  Session session = open_with(cars(20));
  const double error = readout(session, "testError");
  Matrix upright = cars(20);
  upright.col(0).setConstant(3);
  for (const Matrix& values : {cars(6), upright, cars(20, 1e200)}) {
    EXPECT_THROW(session.set({{"table", attached(make_table(values, {"a", "b"}))}}), Error);
    EXPECT_EQ(readout(session, "testError"), error);
  }
}

}  // namespace
}  // namespace reglab
