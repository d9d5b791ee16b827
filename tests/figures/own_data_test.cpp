#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/data/diabetes.h"
#include "core/linear/solver.h"
#include "core/table/table_text.h"
#include "figures/linear/own_table.h"
#include "formats/preset_file.h"
#include "model/regression.h"
#include "support/figures.h"

namespace reglab {
namespace {

/// Normal features, then y = scale * (3 x₁ − 2 x₂ + noise), with whichever of the two there are.
Matrix noisy(Index rows, Index features, double scale = 1) {
  Random random(7, Stream::kData);
  Matrix values(rows, features + 1);
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column <= features; ++column) values(row, column) = random.normal();
    values(row, features) =
        scale * (values(row, features) + 3 * values(row, 0) - (features > 1 ? 2 * values(row, 1) : 0));
  }
  return values;
}

SharedTable table_from(const Matrix& values, const std::string& stem = "x") {
  std::vector<std::string> names(values.cols());
  for (std::size_t index = 0; index < names.size(); ++index) names[index] = stem + std::to_string(index + 1);
  return make_table(values, names);
}

Session open_with(const Matrix& values, const std::string& settings = "", const std::string& stem = "x") {
  return open_figure("own-data", settings + "&table=" + table_to_text(table_from(values, stem)));
}

Vector weights_of(const Session& session) { return session.figure().regression()->model.weights; }

TEST(OwnData, MatchesHandArithmeticOnFourRows) {
  const Matrix values{{-1, -1, 6}, {-1, 1, 8}, {1, -1, 12}, {1, 1, 14}};
  const Session session = open_with(values, "lambda=1");
  EXPECT_NEAR(weights_of(session)[0], 2.5, 1e-12);
  EXPECT_NEAR(weights_of(session)[1], 0.5, 1e-12);
  EXPECT_NEAR(readout(session, "error"), 0.5, 1e-12);
  EXPECT_EQ(readout(session, "testRows"), 0);
  EXPECT_NEAR(weights_of(open_with(values, "lambda=1&penalty=l2"))[0], 1.5, 1e-12);
}

// A session replaces its figure when work fails, while the canvas still holds the last view.
TEST(OwnData, AViewOutlastsTheFigureThatSetItsSlidersRange) {
  const View view = compose(open_figure("own-data"), {});
  const auto slider = std::ranges::find(view.controls, "lambda", &Control::key);
  EXPECT_EQ(slider->parameter->key, "lambda");
  EXPECT_GT(slider->parameter->range.high, 50);
}

TEST(OwnData, AReadersTableIsNotCreditedToTheDiabetesStudy) {
  EXPECT_EQ(open_with(noisy(10, 2)).figure().credit(), "");
}

/// The rows of `values` whose first cell is in no training row.
std::vector<Index> held_out_rows(const Matrix& values, const Session& session) {
  const Samples training = session.figure().regression()->samples;
  std::set<double> seen;
  for (Index row = 0; row < training.rows(); ++row) seen.insert(training.x(row)[0]);
  std::vector<Index> rows;
  for (Index row = 0; row < values.rows(); ++row) {
    if (!seen.contains(values(row, 0))) rows.push_back(row);
  }
  return rows;
}

TEST(OwnData, ErrorsFromSummariesAreThoseOfTheRows) {
  for (const auto& [rows, features] : {std::pair{60, 3}, {20, 40}, {5000, 30}, {5, 1}}) {
    const Matrix values = noisy(rows, features).array() + 100;
    Session large = open_figure("own-data");
    large.set({{"table", attached(table_from(values))}, {"lambda", 0.3}});
    large.settle();
    const auto fit = large.figure().regression();
    const std::vector<Index> held_out = held_out_rows(values, large);
    ASSERT_EQ(std::ssize(held_out), rows / 5);
    double error = 0;
    for (const Index row : held_out) {
      double miss = values(row, features) - fit->model.intercept;
      for (Index column = 0; column < features; ++column) miss -= values(row, column) * fit->model.weights[column];
      error += miss * miss / static_cast<double>(held_out.size());
    }
    EXPECT_NEAR(readout(large, "testError"), error, 1e-9) << rows;
    EXPECT_NEAR(readout(large, "error"), fit->model.mean_squared_error(fit->samples), 1e-9) << rows;
  }
}

TEST(OwnData, HeldOutRowsTakeNoPartInFittingOrChoosing) {
  Matrix values = noisy(50, 4);
  const Session before = open_with(values);
  for (const Index row : held_out_rows(values, before)) values.row(row) *= 50;
  const Session after = open_with(values);
  EXPECT_TRUE(weights_of(before) == weights_of(after));
  EXPECT_EQ(readout(before, "validationError"), readout(after, "validationError"));
  EXPECT_GT(readout(after, "testError"), 100 * readout(before, "testError"));
}

