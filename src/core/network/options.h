#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace reglab {

/// Limits. Anything past one is refused before memory is taken for it.
inline constexpr int kMaxLayers = 16;          ///< Counting the input and the output.
inline constexpr int kMaxWidth = 4096;         ///< Units in a layer.
inline constexpr int kMaxWeights = 4'000'000;  ///< In the whole network.
inline constexpr int kMaxSteps = 10'000'000;   ///< In one call of `train`.
inline constexpr int kMaxValues = 50'000'000;  ///< Rows times columns, of inputs or of outputs.
inline constexpr double kMaxMagnitude = 1e9;   ///< Of an input or a target: Adam squares their products.
inline constexpr double kMaxStrength = 1e6;    ///< Of the learning rate and each penalty.

/// Of the hidden layers. The output layer is linear.
enum class Activation : std::uint8_t { kRelu, kTanh };

enum class Loss : std::uint8_t {
  kMse,           ///< (output - target)^2, for a network with one output.
  kCrossEntropy,  ///< -log softmax(outputs)[target], with one output for each class.
};

enum class Optimizer : std::uint8_t {
  kSgd,
  kAdam,  ///< Betas 0.9 and 0.999, epsilon 1e-8 (Kingma and Ba, 2015).
};

/// What may change between steps. No penalty touches the biases.
struct Strengths {
  double learning_rate = 0.01;
  double dropout = 0.0;        ///< The probability that a hidden unit is dropped.
  double input_dropout = 0.0;  ///< The probability that an input is dropped.
  double l1 = 0.0;             ///< Adds l1 * sum |w|, by a proximal step: zeros are exact and can revive.
  double l2 = 0.0;             ///< Adds l2 * sum w^2.
  double weight_decay = 0.0;   ///< Multiplies weights by 1 - learning_rate * weight_decay, as AdamW does.
  double shift = 0.0;          ///< The most pixels by which a training digit is moved, each way. See augmentation.h.
  double rotation = 0.0;       ///< The most degrees by which it is turned.

  bool operator==(const Strengths&) const = default;
};

struct NetworkOptions {
  std::vector<int> layers;  ///< Widths, input first. Two of them make a linear model.
  Activation activation = Activation::kRelu;
  Loss loss = Loss::kMse;
  Optimizer optimizer = Optimizer::kSgd;
  int batch_size = 32;  ///< The number of rows, or more, trains on all of them at each step.
  Strengths strengths{};
  std::uint32_t seed = 0;  ///< Starting weights, batch order and masks, none of which depend on `strengths`.
};

/// Each throws an Error that names the first impossible value, as the JavaScript API spells it.
void check(const Strengths& strengths);
void check(const NetworkOptions& options);
/// Throws an Error that names the value unless it is from `low` to `high`.
void check_between(std::string_view name, double value, double low, double high);

}  // namespace reglab
