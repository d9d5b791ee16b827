#include "core/study/two_weights.h"

#include <cmath>

namespace reglab {
namespace {

// Three patterns with mean 0 and variance 1, each at right angles to the others.
constexpr int kRows = 4;
constexpr std::array<double, kRows> kFirst{1, 1, -1, -1};
constexpr std::array<double, kRows> kSecond{1, -1, 1, -1};
constexpr std::array<double, kRows> kResidual{1, -1, -1, 1};

}  // namespace

RowMatrix TwoWeights::x() const {
  RowMatrix rows(kRows, 2);
  for (int row = 0; row < kRows; ++row) {
    rows(row, 0) = kFirst[row];
    rows(row, 1) = correlation * kFirst[row] + std::sqrt(1 - correlation * correlation) * kSecond[row];
  }
  return rows;
}

Vector TwoWeights::y() const {
  const RowMatrix rows = x();
  Vector targets(kRows);
  for (int row = 0; row < kRows; ++row) {
    targets[row] = optimum[0] * rows(row, 0) + optimum[1] * rows(row, 1) + std::sqrt(kLeastError) * kResidual[row];
  }
  return targets;
}

double TwoWeights::excess(Pair weights) const {
  const double first = weights[0] - optimum[0];
  const double second = weights[1] - optimum[1];
  return first * first + 2 * correlation * first * second + second * second;
}

TwoWeights::Pair TwoWeights::zero_corner(double lambda, Pair signs) const {
  // At w = 0 the optimality conditions read |C optimum| <= lambda / 2 in each row, for the correlation matrix C.
  const double scale = lambda / (2 * (1 - correlation * correlation));
  return {scale * (signs[0] - correlation * signs[1]), scale * (signs[1] - correlation * signs[0])};
}

}  // namespace reglab
