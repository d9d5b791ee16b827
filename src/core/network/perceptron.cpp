#include "core/network/perceptron.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/random.h"
#include "core/base/wording.h"

namespace reglab {
namespace {

void check_values(const std::vector<float>& values, int expected, int layer, const char* name) {
  const int count = static_cast<int>(values.size());
  if (count != expected) {
    refuse("parameters[{}].{} has {} numbers, but the layer needs {}",
           {layer, name, std::to_string(count), std::to_string(expected)});
  }
  for (int i = 0; i < count; ++i) {
    if (!std::isfinite(values[i]))
      refuse("parameters[{}].{}[{}] must be finite as a 32-bit float", {layer, name, std::to_string(i)});
  }
}

}  // namespace

Perceptron::Perceptron(NetworkOptions options) : options_(std::move(options)) {
  check(options_);
  const std::vector<int>& widths = options_.layers;
  layers_ = std::vector<Layer>(widths.size() - 1);
  buffers_ = std::vector<LayerBuffer>(widths.size());
  for (std::size_t k = 0; k < layers_.size(); ++k) {
    layers_[k] = Layer{widths[k], widths[k + 1]};
    if (k > 0) buffers_[k].slopes = Grid{kBlockRows, widths[k]};
  }
  for (std::size_t k = 0; k < buffers_.size(); ++k) buffers_[k].values = Grid{kBlockRows, widths[k]};
  multiply_ = SparseProduct{{kBlockRows, simd::padded(std::ranges::max(widths)) + 1}};
  draw_parameters();
}

void Perceptron::draw_parameters() {
  const double gain = options_.activation == Activation::kRelu ? 2.0 : 1.0;
  for (std::size_t k = 0; k < layers_.size(); ++k) {
    Layer& layer = layers_[k];
    layer.values.clear();
    Random random{options_.seed, Stream::kWeights, k};
    const double deviation = std::sqrt(gain / layer.inputs);
    for (int i = 0; i < layer.inputs; ++i) {
      for (int j = 0; j < layer.outputs; ++j) layer.values.row(i)[j] = static_cast<float>(deviation * random.normal());
    }
  }
}

void Perceptron::set_strengths(const Strengths& strengths) {
  check(strengths);
  options_.strengths = strengths;
}

Parameters Perceptron::parameters() const {
  Parameters all(layers_.size());
  for (int k = 0; k < std::ssize(layers_); ++k) {
    const Layer& layer = layers_[k];
    all[k] = {std::vector<float>(layer.inputs * layer.outputs), std::vector<float>(layer.outputs)};
    for (int i = 0; i < layer.inputs; ++i) std::ranges::copy(weights(k, i), &all[k].weights[i * layer.outputs]);
    std::ranges::copy(biases(k), all[k].biases.data());
  }
  return all;
}

void Perceptron::set_parameters(const Parameters& parameters) {
  const int count = static_cast<int>(layers_.size());
  if (std::ssize(parameters) != count)
    refuse("parameters has {} layers, but the network has {}", {parameters.size(), count});
  for (int k = 0; k < count; ++k) {
    check_values(parameters[k].weights, layers_[k].inputs * layers_[k].outputs, k, "weights");
    check_values(parameters[k].biases, layers_[k].outputs, k, "biases");
  }
  for (int k = 0; k < count; ++k) {
    Layer& layer = layers_[k];
    for (int i = 0; i < layer.inputs; ++i) {
      std::copy_n(&parameters[k].weights[i * layer.outputs], layer.outputs, layer.values.row(i));
    }
    std::ranges::copy(parameters[k].biases, layer.values.row(layer.bias_row()));
  }
}

void Perceptron::set_gates(const Pass& pass) const {
  check_between("share", pass.share, 0, 1);
  for (std::uint32_t k = 0; k < layers_.size(); ++k) {
    const MaskId id{.seed = options_.seed, .step = pass.step, .layer = k};
    Dropout dropout{.rate = k == 0 ? strengths().input_dropout : strengths().dropout,
                    .scaling = pass.scaling,
                    .training = pass.mode != Mode::kInference};
    double cut = dropout.training ? dropout.rate : 0.0;
    if (pass.mode == Mode::kKnockOut) {
      const int width = layers_[k].inputs;
      const int count = k == 0 ? 0 : static_cast<int>(std::round(pass.share * width));
      dropout.rate = static_cast<double>(count) / width;
      cut = Mask{id}.rate_dropping(count, width);
    }
    buffers_[k].gate = {.rate = cut, .factor = static_cast<float>(kept_factor(dropout)), .first = id, .shared = true};
  }
}

void Perceptron::load_row(int row, std::span<const float> input) const {
  float* const target = buffers_.front().values.row(row);
  // In wasm a bulk copy is a call out of the module, which costs more than a few inputs do.
  if (input.size() > simd::kLanes) {
    std::ranges::copy(input, target);
  } else {
    simd::Floats few = 0.0F;
    for (std::size_t i = 0; i < simd::kLanes; ++i) few[i] = i < input.size() ? input[i] : 0.0F;
    simd::store(target, few);
  }
}

void Perceptron::receive(int depth, int rows) const {
  if (depth == 0) return;
  const Layer& layer = layers_[depth - 1];
  multiply_({.left = buffers_[depth - 1].values,
             .extent = {rows, layer.inputs},
             .right = layer.values,
             .columns = layer.outputs,
             .addend = {layer.values.row(layer.bias_row())}},
            buffers_[depth].values);
}

void Perceptron::send(int depth, int rows) const {
  LayerBuffer& units = buffers_[depth];
  const Extent extent{rows, options_.layers[depth]};
  if (depth == 0) {
    thin(units.values, extent, units.gate);
  } else if (depth < std::ssize(layers_)) {
    activate(options_.activation, units.values, extent, units.gate, units.slopes);
  }
}

void Perceptron::forward(int rows) const {
  for (int depth = 0; depth < std::ssize(buffers_); ++depth) {
    receive(depth, rows);
    send(depth, rows);
  }
}

int Perceptron::run_block(std::span<const float> inputs, int first) const {
  const std::size_t columns = layers_.front().inputs;
  const int rows = std::min(kBlockRows, static_cast<int>(inputs.size() / columns) - first);
  for (int row = 0; row < rows; ++row) load_row(row, inputs.subspan((first + row) * columns, columns));
  forward(rows);
  return rows;
}

void Perceptron::predict(std::span<const float> inputs, std::span<float> outputs, const Pass& pass) const {
  const std::size_t columns = layers_.front().inputs;
  const std::size_t width = layers_.back().outputs;
  const std::size_t count = outputs.size() / width;
  if (inputs.size() != count * columns || outputs.size() != count * width)
    refuse("{} inputs and {} outputs do not make rows of {} and {}", {inputs.size(), outputs.size(), columns, width});
  set_gates(pass);
  for (int first = 0; std::cmp_less(first, count); first += kBlockRows) {
    const int rows = run_block(inputs, first);
    for (int row = 0; row < rows; ++row) {
      std::copy_n(buffers_.back().values.row(row), width, &outputs[(first + row) * width]);
    }
  }
}

Score Perceptron::evaluate(const Examples& examples, const Pass& pass) const {
  check_targets(examples, options_);
  set_gates(pass);
  const std::size_t width = layers_.back().outputs;
  double loss = 0.0;
  double wrong = 0.0;
  for (int first = 0; first < examples.rows(); first += kBlockRows) {
    const int rows = run_block(examples.inputs, first);
    for (int row = 0; row < rows; ++row) {
      float* const outputs = buffers_.back().values.row(row);
      const float target = examples.targets[first + row];
      if (static_cast<float>(chosen_class({outputs, width})) != target) ++wrong;
      loss += differentiate_loss(options_.loss, target, outputs, static_cast<int>(width));
    }
  }
  return {.loss = loss / examples.rows(), .error = (options_.loss == Loss::kMse ? loss : wrong) / examples.rows()};
}

std::vector<float> Perceptron::probabilities(std::span<const float> input) const {
  std::vector<float> outputs(layers_.back().outputs);
  predict(input, outputs);
  const float largest = std::ranges::max(outputs);
  float total = 0.0F;
  for (float& output : outputs) {
    output = std::exp(output - largest);
    total += output;
  }
  for (float& output : outputs) output /= total;
  return outputs;
}

std::vector<LayerTrace> Perceptron::trace(std::span<const float> input, const Pass& pass) const {
  if (std::ssize(input) != layers_.front().inputs) {
    refuse("The input has {} numbers, but layers[0] is {}",
           {std::to_string(input.size()), std::to_string(layers_.front().inputs)});
  }
  set_gates(pass);
  load_row(0, input);
  std::vector<LayerTrace> traces(buffers_.size());
  for (int depth = 0; depth < std::ssize(buffers_); ++depth) {
    const int width = options_.layers[depth];
    const Gate& gate = buffers_[depth].gate;
    const float* const values = buffers_[depth].values.row(0);
    LayerTrace& trace = traces[depth];
    receive(depth, 1);
    trace.sums = std::vector<float>(values, values + width);
    send(depth, 1);
    trace.activations = std::vector<float>(values, values + width);
    trace.kept = Mask{gate.first}.kept(width, gate.rate);
  }
  return traces;
}

int chosen_class(std::span<const float> outputs) {
  return static_cast<int>(std::ranges::max_element(outputs) - outputs.begin());
}

}  // namespace reglab
