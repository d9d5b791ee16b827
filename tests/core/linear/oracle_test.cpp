#include "oracle.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace reglab {
namespace {

using Quad = __float128;
using Quads = std::vector<Quad>;

Quad size_of(Quad value) { return value < 0 ? -value : value; }

/// variance - 2 moments.w + w'(gram)w + 2 threshold sum |w|, with the ridge inside `gram`.
struct Objective {
  std::vector<Quads> gram;
  Quads moments;
  Quads scales;
  Quad variance = 0;
  Quad threshold = 0;

  Objective(const Data& data, bool standardize, const Penalty& penalty) {
    const Index rows = data.x.rows();
    const Index columns = data.x.cols();
    std::vector<Quads> centred(columns + 1, Quads(rows));
    for (Index j = 0; j <= columns; ++j) {
      Quad sum = 0;
      for (Index i = 0; i < rows; ++i) sum += centred[j][i] = j < columns ? data.x.data()[i * columns + j] : data.y[i];
      Quad squares = 0;
      for (Quad& value : centred[j]) {
        value -= sum / rows;
        squares += value * value;
      }
      // By definition a column is constant if it deviates by no more than 8 roundings of its mean.
      if (squares * rows <= sum * sum * 0x1p-98) centred[j] = Quads(rows);
    }
    const auto covariance = [&](Index a, Index b) {
      Quad sum = 0;
      for (Index i = 0; i < rows; ++i) sum += centred[a][i] * centred[b][i];
      return sum / rows;
    };
    variance = covariance(columns, columns);
    threshold = penalty.lambda * penalty.l1_share() / 2;
    gram.assign(columns, Quads(columns));
    for (Index j = 0; j < columns; ++j) {
      const double deviation = std::sqrt(static_cast<double>(covariance(j, j)));
      scales.push_back(standardize && deviation > 0 ? deviation : 1);
      moments.push_back(covariance(j, columns) / scales[j]);
      for (Index k = 0; k <= j; ++k) gram[j][k] = gram[k][j] = covariance(j, k) / (scales[j] * scales[k]);
      // The trace of ridge keeps dependent columns solvable, and moves the minimum by far less than is tested.
      gram[j][j] += penalty.lambda * (1 - penalty.l1_share()) + gram[j][j] * 1e-31;
    }
  }

  [[nodiscard]] Quads correlations(const Quads& weights) const {
    Quads result = moments;
    for (std::size_t j = 0; j < result.size(); ++j) {
      for (std::size_t k = 0; k < result.size() && weights[j] != 0; ++k) result[k] -= gram[j][k] * weights[j];
    }
    return result;
  }

  [[nodiscard]] Quad value(const Quads& weights) const {
    const Quads found = correlations(weights);
    Quad sum = variance;
    for (std::size_t j = 0; j < found.size(); ++j) {
      sum += 2 * threshold * size_of(weights[j]) - (moments[j] + found[j]) * weights[j];
    }
    return sum;
  }

  /// The dual objective at the residual of `weights`, shrunk until it is feasible.
  [[nodiscard]] Quad lower_bound(const Quads& weights) const {
    if (threshold == 0) return value(weights);
    const Quads found = correlations(weights);
    Quad shrink = 1;
    Quad with_target = variance;
    Quad explained = 0;
    for (std::size_t j = 0; j < found.size(); ++j) {
      if (size_of(found[j]) * shrink > threshold) shrink = threshold / size_of(found[j]);
      with_target -= moments[j] * weights[j];
      explained += found[j] * weights[j];
    }
    return 2 * shrink * with_target - shrink * shrink * (with_target - explained);
  }

