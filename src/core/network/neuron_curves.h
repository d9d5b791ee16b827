#pragma once

#include <span>
#include <vector>

#include "core/network/perceptron.h"

namespace reglab {

/// A network with one input, one hidden layer and one output, taken apart: its fit is a bias plus one curve for each
/// hidden neuron. Every curve here is a list of heights, one at each of the inputs that it was made with.
class NeuronCurves {
 public:
  using Curve = std::vector<double>;
  /// What each neuron's output is multiplied by: 1 in the whole network, and 0 if the neuron is off.
  using Factors = std::vector<double>;

  /// `thinned_average` visits every mask, so it takes no more neurons than this.
  static constexpr int kMostNeurons = 16;

  /// Throws an Error for a network of another shape.
  NeuronCurves(const Perceptron& network, std::span<const float> inputs);

  /// What a neuron adds to the output.
  [[nodiscard]] const Curve& of(int neuron) const { return curves_[neuron]; }
  [[nodiscard]] Factors all_on() const { return Factors(curves_.size(), 1.0); }
  [[nodiscard]] Factors all_but(int neuron) const;

  [[nodiscard]] Curve fit(const Factors& factors) const;
  /// The fit's mean squared error.
  [[nodiscard]] double error(const Factors& factors, std::span<const float> targets) const;
  /// The mean of the errors with each neuron off in turn, and the others as they are.
  [[nodiscard]] double knock_out_error(std::span<const float> targets) const;

  /// The fit that inverted dropout gives with this mask.
  [[nodiscard]] Curve thinned(Factors factors, double rate, const Mask& mask) const;
  /// The average of the thinned fits of all masks, each weighted by its probability.
  [[nodiscard]] Curve thinned_average(const Factors& factors, double rate) const;

 private:
  double bias_;
  std::vector<Curve> curves_;
};

/// The furthest that two curves are apart.
[[nodiscard]] double largest_gap(const NeuronCurves::Curve& one, const NeuronCurves::Curve& other);

}  // namespace reglab
