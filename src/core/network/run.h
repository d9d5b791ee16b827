#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/network/network.h"

namespace reglab {

/// All that two runs must share for a comparison to be fair: the data, the starting weights and the batches.
struct Trial {
  NetworkOptions options;
  std::shared_ptr<const Examples> training;
  std::shared_ptr<const Examples> test;
  /// Only early stopping reads it.
  std::shared_ptr<const Examples> validation;
  /// If not empty, in place of the seeded starting weights.
  Parameters start;
  /// Steps between records, and between the networks that early stopping chooses from.
  int interval = 10;
  /// The most steps in one call of Run::work.
  int slice = 10;
};

/// How one run differs from another.
struct Plan {
  /// For each step, from the first.
  std::vector<Strengths> strengths;
  /// Keeps the network whose validation loss is the lowest so far.
  bool stops_early = false;
};

struct Record {
  int step;
  Score training;
  Score test;
};

/// Training that goes a slice at a time, and whose plan and target may change on the way. Once it is done, all that it
/// holds depends on the last plan and target alone.
///
///     Run run(trial);
///     run.aim(plan, 500);
///     while (!run.done()) run.work();
class Run {
 public:
  explicit Run(Trial trial) : trial_(std::move(trial)) {}

  /// Carries on if the steps already taken belong to this plan, and starts again if not.
  void aim(const Plan& plan, int target);
  /// A few steps, or one evaluation.
  void work();
  [[nodiscard]] bool done() const { return network_ && !record_due() && !steps_due() && tested_ == step(); }

  [[nodiscard]] const Trial& trial() const { return trial_; }
  [[nodiscard]] int step() const { return network_ ? static_cast<int>(network_->steps()) : 0; }
  /// Of `model`, at every multiple of the trial's interval.
  [[nodiscard]] const std::vector<Record>& history() const { return history_; }
  /// The latest score of `model`, if there has been one.
  [[nodiscard]] const std::optional<Score>& test() const { return test_; }
  /// The network that the run would hand over now. There is none until `work` has been called since a new start.
  [[nodiscard]] const Perceptron& model() const { return kept_ ? *kept_ : *network_; }
  /// The step of the network that early stopping keeps.
  [[nodiscard]] int kept_step() const { return kept_step_; }
  /// Empty, or a sentence that says when training diverged and what to lower.
  [[nodiscard]] std::string divergence() const { return diverged() ? network_->divergence() : ""; }

 private:
  [[nodiscard]] bool diverged() const { return network_ && network_->diverged(); }
  [[nodiscard]] bool record_due() const { return std::ssize(history_) <= step() / trial_.interval; }
  [[nodiscard]] bool steps_due() const { return step() < target_ && !diverged(); }
  void train();
  void keep_if_best();

  Trial trial_;
  Plan plan_;
  int target_ = 0;
  std::optional<Network> network_;
  std::vector<Record> history_;
  std::optional<Score> test_;
  int tested_ = -1;
  std::optional<Perceptron> kept_;
  int kept_step_ = 0;
  double kept_loss_ = 0;
};

}  // namespace reglab
