#pragma once

#include <span>
#include <vector>

#include "core/network/kernels.h"
#include "core/network/layer.h"
#include "core/network/options.h"

namespace reglab {

/// The optimiser: turns gradients into new parameters. With learning rate a and gradient g,
///
///     g' = g + 2 * l2 * w
///     SGD:   d = g',               s = a
///     Adam:  d = corrected mean,   s = a / (sqrt(corrected mean square) + epsilon)
///     w <- shrink(w * (1 - a * weight_decay) - s * d, s * l1)
///
/// where shrink(w, t) moves w towards 0 by t and stops there. Scaling t like the step keeps the
/// penalised objective's minimisers as fixed points under Adam.
class Updater {
 public:
  Updater(Optimizer optimizer, std::span<const Layer> layers);

  /// Whether a step is just w -= a * g, which the gradient's product can add to the weights itself.
  [[nodiscard]] bool is_plain(const Strengths& strengths) const;

  /// Whether the penalties alone make each step flip the weights' signs and enlarge them.
  [[nodiscard]] bool overshoots(const Strengths& strengths) const;

  /// Where a layer's gradient goes, in the shape of its values.
  [[nodiscard]] Grid& gradient(int layer) { return slots_[layer].gradient; }

  void step(const Strengths& strengths, std::span<Layer> layers);

  /// Forgets Adam's moments.
  void reset();

 private:
  struct Slot {
    Grid gradient;
    Grid mean;
    Grid mean_square;
  };

  template <Optimizer kOptimizer>
  void update(const Strengths& strengths, Extent extent, int first_row, Slot& slot, Grid& values) const;

  Optimizer optimizer_;
  std::vector<Slot> slots_;
  double mean_correction_ = 0.0;    ///< 1 - beta1^steps
  double square_correction_ = 0.0;  ///< 1 - beta2^steps
};

}  // namespace reglab
