#include "core/network/run.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/toy_data.h"

namespace reglab {
namespace {

Trial moons() {
  const auto sample = [](Sample which) {
    return std::make_shared<const Examples>(toy_data({.count = 30, .flipped = 0.2, .sample = which}));
  };
  return {
      .options = {.layers = {2, 12, 2}, .loss = Loss::kCrossEntropy, .optimizer = Optimizer::kAdam, .batch_size = 8},
      .training = sample(Sample::kTraining),
      .test = sample(Sample::kTest),
      .validation = sample(Sample::kValidation),
      .slice = 3};
}

void finish(Run& run) {
  while (!run.done()) run.work();
}

TEST(TrainingRun, FollowsItsPlanAsANetworkTrainedByHandDoes) {
  const Trial trial = moons();
  Plan plan{std::vector<Strengths>(25, {.dropout = 0.2})};
  plan.strengths.resize(40, {.l1 = 0.1});
  reglab::Run run(trial);
  run.aim(plan, 37);
  finish(run);

  Network network(trial.options, trial.training);
  network.set_strengths({.dropout = 0.2});
  network.train(25);
  network.set_strengths({.l1 = 0.1});
  network.train(12);
  EXPECT_EQ(run.model().parameters(), network.parameters());
  EXPECT_EQ(run.test()->loss, network.evaluate(*trial.test).loss);
  EXPECT_EQ(run.history().size(), 4U);

  plan.strengths[37].dropout = 0.5;
  run.aim(plan, 40);
  EXPECT_EQ(run.step(), 37);
  plan.strengths[36].dropout = 0.5;
  run.aim(plan, 40);
  EXPECT_EQ(run.step(), 0);
}

TEST(TrainingRun, EarlyStoppingChoosesOnValidationDataAlone) {
  Trial trial = moons();
  Network network(trial.options, trial.training);
  std::vector<double> losses;
  for (int record = 0; record <= 30; ++record, network.train(10))
    losses.push_back(network.evaluate(*trial.validation).loss);
  const auto best = 10 * (std::ranges::min_element(losses) - losses.begin());
  ASSERT_LT(best, 300);

  // As a test set, the training data would favour the last step.
  trial.test = trial.training;
  reglab::Run run(trial);
  run.aim({std::vector<Strengths>(300), true}, 300);
  finish(run);
  EXPECT_EQ(run.kept_step(), best);
  EXPECT_EQ(run.model().evaluate(*trial.validation).loss, losses[best / 10]);
}

}  // namespace
}  // namespace reglab
