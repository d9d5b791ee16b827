#include "core/network/options.h"

#include "core/base/text.h"
#include "core/base/wording.h"

namespace reglab {

void check_between(std::string_view name, double value, double low, double high) {
  if (value >= low && value <= high) return;
  refuse("{} must be from {} to {}, not {}", {name, low, high, with_digits(value, 15)});
}

void check(const Strengths& strengths) {
  check_between("learningRate", strengths.learning_rate, 0, kMaxStrength);
  check_between("dropout", strengths.dropout, 0, 1);
  check_between("inputDropout", strengths.input_dropout, 0, 1);
  check_between("l1", strengths.l1, 0, kMaxStrength);
  check_between("l2", strengths.l2, 0, kMaxStrength);
  check_between("weightDecay", strengths.weight_decay, 0, kMaxStrength);
  check_between("shift", strengths.shift, 0, kMaxStrength);
  check_between("rotation", strengths.rotation, 0, 180);
}

void check(const NetworkOptions& options) {
  const std::vector<int>& widths = options.layers;
  const int count = static_cast<int>(widths.size());
  if (count < 2 || count > kMaxLayers)
    refuse("layers must list from 2 to {} widths, input first, not {}", {kMaxLayers, count});
  int weights = 0;
  for (int k = 0; k < count; ++k) {
    check_between(fill("layers[{}]", {k}), widths[k], 1, kMaxWidth);
    if (k > 0) weights += widths[k - 1] * widths[k];
  }
  if (weights > kMaxWeights)
    refuse("layers makes {} weights, and the limit is {}", {std::to_string(weights), std::to_string(kMaxWeights)});
  if (options.loss == Loss::kMse && widths.back() != 1)
    refuse("layers must end in 1 for the loss mse, not {}; for classes use crossEntropy",
           {std::to_string(widths.back())});
  if (options.loss == Loss::kCrossEntropy && widths.back() < 2)
    refuse("layers must end in the number of classes, 2 or more, for the loss crossEntropy");
  if (options.batch_size < 1) refuse("batchSize must be 1 or more, not {}", {std::to_string(options.batch_size)});
  check(options.strengths);
}

}  // namespace reglab
