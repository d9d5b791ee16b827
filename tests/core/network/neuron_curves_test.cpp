#include "core/network/neuron_curves.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/error.h"

namespace reglab {
namespace {

using Curve = NeuronCurves::Curve;

const std::vector<float> kInputs{-1, 2};

/// 1 + 3·relu(x) + 2·relu(1 − x), which is 1 + 0 + 4 at −1, and 1 + 6 + 0 at 2.
NeuronCurves by_hand() {
  Perceptron network({.layers = {1, 2, 1}});
  network.set_parameters({{{1, -1}, {0, 1}}, {{3, 2}, {1}}});
  return {network, kInputs};
}

TEST(NeuronCurves, TheFitIsTheBiasPlusEachNeuronThatIsOn) {
  const NeuronCurves curves = by_hand();
  EXPECT_EQ(curves.of(0), (Curve{0, 6}));
  EXPECT_EQ(curves.fit(curves.all_on()), (Curve{5, 7}));
  EXPECT_EQ(curves.fit(curves.all_but(1)), (Curve{1, 7}));
  // Without the first it misses by 6 at one point of two, and without the second by 4.
  EXPECT_EQ(curves.knock_out_error(std::vector<float>{5, 7}), (36.0 / 2 + 16.0 / 2) / 2);
}

TEST(NeuronCurves, AThinnedFitIsWhatTrainingsOwnPassGives) {
  const Perceptron network(
      {.layers = {1, 12, 1}, .activation = Activation::kTanh, .strengths = {.dropout = 0.4}, .seed = 3});
  const NeuronCurves curves(network, kInputs);
  for (std::uint32_t step = 0; step < 20; ++step) {
    std::vector<float> outputs(2);
    network.predict(kInputs, outputs, {.mode = Mode::kTraining, .step = step});
    const Curve thinned = curves.thinned(curves.all_on(), 0.4, Mask({.seed = 3, .step = step}));
    EXPECT_LT(largest_gap(thinned, {outputs[0], outputs[1]}), 1e-5);
  }
}

TEST(NeuronCurves, TheThinnedFitsAverageToTheWholeNetworksAtAnyRate) {
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    const NeuronCurves curves(Perceptron({.layers = {1, 12, 1}, .activation = Activation::kTanh, .seed = seed}),
                              kInputs);
    const NeuronCurves::Factors on = seed == 0 ? curves.all_but(7) : curves.all_on();
    EXPECT_LT(largest_gap(curves.thinned_average(on, 0.2 * seed), curves.fit(on)), 1e-12);
  }
  // At a rate of 1 the only mask keeps nothing, which leaves the bias.
  EXPECT_EQ(by_hand().thinned_average({1, 1}, 1), (Curve{1, 1}));
}

TEST(NeuronCurves, RefusesADeeperNetwork) {
  EXPECT_THROW(NeuronCurves(Perceptron({.layers = {1, 2, 2, 1}}), kInputs), Error);
}

TEST(Probabilities, AreTheSoftmaxOfTheOutputs) {
  Perceptron network({.layers = {1, 2}, .loss = Loss::kCrossEntropy});
  network.set_parameters({{{0, std::log(3.0F)}, {500, 500}}});
  const std::vector<float> probabilities = network.probabilities(std::vector<float>{1});
  EXPECT_NEAR(probabilities[0], 0.25, 1e-4);
  EXPECT_NEAR(probabilities[1], 0.75, 1e-4);
}

}  // namespace
}  // namespace reglab
