#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/network/examples.h"
#include "core/network/perceptron.h"
#include "core/network/updater.h"

namespace reglab {

/// A Perceptron with its training data and its optimiser's state.
///
///     const auto data = std::make_shared<const Examples>(toy_data({.shape = Shape::kMoons}));
///     Network plain{{.layers = {2, 64, 64, 2}, .loss = Loss::kCrossEntropy, .seed = 7}, data};
///     Network twin = plain;
///     twin.set_strengths({.learning_rate = 0.01, .dropout = 0.5});
///     twin.train(100);
///     const double test_error = twin.evaluate(test_data).error;
///
/// The state depends on the steps taken and the strengths at each, and not on how calls divide them or on any pass run
/// between them. Networks with one seed have the same starting weights and batches, whatever their strengths. A copy
/// shares only the data, and carries on exactly as the original would.
///
/// Epoch e (from 0) takes the rows in the order of Random(seed, Stream::kBatches, e).shuffle, and its last batch may be
/// short. A full batch is not shuffled. Each sample has its own Mask. Links depend on all of this.
class Network : public Perceptron {
 public:
  Network(NetworkOptions options, std::shared_ptr<const Examples> data);

  /// Takes `steps` steps, or fewer if training diverges, and allocates nothing. Returns the mean of their batches'
  /// losses, each measured before its update, with dropout on and no penalty; or 0 if it took none.
  double train(int steps);

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] int steps_per_epoch() const { return ((data_->rows() - 1) / batch_size_) + 1; }
  [[nodiscard]] const Examples& data() const { return *data_; }

  /// The batch of the next step, as these strengths would shift and rotate it.
  [[nodiscard]] Examples next_batch(const Strengths& strengths) const;

  /// Once this is true `train` does nothing. The step that showed it was not taken.
  [[nodiscard]] bool diverged() const { return diverged_; }
  /// A sentence for the reader, that says when training diverged and what to lower.
  [[nodiscard]] std::string divergence() const;

  /// As Perceptron's, with one addition. Once L1 has zeroed a whole layer, the output is constant and the other layers
  /// follow, to a saddle point that no gradient leaves. So lowering `l1` then puts a network with hidden layers back to
  /// its starting weights, with new moments. The step count goes on.
  void set_strengths(const Strengths& strengths) override;

  /// As Perceptron's. A diverged network also forgets Adam's moments, and can train again.
  void set_parameters(const Parameters& parameters) override;

  /// All that later steps depend on, without the scratch memory that is most of a whole copy.
  struct Snapshot {
    std::vector<Layer> layers;
    std::optional<Updater> updater;  ///< Only Adam remembers anything between steps.
    Strengths strengths;
    std::vector<int> order;
    std::int64_t steps;
    double usual_loss;
    bool new_parameters;
    bool diverged;
  };
  [[nodiscard]] Snapshot snapshot() const;
  /// Goes back, or forward, to a snapshot of this network, and carries on exactly as it did from there.
  void restore(const Snapshot& snapshot);

 private:
  /// Returns the batch's loss.
  double step();
  /// The rows of the next step, within `order`: the last step's order, which a new epoch shuffles afresh.
  std::span<const int> next_rows(std::vector<int>& order) const;
  /// Writes a row as it is seen at this place in the next step's batch.
  void augment(int row, int sample, const Strengths& strengths, std::span<float> seen) const;
  /// Runs a block forwards and leaves the loss's derivatives in the last buffer. Returns the summed loss.
  double measure(std::span<const int> block, int first_sample);

  enum class Destination : std::uint8_t { kGradient, kGradientSum, kWeights };
  /// Sends `scale` times the block's summed gradient to its destination.
  void backward(int rows, float scale, Destination destination);

  std::shared_ptr<const Examples> data_;
  Updater updater_;
  int batch_size_;
  std::vector<int> order_;
  std::int64_t steps_ = 0;
  double usual_loss_;  ///< The scale against which a loss counts as divergence.
  bool new_parameters_ = true;
  bool diverged_ = false;

  Grid samples_by_unit_;  ///< A buffer's values, transposed.
  Grid weights_by_output_;
  Grid zeros_;
};

}  // namespace reglab