  /// The minimiser if the weights had these signs, by Gaussian elimination.
  [[nodiscard]] Quads solve(const std::vector<int>& signs) const {
    std::vector<std::size_t> active;
    for (std::size_t j = 0; j < signs.size(); ++j) {
      if (signs[j] != 0) active.push_back(j);
    }
    std::vector<Quads> matrix = gram;
    Quads weights(signs.size());
    for (const auto j : active) weights[j] = moments[j] - threshold * signs[j];
    for (const auto j : active) {
      for (const auto i : active) {
        if (i == j) continue;
        const Quad factor = matrix[i][j] / matrix[j][j];
        for (const auto k : active) matrix[i][k] -= k > j ? factor * matrix[j][k] : 0;
        weights[i] -= factor * weights[j];
      }
    }
    for (const auto j : active) weights[j] /= matrix[j][j];
    return weights;
  }

  [[nodiscard]] Quads minimize(Quads weights) const {
    if (threshold == 0) return solve(std::vector(weights.size(), 1));
    std::vector<int> signs;
    for (const Quad weight : weights) signs.push_back((weight > 0) - (weight < 0));
    for (int step = 0; step < 200; ++step) {
      const Quads goal = solve(signs);
      Quad share = 1;
      int* blocking = nullptr;
      for (std::size_t j = 0; j < goal.size(); ++j) {
        if (goal[j] * signs[j] >= 0 || weights[j] / (weights[j] - goal[j]) >= share) continue;
        share = weights[j] / (weights[j] - goal[j]);
        blocking = &signs[j];
      }
      if (blocking) *blocking = 0;
      for (std::size_t j = 0; j < goal.size(); ++j)
        weights[j] = signs[j] ? weights[j] + share * (goal[j] - weights[j]) : 0;
      if (blocking) continue;
      const Quads found = correlations(weights);
      const auto worst = std::ranges::max_element(found, {}, size_of);
      if (size_of(*worst) <= threshold + threshold * 1e-13 || signs[worst - found.begin()] != 0) break;
      signs[worst - found.begin()] = *worst > 0 ? 1 : -1;
    }
    return weights;
  }
};

}  // namespace

Data table_t() { return {RowMatrix{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}, Vector{{6, 8, 12, 14}}}; }

Data random_data(Random& random, Index rows, Index columns) {
  Data data{RowMatrix(rows, columns), Vector(rows)};
  for (Index i = 0; i < rows; ++i) {
    double* const row = data.x.data() + i * columns;
    for (Index j = 0; j < columns; ++j) row[j] = random.normal();
    data.y[i] = random.normal();
    for (Index j = 0; j < std::min<Index>(columns, 3); ++j) data.y[i] += (3 - 2 * j) * row[j];
  }
  return data;
}

double objective_gap(const Data& data, bool standardize, const Penalty& penalty, const LinearModel& model) {
  const Objective objective(data, standardize, penalty);
  Quads weights;
  for (Index j = 0; j < model.weights.size(); ++j) weights.push_back(model.weights[j] * objective.scales[j]);
  const Quad gap = objective.value(weights) - objective.lower_bound(objective.minimize(weights));
  return static_cast<double>(gap == 0 ? 0 : gap / objective.variance);
}

// On table T the L1 objective at lambda = 1 is (w1 - 3)^2 + (w2 - 1)^2 + |w1| + |w2|, least at (2.5, 0.5), and var(y)
// = 10.
TEST(Oracle, MeasuresTheGapOfAWrongModel) {
  const Penalty lasso{.kind = PenaltyKind::kL1, .lambda = 1};
  EXPECT_NEAR(objective_gap(table_t(), true, lasso, {10, Vector{{2.5, 0.5}}}), 0, 1e-20);
  EXPECT_NEAR(objective_gap(table_t(), true, lasso, {10, Vector{{2.5, 0.0}}}), 0.025, 1e-15);
  EXPECT_NEAR(objective_gap(table_t(), true, lasso, {10, Vector{{2.5, -1.0}}}), 0.425, 1e-15);
  EXPECT_NEAR(objective_gap(table_t(), true, {.lambda = 1}, {10, Vector{{2.5, 0.5}}}), 0.2, 1e-15);
}

}  // namespace reglab
