#include "core/network/network.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/network/augmentation.h"

namespace reglab {
namespace {

/// A loss this many times the usual one has diverged. Runs that recover stay far below it.
constexpr double kDivergedRatio = 1e10;
/// Past this, gradients are about to overflow a float.
constexpr double kLargestLoss = 1e36;

bool is_zero(const Layer& layer) {
  for (int i = 0; i < layer.inputs; ++i) {
    const float* const weights = layer.values.row(i);
    if (std::any_of(weights, weights + layer.outputs, [](float weight) { return weight != 0.0F; })) return false;
  }
  return true;
}

}  // namespace

Network::Network(NetworkOptions options, std::shared_ptr<const Examples> data)
    : Perceptron(std::move(options)), data_(std::move(data)), updater_(this->options().optimizer, layers_) {
  check_targets(*data_, this->options());
  double largest = std::max(1.0F, check_inputs(data_->inputs, data_->columns));
  for (const double target : data_->targets) largest = std::max(largest, std::abs(target));
  usual_loss_ = largest * largest;
  batch_size_ = std::min(this->options().batch_size, data_->rows());
  order_ = std::vector<int>(data_->rows());

  Extent transposed;
  int widest = 0;
  for (const Layer& layer : layers_) {
    widest = std::max({widest, layer.rows(), layer.outputs});
    if (&layer == &layers_.front()) continue;
    transposed = {std::max(transposed.rows, layer.outputs), std::max(transposed.columns, layer.inputs)};
  }
  samples_by_unit_ = Grid{widest, std::min(batch_size_, kBlockRows)};
  weights_by_output_ = Grid{transposed.rows, transposed.columns};
  zeros_ = Grid{1, widest};
}

void Network::set_strengths(const Strengths& strengths) {
  const bool eased = strengths.l1 < this->strengths().l1;
  Perceptron::set_strengths(strengths);
  if (eased && layers_.size() > 1 && std::ranges::any_of(layers_, is_zero)) {
    draw_parameters();
    updater_.reset();
  }
}

void Network::set_parameters(const Parameters& parameters) {
  Perceptron::set_parameters(parameters);
  if (diverged_) updater_.reset();
  new_parameters_ = true;
  diverged_ = false;
}

Network::Snapshot Network::snapshot() const {
  return {.layers = layers_,
          .updater = options().optimizer == Optimizer::kAdam ? std::optional(updater_) : std::nullopt,
          .strengths = strengths(),
          .order = order_,
          .steps = steps_,
          .usual_loss = usual_loss_,
          .new_parameters = new_parameters_,
          .diverged = diverged_};
}

void Network::restore(const Snapshot& snapshot) {
  layers_ = snapshot.layers;
  if (snapshot.updater) updater_ = *snapshot.updater;
  Perceptron::set_strengths(snapshot.strengths);
  order_ = snapshot.order;
  steps_ = snapshot.steps;
  usual_loss_ = snapshot.usual_loss;
  new_parameters_ = snapshot.new_parameters;
  diverged_ = snapshot.diverged;
}

std::string Network::divergence() const {
  const bool l2 = strengths().l2 > 0.0;
  const bool decay = strengths().weight_decay > 0.0;
  const char* const advice = l2 && decay ? "Lower the learning rate or the L2 penalty or the weight decay."
                             : l2        ? "Lower the learning rate or the L2 penalty."
                             : decay     ? "Lower the learning rate or the weight decay."
                                         : "Lower the learning rate.";
  return fill("Training diverged at step {}. {}", {std::to_string(steps_ + 1), advice});
}

double Network::train(int steps) {
  check_between("steps", steps, 0, kMaxSteps);
  double total = 0.0;
  int taken = 0;
  while (taken < steps && !diverged_) {
    const double loss = step();
    if (diverged_) break;
    total += loss;
    ++taken;
  }
  return total / std::max(taken, 1);
}

std::span<const int> Network::next_rows(std::vector<int>& order) const {
  const int place = static_cast<int>(steps_ % steps_per_epoch());
  if (place == 0) {
    std::iota(order.begin(), order.end(), 0);
    if (steps_per_epoch() > 1) Random(options().seed, Stream::kBatches, steps_ / steps_per_epoch()).shuffle(order);
  }
  const int first = place * batch_size_;
  return std::span{order}.subspan(first, std::min(batch_size_, data_->rows() - first));
}

void Network::augment(int row, int sample, const Strengths& strengths, std::span<float> seen) const {
  alter(data_->row(row), alteration_of(strengths, options().seed, static_cast<std::uint32_t>(steps_), sample), seen);
}

Examples Network::next_batch(const Strengths& strengths) const {
  std::vector<int> order = order_;
  const std::span<const int> rows = next_rows(order);
  const int columns = data_->columns;
  Examples batch{columns, std::vector<float>(rows.size() * columns)};
  for (int sample = 0; sample < std::ssize(rows); ++sample) {
    augment(rows[sample], sample, strengths, std::span(batch.inputs).subspan(sample * columns, columns));
    batch.targets.push_back(data_->targets[rows[sample]]);
  }
  return batch;
}

// Never inlined: a browser swaps in a function's optimised code only between calls.
[[gnu::noinline]] double Network::step() {
  const std::span<const int> batch = next_rows(order_);
  const int size = static_cast<int>(batch.size());
  const bool in_place = size <= kBlockRows && updater_.is_plain(strengths());
  const auto scale = static_cast<float>((in_place ? -strengths().learning_rate : 1.0) / size);
  set_gates({.mode = Mode::kTraining, .step = static_cast<std::uint32_t>(steps_)});

  double loss = 0.0;
  for (int first = 0; first < size; first += kBlockRows) {
    const int rows = std::min(kBlockRows, size - first);
    loss += measure(batch.subspan(first, rows), first) / size;
    if (new_parameters_) usual_loss_ = std::max(usual_loss_, loss);
    const bool bounded = loss < std::min(kDivergedRatio * usual_loss_, kLargestLoss);  // False for NaN too.
    diverged_ = !bounded || updater_.overshoots(strengths());
    if (diverged_) return loss;
    const Destination gathered = first == 0 ? Destination::kGradient : Destination::kGradientSum;
    backward(rows, scale, in_place ? Destination::kWeights : gathered);
  }
  if (!in_place) updater_.step(strengths(), layers_);
  new_parameters_ = false;
  ++steps_;
  return loss;
}

double Network::measure(std::span<const int> block, int first_sample) {
  const int rows = static_cast<int>(block.size());
  const bool augmented = strengths().shift > 0 || strengths().rotation > 0;
  for (int row = 0; row < rows; ++row) {
    const std::span<const float> input = data_->row(block[row]);
    if (augmented) {
      augment(block[row], first_sample + row, strengths(), {buffers_.front().values.row(row), input.size()});
    } else {
      load_row(row, input);
    }
  }
  for (LayerBuffer& buffer : buffers_) {
    buffer.gate.first.sample = first_sample;
    buffer.gate.shared = false;
  }
  forward(rows);
  double loss = 0.0;
  for (int row = 0; row < rows; ++row) {
    loss += differentiate_loss(options().loss, data_->targets[block[row]], buffers_.back().values.row(row),
                               layers_.back().outputs);
  }
  return loss;
}

// Going back, each buffer's values give way to the loss's derivatives with respect to its sums.
void Network::backward(int rows, float scale, Destination destination) {
  for (int k = static_cast<int>(layers_.size()) - 1; k >= 0; --k) {
    Layer& layer = layers_[k];
    LayerBuffer& buffer = buffers_[k];
    const Grid& deltas = buffers_[k + 1].values;

    // Whole vectors of samples are transposed, and those past the block must count for nothing.
    for (int row = rows; row < simd::padded(rows); ++row) std::fill_n(buffer.values.row(row), layer.bias_row(), 0.0F);
    transpose(buffer.values, {rows, layer.inputs}, samples_by_unit_);
    float* const bias_input = samples_by_unit_.row(layer.bias_row());
    for (int row = 0; row < simd::padded(rows); ++row) bias_input[row] = row < rows ? 1.0F : 0.0F;

    if (k > 0) {
      transpose(layer.values, {layer.inputs, layer.outputs}, weights_by_output_);
      multiply_({.left = deltas,
                 .extent = {rows, layer.outputs},
                 .right = weights_by_output_,
                 .columns = layer.inputs,
                 .addend = {zeros_.row(0)}},
                buffer.values);
      apply_slopes(buffer.values, {rows, layer.inputs}, buffer.slopes);
    }

    Grid& target = destination == Destination::kWeights ? layer.values : updater_.gradient(k);
    multiply_({.left = samples_by_unit_,
               .extent = {layer.rows(), rows},
               .right = deltas,
               .columns = layer.outputs,
               .scale = scale,
               .addend = destination == Destination::kGradient ? Addend{zeros_.row(0)}
                                                               : Addend{target.row(0), target.stride()}},
              target);
  }
}

}  // namespace reglab
