#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "core/base/error.h"
#include "core/linear/cross_validation.h"
#include "oracle.h"

namespace reglab {
namespace {

#ifdef __EMSCRIPTEN__
constexpr int kSeeds = 120;
#else
constexpr int kSeeds = 12;
#endif

Solver solver_of(const Data& data, bool standardize = true) {
  return Solver(Problem(data.x, data.y, {.standardize = standardize, .family = Family::kBinomial}));
}

/// Each row holds its features and then its class.
Data table(std::initializer_list<std::initializer_list<double>> rows) {
  Data data{RowMatrix(rows.size(), rows.begin()->size() - 1), Vector(rows.size())};
  for (Index i = 0; const auto& row : rows) {
    std::copy(row.begin(), row.end() - 1, &data.x(i, 0));
    data.y[i++] = *(row.end() - 1);
  }
  return data;
}

/// One in four is of class 1 at x = -1, and three in four at x = 1.
Data two_groups() { return table({{-1, 0}, {-1, 0}, {-1, 0}, {-1, 1}, {1, 0}, {1, 1}, {1, 1}, {1, 1}}); }

Data random_classes(Random& random, Index rows, Index columns) {
  Data data = random_data(random, rows, columns);
  const double noise = random.uniform(0, 3);
  const double cut = random.uniform(0, 2);
  for (double& y : data.y) y = y + noise * random.normal() > cut ? 1 : 0;
  data.y[0] = 0;
  data.y[1] = 1;
  return data;
}

/// The largest miss of the optimality conditions, from the raw rows and with none of the solver's code. A zero that is
/// not exact misses by up to twice the threshold.
double worst_miss(const Data& data, bool standardize, const Penalty& penalty, const LinearModel& model) {
  const Index rows = data.x.rows();
  const Index columns = data.x.cols();
  const double* const x = data.x.data();
  const double* const weights = model.weights.data();
  std::vector<double> residuals(rows);
  double total = 0;
  for (Index i = 0; i < rows; ++i) {
    double log_odds = model.intercept;
    for (Index j = 0; j < columns; ++j) log_odds += x[i * columns + j] * weights[j];
    total += residuals[i] = (data.y[i] - 1 / (1 + std::exp(-log_odds))) / rows;
  }
  double worst = std::abs(total);
  for (Index j = 0; j < columns; ++j) {
    double mean = 0;
    double variance = 0;
    double correlation = 0;
    for (Index i = 0; i < rows; ++i) mean += x[i * columns + j] / rows;
    for (Index i = 0; i < rows; ++i) {
      variance += (x[i * columns + j] - mean) * (x[i * columns + j] - mean) / rows;
      correlation += (x[i * columns + j] - (standardize ? mean : 0)) * residuals[i];
    }
    const double scale = standardize && variance > 1e-24 ? std::sqrt(variance) : 1;
    const double weight = weights[j] * scale;
    const double threshold = penalty.lambda * penalty.l1_share();
    const double slope = std::copysign(threshold, weight) + 2 * (penalty.lambda - threshold) * weight;
    const double miss = weight == 0 ? std::abs(correlation / scale) - threshold : std::abs(correlation / scale - slope);
    if (!(miss <= worst)) worst = miss;
  }
  return worst;
}

template <typename Work>
std::string error_of(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Logistic, TwoGroupsHaveTheWeightsOfHandArithmetic) {
  const Solver solver = solver_of(two_groups());
  // The correlation is 3/4 - p(w), which the lasso sets to lambda and the ridge to 2 lambda w.
  EXPECT_NEAR(solver.at({}).weights[0], std::log(3), 1e-11);
  EXPECT_NEAR(solver.at({PenaltyKind::kL1, 0.15}).weights[0], std::log(1.5), 1e-11);
  EXPECT_NEAR(solver.at({PenaltyKind::kL2, 0.15 / (2 * std::log(1.5))}).weights[0], std::log(1.5), 1e-11);
  EXPECT_EQ(solver.at({PenaltyKind::kL1, 0.25}).weights[0], 0);
  EXPECT_EQ(solver.problem().emptying_lambda(), 0.25);
  const Data data = two_groups();
  const auto score = start_score(Family::kBinomial, solver.at({}), {data.x, data.y}).finish();
  EXPECT_NEAR(score.loss, -0.75 * std::log(0.75) - 0.25 * std::log(0.25), 1e-14);
  EXPECT_EQ(score.error_rate, 0.25);
}

TEST(Logistic, FitsAndPathsMeetTheOptimalityConditionsOnTallWideAndDependentColumns) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed, Stream::kData);
    Data data = random_classes(random, 4 + random.below(seed % 10 == 9 ? 700 : 60), 5 + random.below(40));
    const double spread = random.uniform(0, 2);
    for (Index j = 0; j < data.x.cols(); ++j) {
      const auto kind = j < 2 || seed % 2 == 0 ? 9 : random.below(10);
      const double unit = std::pow(10, random.uniform(-spread, spread));
      for (Index i = 0; i < data.x.rows(); ++i) {
        double& cell = data.x(i, j);
        if (kind == 0) cell = data.x(i, j - 1);
        if (kind == 1) cell = data.x(i, j - 1) - data.x(i, j - 2);
        if (kind == 2) cell = 3;
        if (kind == 3) cell = cell > 1 ? 1 : 0;
        if (kind == 4) cell = data.x(i, j - 1) + 1e-5 * cell;
        if (kind > 4) cell = unit * (cell + 2);
      }
    }
    const bool standardize = random.below(2) == 0;
    const Solver solver = solver_of(data, standardize);
    const auto kind = static_cast<PenaltyKind>(seed % 3);
    const Path path = solver.path({.kind = kind});
    for (std::size_t i = 0; i < path.lambdas.size(); i += 3) {
      ASSERT_LE(worst_miss(data, standardize, {kind, path.lambdas[i]}, path.models[i]), 1e-8) << path.lambdas[i];
    }
    const Penalty penalty{kind, std::pow(10, random.uniform(-9, 0))};
    ASSERT_LE(worst_miss(data, standardize, penalty, solver.at(penalty)), 1e-8) << penalty.lambda;
    if (!solver.start_separable().finish()) ASSERT_LE(worst_miss(data, standardize, {}, solver.at({})), 1e-8);
  }
}

