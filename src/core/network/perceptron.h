#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/network/dropout.h"
#include "core/network/examples.h"
#include "core/network/kernels.h"
#include "core/network/layer.h"
#include "core/network/options.h"
#include "core/network/units.h"

namespace reglab {

enum class Mode : std::uint8_t {
  kInference,  ///< Every unit takes part.
  kTraining,   ///< Inputs and hidden units are dropped at the network's rates.
  kKnockOut,   ///< Exactly round(share * width) units of each hidden layer are dropped, and no input.
};

/// How to run inputs through a network. All the rows of a pass meet the same thinned network: the one that training
/// gives the first sample of `step`. Monte Carlo dropout is kTraining at one step after another.
struct Pass {
  Mode mode = Mode::kInference;
  std::uint32_t step = 0;
  /// Training uses kInverted. With kKnockOut, kInverted scales the survivors up and kClassic leaves them as they are.
  Scaling scaling = Scaling::kInverted;
  double share = 0.0;  ///< For kKnockOut. A larger share knocks out the same units and more.
};

/// One layer of units in a traced pass.
struct LayerTrace {
  std::vector<float> sums;         ///< What each unit receives: its bias plus its weighted inputs.
  std::vector<float> activations;  ///< What it sends on, after dropout and scaling.
  std::vector<bool> kept;          ///< Output units are always kept.
};

struct Score {
  double loss = 0.0;   ///< The mean over the rows, with no penalty.
  double error = 0.0;  ///< The share of rows given the wrong class. For kMse it is the loss again.
};

struct LayerParameters {
  std::vector<float> weights;  ///< From input i to output j at i * outputs + j.
  std::vector<float> biases;

  bool operator==(const LayerParameters&) const = default;
};
using Parameters = std::vector<LayerParameters>;

/// A multilayer perceptron that runs forwards; Network adds training. Copies are independent. The const members share
/// scratch memory, so use each object from one thread.
///
/// Biases start at 0. The weights of layer k (from 0) are drawn in order from Random(seed, Stream::kWeights, k), as
/// normals of variance 2 / inputs with ReLU (He et al., 2015) and 1 / inputs with tanh. Links depend on this.
class Perceptron {
 public:
  explicit Perceptron(NetworkOptions options);
  Perceptron(const Perceptron&) = default;
  Perceptron(Perceptron&&) = default;
  Perceptron& operator=(const Perceptron&) = default;
  Perceptron& operator=(Perceptron&&) = default;
  virtual ~Perceptron() = default;

  [[nodiscard]] const NetworkOptions& options() const { return options_; }
  [[nodiscard]] const Strengths& strengths() const { return options_.strengths; }
  /// Takes effect at the next pass or step. A bad value throws, and changes nothing.
  virtual void set_strengths(const Strengths& strengths);

  /// The weights from unit `from` of options().layers[layer] to each unit of the next layer.
  [[nodiscard]] std::span<const float> weights(int layer, int from) const { return row(layer, from); }
  /// The biases that go with those weights.
  [[nodiscard]] std::span<const float> biases(int layer) const { return row(layer, layers_[layer].bias_row()); }
  [[nodiscard]] Parameters parameters() const;
  /// A wrong shape or a value that is not finite throws, and changes nothing.
  virtual void set_parameters(const Parameters& parameters);

  /// Fills `outputs` with a row of raw outputs for each row of `inputs`. For speed, it checks sizes but not values.
  void predict(std::span<const float> inputs, std::span<float> outputs, const Pass& pass = {}) const;
  [[nodiscard]] Score evaluate(const Examples& examples, const Pass& pass = {}) const;
  /// The softmax of one input's outputs.
  [[nodiscard]] std::vector<float> probabilities(std::span<const float> input) const;
  /// Every layer's part in the pass of one input, the input layer first.
  [[nodiscard]] std::vector<LayerTrace> trace(std::span<const float> input, const Pass& pass = {}) const;

 protected:
  /// Samples go through in blocks of at most this many, which keeps a strip of them in the fastest cache.
  static constexpr int kBlockRows = 128;

  /// One layer of units during the pass of a block.
  struct LayerBuffer {
    Gate gate;
    Grid values;  ///< A row for each sample.
    Grid slopes;  ///< Hidden layers only.
  };

  /// Sets the starting weights and biases.
  void draw_parameters();
  void set_gates(const Pass& pass) const;
  void load_row(int row, std::span<const float> input) const;
  /// Runs the first `rows` rows of the first buffer through to the last.
  void forward(int rows) const;

  std::vector<Layer> layers_;
  mutable std::vector<LayerBuffer> buffers_;  ///< One more than layers_.
  mutable SparseProduct multiply_;

 private:
  [[nodiscard]] std::span<const float> row(int layer, int index) const {
    return {layers_[layer].values.row(index), static_cast<std::size_t>(layers_[layer].outputs)};
  }
  void receive(int depth, int rows) const;
  void send(int depth, int rows) const;
  /// Runs the block that starts at row `first` of `inputs`, and returns its number of rows.
  int run_block(std::span<const float> inputs, int first) const;

  NetworkOptions options_;
};

/// The class that a row of raw outputs picks: the first of the largest.
[[nodiscard]] int chosen_class(std::span<const float> outputs);

}  // namespace reglab
