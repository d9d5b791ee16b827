// The engine's gradient, read from one step of SGD, against finite differences of a plain network in doubles.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support.h"

namespace reglab {
namespace {

std::vector<double> flattened(const Parameters& parameters) {
  std::vector<double> all;
  for (const LayerParameters& layer : parameters) {
    all.insert(all.end(), layer.weights.begin(), layer.weights.end());
    all.insert(all.end(), layer.biases.begin(), layer.biases.end());
  }
  return all;
}

/// One sample's loss at step 0, with the L2 penalty.
double objective(const NetworkOptions& options, const double* parameter, const Examples& data, std::uint32_t sample) {
  std::vector<double> values(data.row(sample).begin(), data.row(sample).end());
  double total = 0.0;
  for (std::uint32_t k = 0; k + 1 < options.layers.size(); ++k) {
    if (k > 0) {
      for (double& x : values) x = options.activation == Activation::kRelu ? std::max(x, 0.0) : std::tanh(x);
    }
    const double rate = k == 0 ? options.strengths.input_dropout : options.strengths.dropout;
    std::vector<double> sums(options.layers[k + 1]);
    for (const double input : dropout_step(values, {rate}, {options.seed, 0, k, sample}).outputs) {
      for (double& sum : sums) {
        total += options.strengths.l2 * *parameter * *parameter;
        sum += input * *parameter++;
      }
    }
    for (double& sum : sums) sum += *parameter++;
    values = sums;
  }
  const double target = data.targets[sample];
  if (options.loss == Loss::kMse) return total + std::pow(values[0] - target, 2);
  double odds = 0.0;
  for (const double output : values) odds += std::exp(output);
  return total + std::log(odds) - values[static_cast<int>(target)];
}

void expect_gradient(NetworkOptions options, int rows) {
  options.batch_size = rows;
  options.strengths.learning_rate = 1.0;
  Network network = random_network(options, rows);
  // Biases of 0 would put a unit with no live input on ReLU's corner.
  Parameters start = network.parameters();
  for (LayerParameters& layer : start) std::ranges::fill(layer.biases, 0.1F);
  network.set_parameters(start);
  network.train(1);
  const std::vector<double> before = flattened(start);
  const std::vector<double> after = flattened(network.parameters());
  constexpr double kNudge = 1e-7;
  for (std::size_t i = 0; i < before.size(); ++i) {
    double slope = 0.0;
    for (const double side : {-1.0, 1.0}) {
      std::vector<double> nudged = before;
      nudged[i] += side * kNudge;
      for (int row = 0; row < rows; ++row) slope += side * objective(options, nudged.data(), network.data(), row);
    }
    slope /= 2 * kNudge * rows;
    ASSERT_NEAR(before[i] - after[i], slope, 5e-6 * std::max(1.0, std::abs(slope))) << "parameter " << i;
  }
}

TEST(Gradient, MatchesFiniteDifferencesForEachActivationAndLoss) {
  for (const Activation activation : {Activation::kRelu, Activation::kTanh}) {
    for (const Strengths strengths : {Strengths{}, Strengths{.dropout = 0.3, .input_dropout = 0.2, .l2 = 0.1}}) {
      expect_gradient({{3, 7, 5, 1}, activation, Loss::kMse, {}, {}, strengths}, 5);
      expect_gradient({{5, 6, 3}, activation, Loss::kCrossEntropy, {}, {}, strengths}, 6);
    }
  }
}

TEST(Gradient, MatchesOnAWideLayer) {
  expect_gradient({.layers = {2, 45, 2}, .loss = Loss::kCrossEntropy, .strengths = {.dropout = 0.4}}, 3);
}

TEST(Gradient, MatchesOnABatchOfSeveralBlocks) {
  expect_gradient({.layers = {2, 3, 1}, .strengths = {.dropout = 0.2}}, 301);
}

TEST(Gradient, IsFiniteAtRateOne) {
  expect_gradient({.layers = {3, 5, 1}, .strengths = {.dropout = 1.0}}, 4);
  expect_gradient({.layers = {3, 5, 1}, .strengths = {.input_dropout = 1.0}}, 4);
}

}  // namespace
}  // namespace reglab