TEST(Logistic, LambdasMayBeRepeatedUnorderedAndExtreme) {
  Random random(1, Stream::kData);
  const Data data = random_classes(random, 200, 4);
  const std::vector<double> lambdas = {0.01, 1e308, 0, 0.01, 1e-300, 0.0100000001, 3, 0};
  for (const PenaltyKind kind : {PenaltyKind::kL1, PenaltyKind::kL2, PenaltyKind::kElastic}) {
    const Path path = solver_of(data).path({.kind = kind, .lambdas = lambdas});
    for (const int i : {0, 2, 3, 4, 5, 6, 7})
      EXPECT_LE(worst_miss(data, true, {kind, lambdas[i]}, path.models[i]), 1e-8);
    EXPECT_NEAR(path.models[1].weights[0], 0, 1e-200);
  }
}

TEST(Logistic, OnSeparableClassesTheWeightGrowsAsTheLogarithmOfLambda) {
  const Solver solver = solver_of(table({{-1, 0}, {1, 1}}));
  // The correlation is 1 - p(w).
  for (const double lambda : {1e-2, 1e-6, 1e-12, 1e-40}) {
    EXPECT_NEAR(solver.at({PenaltyKind::kL1, lambda}).weights[0], std::log(1 / lambda - 1), 1e-8);
  }
}

TEST(Logistic, SeparableClassesHaveNoUnpenalizedFit) {
  Random random(2, Stream::kData);
  // Rows on the boundary, and a rare category of one class.
  const Data touching = table({{0, 0}, {1, 0}, {1, 1}, {2, 1}});
  Data rare = random_classes(random, 600, 5);
  EXPECT_FALSE(solver_of(rare).start_separable().finish());
  for (Index i = 0; i < 600; ++i) rare.x(i, 4) = i == 1 ? 1 : 0;
  for (const Data& data : {table({{-1, 0}, {1, 1}}), touching, rare, random_classes(random, 10, 50)}) {
    const Solver solver = solver_of(data);
    EXPECT_TRUE(solver.start_separable().finish());
    EXPECT_TRUE(error_of([&] { (void)solver.at({}); }).starts_with("The classes are separable"));
    EXPECT_TRUE(error_of([&] { (void)solver.path({.lambdas = {1e-14, 0}}); }).starts_with("The classes are separable"));
  }
  EXPECT_FALSE(solver_of(table({{0, 0}, {1.0001, 0}, {1, 1}, {2, 1}})).start_separable().finish());
}

