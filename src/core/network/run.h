#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/base/job.h"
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
};

/// How one run differs from another.
struct Plan {
  /// For each step, from the first.
  std::vector<Strengths> strengths;
  /// Keeps the network whose validation loss is the lowest so far.
  bool stops_early = false;
};

/// The last step at which runs of the two plans are the same, or -1 if they differ from the start.
[[nodiscard]] int last_shared_step(const Plan& one, const Plan& other);

struct Record {
  int step;
  Score training;
  Score test;
};

/// Training whose plan and target may change on the way. Once it is done, its model, its score and its history depend
/// on the last plan and target alone.
///
///     Run run(trial);
///     run.set_target(plan, 500);
///     while (!run.done()) co_await run.start_leg();
///
/// It keeps checkpoints, so that any step that it has once passed is never more than a twentieth of the run away.
class Run {
 public:
  explicit Run(Trial trial) : trial_(std::move(trial)) {}

  /// Carries on from the latest network on the way to `target` that belongs to this plan: its own, or a checkpoint.
  /// Drop any unfinished leg first.
  void set_target(const Plan& plan, int target);
  /// Goes as far as the next new record or the target, and scores the model there. The run may be read whenever the job
  /// is paused, and loses nothing if the job is dropped.
  Job<Done> start_leg();
  [[nodiscard]] bool done() const { return network_ && !record_due() && !steps_due() && test_; }

  [[nodiscard]] const Trial& trial() const { return trial_; }
  [[nodiscard]] int step() const { return network_ ? static_cast<int>(network_->steps()) : 0; }
  /// Whether it stopped short, because the step after `step` diverged.
  [[nodiscard]] bool diverged() const { return network_ && network_->diverged(); }
  /// Steps between checkpoints.
  [[nodiscard]] int checkpoint_interval() const;
  /// What a job should count for passing this many rows forwards through the network.
  [[nodiscard]] double forward_work(int rows) const;

  /// Of `model`, at every multiple of the trial's interval that this plan has reached, also before winding back.
  [[nodiscard]] const std::vector<Record>& records() const { return records_; }
  /// Those of `records` up to this step.
  [[nodiscard]] std::span<const Record> history(int last_step) const;
  /// The score of `model`, once the run is done.
  [[nodiscard]] const std::optional<Score>& test() const { return test_; }
  /// The network that the run would hand over now. There is none between a new start and its first leg.
  [[nodiscard]] const Perceptron& model() const { return kept_.model ? *kept_.model : *network_; }
  /// The network in training, once there is a `model`.
  [[nodiscard]] const Network& network() const { return *network_; }
  /// The step of the network that early stopping keeps.
  [[nodiscard]] int kept_step() const { return kept_.step; }

 private:
  /// Early stopping's choice so far.
  struct Kept {
    std::shared_ptr<const Perceptron> model;
    int step = 0;
    double loss = 0;
  };

  struct Checkpoint {
    Network::Snapshot network;
    Kept kept;
  };

  [[nodiscard]] bool on_interval() const { return step() % trial_.interval == 0; }
  [[nodiscard]] bool record_due() const { return std::ssize(records_) <= step() / trial_.interval; }
  [[nodiscard]] bool steps_due() const { return step() < target_ && !diverged(); }
  /// What is due on reaching a multiple of the interval.
  void keep_and_save();
  void keep_if_best();

  Trial trial_;
  Plan plan_;
  int target_ = 0;
  std::optional<Network> network_;
  std::optional<Score> test_;
  Kept kept_;
  std::vector<Record> records_;
  /// One at each multiple of `checkpoint_interval`, from step 0.
  std::vector<Checkpoint> checkpoints_;
};

}  // namespace reglab