TEST(OwnData, TheSliderAndTheChoiceFollowTheTargetsScale) {
  const double plain = readout(open_with(noisy(60, 5)), "lambda");
  for (const double scale : {1e-9, 1e6}) {
    const Session session = open_with(noisy(60, 5, scale));
    EXPECT_NEAR(readout(session, "lambda") / scale, plain, 1e-9);
    const Range range = session.figure().offered("lambda", session.state()).range;
    EXPECT_TRUE(range.contains(plain * scale));
    Session emptied = open_with(noisy(60, 5, scale));
    emptied.adjust({"lambda", range.high});
    emptied.settle();
    EXPECT_EQ(readout(emptied, "selected"), 0);
  }
}

TEST(OwnData, AGivenLambdaHoldsUntilTheTableOrTargetChanges) {
  Session session = open_figure("own-data");
  for (const Change& change : Changes{{"target", "bmi"}, {"table", attached(table_from(noisy(30, 2)))}}) {
    session.set({{"lambda", session.state()["lambda"]}});
    session.set({{"seed", 5}});
    session.settle();
    EXPECT_EQ(readout(session, "lambda"), session.state().number("lambda"));
    session.set({change});
    session.settle();
    EXPECT_EQ(readout(session, "lambda"), readout(session, "bestLambda"));
  }
}

TEST(OwnData, DrawsAnyShapeAndScaleWithoutOverlap) {
  Matrix constant = noisy(12, 2);
  constant.col(2).setConstant(0.1);
  Matrix exact = noisy(40, 2);
  exact.col(2) = exact.col(0);
  const std::string stem = "A very long name for a column,\nwith a second line and then some more ";
  for (const Matrix& values :
       {noisy(30, 1), noisy(3, 2), noisy(12, 300), noisy(60, 24, 1e-9), noisy(40, 3, 1e12), constant, exact}) {
    for (const char* penalty : {"l1", "l2", "elastic"}) {
      Session session = open_figure("own-data");
      session.set({{"table", attached(table_from(values, stem))}, {"penalty", penalty}});
      session.settle();
      for (const double width : {316, 700, 1100}) {
        Notices flaws = flaws_in(compose(session, {.width = width}).scene);
        std::erase_if(flaws, [](const std::string& flaw) { return flaw.starts_with("cut off: A"); });
        EXPECT_EQ(flaws, Notices{}) << values.rows() << " by " << values.cols() << ", " << penalty << " at " << width;
      }
    }
  }
}

TEST(OwnData, AChoiceThatCannotBeFittedChangesNothing) {
  Session session = open_with(noisy(4, 2));
  const State state = session.state();
  const std::string sentence = description_of(session.figure());
  const Value huge = attached(table_from(noisy(9, 2, 1e200)));
  for (const Change& bad :
       Changes{{"target", "y"}, {"columns", "9"}, {"columns", ","}, {"heldOut", 0.5}, {"table", huge}}) {
    EXPECT_THROW((session.set({bad}), session.settle()), Error) << bad.key;
    session.settle();
    EXPECT_TRUE(session.state() == state) << bad.key;
    EXPECT_EQ(description_of(session.figure()), sentence);
  }
}

TEST(OwnData, CancellingReturnsToTheLastTableAtOnce) {
  Session session = open_with(noisy(30, 2));
  const std::string sentence = description_of(session.figure());
  session.set({{"table", attached(table_from(noisy(5000, 30)))}});
  while (session.figure().progress() < 0.5) session.run(0, 0);
  session.cancel();
  EXPECT_FALSE(session.busy());
  EXPECT_EQ(description_of(session.figure()), sentence);
  session.set({{"penalty", "l2"}});
  session.settle();
  EXPECT_EQ(readout(session, "trainingRows"), 24);
}

TEST(OwnData, APresetWithADamagedTableIsRefusedWhole) {
  const Session session = open_with(noisy(30, 2));
  std::string preset = to_preset_file(session.definition(), session.state());
  Notices notices;
  EXPECT_NO_THROW(read_preset_file(session.definition(), preset, notices).finish());
  preset.erase(preset.size() / 2, 7);
  EXPECT_THROW(read_preset_file(session.definition(), preset, notices).finish(), Error);
}