TEST(Logistic, WithoutAPenaltyDependentColumnsCountOnceAndTakeTheShortestWeights) {
  Random random(3, Stream::kData);
  Data data = random_classes(random, 300, 5);
  for (Index i = 0; i < 300; ++i) data.x(i, 4) = data.x(i, 0) - data.x(i, 1);
  const Solver solver = solver_of(data, false);
  const LinearModel model = solver.at({});
  EXPECT_EQ(solver.degrees_of_freedom({}, model), 4);
  EXPECT_NEAR(model.weights[4], model.weights[0] - model.weights[1], 1e-10);
}

TEST(Logistic, PowersOfOneColumnAreSeparableJustIfTheDegreeAllowsEnoughRoots) {
  for (int seed = 0; seed < 2 * kSeeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed, Stream::kData);
    const Index rows = 4 + random.below(39);
    const Index degree = 1 + random.below(6);
    bool seen[11][2] = {};
    // Each power comes twice.
    Data data{RowMatrix(rows, 2 * degree), Vector(rows)};
    for (Index i = 0; i < rows; ++i) {
      const int x = random.below(11);
      for (Index j = 0; j < 2 * degree; ++j) data.x(i, j) = std::pow(x, 1 + j % degree);
      data.y[i] = i < 2 ? i : random.below(2);
      seen[x][data.y[i] == 1] = true;
    }
    // A polynomial needs a root at each x of both classes, and one more wherever that leaves it the wrong sign.
    int roots = 0;
    int sign = 0;
    for (const auto& [zero, one] : seen) {
      if (!zero && !one) continue;
      const int wanted = zero && one ? -sign : one ? 1 : -1;
      roots += (zero && one) || sign == -wanted;
      sign = wanted;
    }
    const Solver solver = solver_of(data);
    const bool separable = sign != 0 && roots <= degree;
    ASSERT_EQ(solver.start_separable().finish(), separable);
    if (!separable) ASSERT_LE(worst_miss(data, true, {}, solver.at({})), 1e-8);
  }
}

TEST(Logistic, BadClassesAreNamed) {
  EXPECT_EQ(error_of([] { solver_of(table({{0, 0}, {1, 2}})); }),
            "y: row 1 must be 0 or 1 for the binomial family, not 2");
  EXPECT_EQ(error_of([] { solver_of(table({{0, 1}, {1, 1}})); }),
            "y is 1 in every row; the binomial family needs both 0 and 1");
  EXPECT_EQ(error_of([] { solver_of(table({{0, 0}, {NAN, 1}})); }),
            "x: row 1, column 0 must be a finite number, not NaN");
}

TEST(Logistic, AFoldMayLackAClassButNotHoldAllOfOne) {
  const Data data = two_groups();
  const auto validate = [&](std::vector<int> folds) {
    return cross_validate(
        data.x, data.y,
        {.path = {.kind = PenaltyKind::kL1, .lambdas = {9}}, .folds = std::move(folds), .family = Family::kBinomial});
  };
  // Without fold 0, which is two rows of class 0, four of the six rows are of class 1.
  EXPECT_NEAR(validate({0, 0, 1, 1, 2, 2, 1, 2}).fold_errors(0, 0), std::log(3), 1e-12);
  EXPECT_TRUE(
      error_of([&] { validate({0, 1, 1, 0, 1, 0, 0, 0}); }).starts_with("One fold holds every row whose y is 1"));
}

TEST(Logistic, FoldsShareEachClassEvenlyAndFollowTheSeed) {
  Random random(4, Stream::kData);
  Data data = random_data(random, 53, 3);
  for (Index i = 0; i < 53; ++i) data.y[i] = i % 8 == 0 ? 1 : 0;
  const auto deal = [&](int seed) { return start_folds({data.x, data.y}, Family::kBinomial, 5, seed).finish(); };
  for (int seed = 0; seed < 10; ++seed) {
    int sizes[5] = {};
    int positives[5] = {};
    for (Index i = 0; const int fold : deal(seed)) {
      ++sizes[fold];
      positives[fold] += data.y[i++];
    }
    for (const int size : sizes) EXPECT_TRUE(size == 10 || size == 11);
    for (const int count : positives) EXPECT_TRUE(count == 1 || count == 2);
    EXPECT_NE(deal(seed), deal(seed + 1));
  }
}

}  // namespace
}  // namespace reglab
