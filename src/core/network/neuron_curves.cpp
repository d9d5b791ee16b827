#include "core/network/neuron_curves.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/wording.h"

namespace reglab {

NeuronCurves::NeuronCurves(const Perceptron& network, std::span<const float> inputs) {
  const std::vector<int>& widths = network.options().layers;
  if (widths.size() != 3 || widths[0] != 1 || widths[1] > kMostNeurons || widths[2] != 1)
    refuse("The network must have one input, one output and one hidden layer of at most {}", {kMostNeurons});
  bias_ = network.biases(1)[0];
  curves_.resize(widths[1]);
  for (const float& input : inputs) {
    const std::vector<LayerTrace> layers = network.trace({&input, 1});
    for (int neuron = 0; neuron < widths[1]; ++neuron) {
      curves_[neuron].push_back(double{layers[1].activations[neuron]} * network.weights(1, neuron)[0]);
    }
  }
}

NeuronCurves::Factors NeuronCurves::all_but(int neuron) const {
  Factors factors = all_on();
  factors[neuron] = 0;
  return factors;
}

NeuronCurves::Curve NeuronCurves::fit(const Factors& factors) const {
  Curve sum(curves_[0].size(), bias_);
  for (std::size_t neuron = 0; neuron < curves_.size(); ++neuron) {
    for (std::size_t point = 0; point < sum.size(); ++point) sum[point] += factors[neuron] * curves_[neuron][point];
  }
  return sum;
}

double NeuronCurves::error(const Factors& factors, std::span<const float> targets) const {
  const Curve fitted = fit(factors);
  double total = 0;
  for (std::size_t point = 0; point < fitted.size(); ++point) {
    const double miss = fitted[point] - targets[point];
    total += miss * miss;
  }
  return total / fitted.size();
}

double NeuronCurves::knock_out_error(std::span<const float> targets) const {
  double total = 0;
  for (int neuron = 0; neuron < std::ssize(curves_); ++neuron) total += error(all_but(neuron), targets);
  return total / curves_.size();
}

NeuronCurves::Curve NeuronCurves::thinned(Factors factors, double rate, const Mask& mask) const {
  for (int neuron = 0; neuron < std::ssize(factors); ++neuron) {
    factors[neuron] *= mask.keeps(neuron, rate) ? kept_factor({.rate = rate}) : 0;
  }
  return fit(factors);
}

NeuronCurves::Curve NeuronCurves::thinned_average(const Factors& factors, double rate) const {
  // Bit k of a mask says whether neuron k is kept. So each neuron doubles the list of masks: those so far, which drop
  // it, and then the same again with it kept.
  std::vector<double> probabilities{1};
  for (std::size_t neuron = 0; neuron < curves_.size(); ++neuron) {
    for (std::size_t mask = 0; mask < 1U << neuron; ++mask) {
      probabilities.push_back(probabilities[mask] * (1 - rate));
      probabilities[mask] *= rate;
    }
  }
  Curve average(curves_[0].size());
  std::vector<double> outputs(probabilities.size(), bias_);
  for (std::size_t point = 0; point < average.size(); ++point) {
    for (std::size_t neuron = 0; neuron < curves_.size(); ++neuron) {
      const double added = kept_factor({.rate = rate}) * factors[neuron] * curves_[neuron][point];
      const std::size_t bit = 1U << neuron;
      for (std::size_t mask = 0; mask < bit; ++mask) outputs[bit + mask] = outputs[mask] + added;
    }
    average[point] = std::inner_product(outputs.begin(), outputs.end(), probabilities.begin(), 0.0);
  }
  return average;
}

double largest_gap(const NeuronCurves::Curve& one, const NeuronCurves::Curve& other) {
  double gap = 0;
  for (std::size_t point = 0; point < one.size(); ++point) gap = std::max(gap, std::abs(one[point] - other[point]));
  return gap;
}

}  // namespace reglab