TEST(OwnData, APresetKeepsItsTableWhateverItsNamesSizeOrSpacing) {
  Session session = open_figure("own-data");
  session.set({{"table", attached(table_from(noisy(9000, 2), "\"table\": \""))}, {"missing", "\"table\": \""}});
  const std::string preset = to_preset_file(session.definition(), session.state());
  for (const std::string& text : {preset, nlohmann::json::parse(preset).dump()}) {
    Notices notices;
    const State state =
        State(session.definition().parameters).with(read_preset_file(session.definition(), text, notices).finish());
    EXPECT_TRUE(notices.empty());
    EXPECT_EQ(state.text("missing"), "\"table\": \"");
    EXPECT_EQ(table_of(state)->columns[2].name, "\"table\": \"3");
    EXPECT_EQ(table_of(state)->columns[2].values, table_of(session.state())->columns[2].values);
  }
}

TEST(OwnData, TheOneStandardErrorPromptHolds) {
  const Session best = open_figure("own-data");
  const Session simpler = open_figure("own-data", "preset=simpler");
  EXPECT_EQ(readout(best, "selected"), 8);
  EXPECT_EQ(readout(simpler, "selected"), 5);
  EXPECT_NEAR(readout(simpler, "testError") / readout(best, "testError"), 1.04, 0.005);
}

TEST(OwnData, WithFewRowsThePenaltyGainsALot) {
  const auto ratio = [](const std::string& settings) {
    const Session session = open_figure("own-data", "preset=few-rows" + settings);
    return readout(session, "testError") / readout(session, "unpenalizedTestError");
  };
  EXPECT_LT(ratio(""), 0.7);
  int gains = 0;
  for (int seed = 201; seed <= 210; ++seed) gains += ratio("&seed=" + std::to_string(seed)) < 0.9 ? 1 : 0;
  EXPECT_GE(gains, 9);
}

#ifdef __EMSCRIPTEN__
TEST(OwnData, ALargeTablesPathStopsPastItsMinimumAndItsFitIsTheWholePathsOwn) {
  const Value table = attached(table_from(noisy(260, 5000 - 1)));
  Session quick = open_figure("own-data");
  quick.set({{"table", table}});
  quick.settle();
  const double lambda = readout(quick, "lambda");
  const Range range = quick.figure().offered("lambda", quick.state()).range;
  EXPECT_LT(range.low, lambda);
  EXPECT_GT(range.low, range.high / 1000);
  // The noise alone has variance 1.
  EXPECT_LT(readout(quick, "testError"), 1.6);
  const auto fit = quick.figure().regression();
  const Solver by_knots(start_problem(fit->samples, {}).finish());
  ASSERT_FALSE(by_knots.knots(lambda).empty());
  EXPECT_LT((by_knots.at(fit->penalty).weights - fit->model.weights).norm(), 1e-9);
}
#endif

TEST(OwnData, TheCholesterolPromptHolds) {
  const Session session = open_figure("own-data", "preset=another-target");
  EXPECT_LT(readout(session, "testError"), 0.02 * readout(session, "baselineTestError"));
  const auto fit = session.figure().regression();
  const Vector sizes = start_problem(fit->samples, {}).finish().penalized_weights(fit->model).cwiseAbs();
  std::set<std::string> large;
  for (Index index = 0; index < sizes.size(); ++index) {
    if (sizes[index] > sizes.maxCoeff() / 4) large.insert(fit->features[index]);
  }
  EXPECT_EQ(large, (std::set<std::string>{"s2", "s3", "s5"}));
  // Friedewald's formula: the total is LDL, plus HDL, plus a fifth of the triglycerides. It holds in most rows.
  Index holds = 0;
  for (Index row = 0; row < diabetes().x.rows(); ++row) {
    const auto s = [&](int number) { return diabetes().x(row, 3 + number); };
    if (std::abs(s(2) + s(3) + std::exp(s(5)) / 5 - s(1)) < 0.5) ++holds;
  }
  EXPECT_GT(holds, 0.9 * diabetes().x.rows());
}

TEST(OwnData, ItsTwoLambdaAxesLineUp) {
  for (const bool own : {false, true}) {
    const Session session = own ? open_with(noisy(40, 3, 1e4), "", "Measurement") : open_figure("own-data");
    std::vector<double> places;
    const Scene scene = compose(session, {.width = 360}).scene;
    for (const Mark& mark : scene.marks) {
      const auto* line = std::get_if<Line>(&mark);
      // The two cursors are the only long upright lines.
      if (line && line->points.size() == 2 && line->points[0].y - line->points[1].y > 60 &&
          line->points[0].x == line->points[1].x)
        places.push_back(line->points[0].x);
    }
    ASSERT_EQ(places.size(), 2U);
    EXPECT_DOUBLE_EQ(places[0], places[1]);
  }
}

}  // namespace
}  // namespace reglab
